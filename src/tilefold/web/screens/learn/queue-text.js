// How the player's mistakes stand, in a line.

import { locale, t } from "../../services/messages.js";
import { dueAt } from "../../services/mistakes.js";

/** @param {ReturnType<typeof import("../../services/mistakes.js").mistakeQueue>} queue */
export function queueText({ due, waiting, mastered }) {
  if (due.length) return t("mistakes.due", { count: due.length });
  if (!waiting.length) return t(mastered ? "mistakes.allMastered" : "mistakes.none");
  const day = new Date(dueAt(waiting[0][1]));
  const date = day.toLocaleDateString(locale, { month: "long", day: "numeric" });
  return t("mistakes.later", { date });
}
