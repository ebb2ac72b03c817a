// A round's board, goal and clock, in words.

import { clockText, t } from "../../services/messages.js";
import { sizeText } from "../../services/rules-text.js";
import { dateText } from "../../widgets/my-rooms.js";

/** @param {import("../../widgets/terms-form.js").Choice} terms */
export const termsText = ({ rules: { size, goal, blocks }, seconds }) =>
  t(goal === "endless" ? "room.termsEndless" : "room.terms", {
    size: sizeText(size, blocks),
    goal,
    clock: clockText(seconds),
  });

/** The latest round's. @param {import("../../services/room-messages.js").RoomState} state */
export function roundText({ rules, seconds, tries, deadline }) {
  if (!tries) return termsText({ rules, seconds: seconds ?? 0 });
  const until = deadline && t("room.openUntil", { date: dateText(deadline, true) });
  const size = sizeText(rules.size, rules.blocks);
  return until || t("room.termsEndless", { size, clock: t("room.tryCount", { count: tries }) });
}
