// Calls a player back from their review when the room's next round begins.

import { Connection } from "../../services/match-connection.js";
import { t } from "../../services/messages.js";
import { go } from "../../services/navigation.js";
import { button } from "../../widgets/buttons.js";
import { setNotice } from "../../widgets/notices.js";

const LISTEN_FOR = 20 * 60_000;

let listening = new AbortController();

export function stopListening() {
  listening.abort();
  setNotice("room", null);
}

/** @param {string} id @param {number} round the one that has ended */
export function listenForNextRound(id, round) {
  stopListening();
  const own = new AbortController();
  listening = own;
  setTimeout(() => own.abort(), LISTEN_FOR);
  // Passive, or they would count as present in the room wherever they went.
  new Connection(
    id,
    own.signal,
    {
      /** @param {any} message */
      message(message) {
        if (message.type !== "room" || message.round === round || !message.you?.in_round) return;
        own.abort();
        const action = button(t("kept.return"), () => go(`#/room/${id}`));
        setNotice("room", { text: t("room.begins"), action });
      },
      trouble() {},
    },
    () => ({ passive: true }),
  );
}
