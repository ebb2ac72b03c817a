// A room, as its members see it, on a projector, or as its host manages it.

import { isMatchId } from "../../core/checks.js";
import { Refusal } from "../../core/refusal.js";
import { t } from "../../services/messages.js";
import { currentAddress, go } from "../../services/navigation.js";
import { stopWatchingForRound } from "../../services/next-round.js";
import { hasServer } from "../../services/site.js";
import { notify } from "../../widgets/notices.js";
import { keepScreenAwake } from "./keep-awake.js";
import { Room } from "./room.js";
import { RoomView } from "./view.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export function mount(root, { parts: [id, layout], query }, signal) {
  if (!hasServer) throw new Refusal("server.none");
  if (!isMatchId(id)) throw new Refusal("room.gone");
  const [projectorKey = ""] = /^\w{0,64}/.exec(query.get("key") ?? "") ?? [];
  const room = new Room(id, projectorKey, signal);
  root.append(new RoomView(room, layout, signal).element);
  stopWatchingForRound();
  if (layout === "projector") keepScreenAwake(root, signal);

  const address = `#/room/${id}`;
  signal.addEventListener("abort", () => {
    const isAway = () => !currentAddress().startsWith(address);
    if (!isAway() || !room.isPlaying) return;
    room.keepIfBest();
    if (!room.isOpenRound) notify(t("room.goesOn"), [t("kept.return"), () => go(address)], isAway);
  });
}
