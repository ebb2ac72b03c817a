// Rooms: the way in at #/room, a new one at #/room/new, and a room at #/room/ID. Under that lie
// projector, and the host's manage and history.

import { isMatchId } from "../../core/checks.js";
import { Refusal } from "../../core/refusal.js";
import { t } from "../../services/messages.js";
import { currentAddress, go, redirect } from "../../services/navigation.js";
import { askAsPlayer } from "../../services/player.js";
import { termsFrom } from "../../services/race-terms.js";
import { hasServer } from "../../services/site.js";
import { notify } from "../../widgets/notices.js";
import { entrance } from "./entrance.js";
import { historyScreen } from "./history.js";
import { stopListening } from "./next-round.js";
import { keepScreenAwake } from "./projector.js";
import { Room } from "./room.js";
import { RoomView } from "./view.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { parts: [path = ""], query }, signal) {
  if (!hasServer) throw new Refusal("server.none");
  if (!path) return root.append(entrance(signal));
  if (path === "new") {
    const { rules, seconds } = termsFrom(query);
    const { size, goal, blocks } = rules;
    const title = query.get("title") ?? "";
    const { id } = await askAsPlayer("POST", "rooms", { size, goal, blocks, seconds, title });
    return signal.aborted || redirect(`#/room/${id}`);
  }

  const [id, view] = path.split("/");
  if (!isMatchId(id)) throw new Refusal("room.gone");
  if (view === "history") {
    const screen = await historyScreen(
      id,
      Math.max(Number.parseInt(query.get("term") ?? "", 10) || 0, 0),
    );
    return signal.aborted || root.append(screen);
  }
  const key = view === "projector" ? /^\w{0,64}/.exec(query.get("key") ?? "")?.[0] : "";
  const room = new Room(id, key ?? "", signal);
  stopListening();
  if (view === "projector") keepScreenAwake(signal);
  const known = view === "projector" || view === "manage" ? view : "";
  root.append(new RoomView(room, known, signal).element);

  const address = `#/room/${id}`;
  signal.addEventListener("abort", () => {
    const isAway = () => !currentAddress().startsWith(address);
    if (!isAway() || !room.isPlaying) return;
    room.keepIfBest();
    if (!room.isOpenRound) notify(t("room.goesOn"), [t("kept.return"), () => go(address)], isAway);
  });
}
