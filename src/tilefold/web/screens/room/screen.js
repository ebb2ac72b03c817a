// Rooms: the way in at #/room, a new one at #/room/new, and a room at #/room/ID and ID/projector.

import { Refusal } from "../../core/refusal.js";
import { t } from "../../services/messages.js";
import { currentAddress, go, redirect } from "../../services/navigation.js";
import { askAsPlayer } from "../../services/player.js";
import { termsFrom } from "../../services/race-terms.js";
import { hasServer } from "../../services/site.js";
import { notify } from "../../widgets/notices.js";
import { entrance } from "./entrance.js";
import { stopListening } from "./next-round.js";
import { Room } from "./room.js";
import { RoomView } from "./view.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { parts: [path = ""], query }, signal) {
  if (!hasServer) throw new Refusal("server.none");
  if (!path) return root.append(entrance(signal));
  if (path === "new") {
    const { rules, seconds } = termsFrom(query);
    const { id } = await askAsPlayer("POST", "rooms", {
      size: rules.size,
      goal: rules.goal,
      blocks: rules.blocks,
      seconds,
    });
    return signal.aborted || redirect(`#/room/${id}`);
  }

  const [id, view] = path.split("/");
  const room = new Room(id, signal);
  stopListening();
  root.append(new RoomView(room, view === "projector", signal).element);

  const address = `#/room/${id}`;
  signal.addEventListener("abort", () => {
    const isAway = () => !currentAddress().startsWith(address);
    if (!isAway() || !room.isPlaying) return;
    room.own.keep();
    notify(t("room.goesOn"), [t("kept.return"), () => go(address)], isAway);
  });
}
