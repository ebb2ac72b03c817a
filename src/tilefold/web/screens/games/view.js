// The list of games, under the ways to import more.

import { percent, t } from "../../services/messages.js";
import { addressOf, go, rememberAddress } from "../../services/navigation.js";
import { onArchiveChanged } from "../../services/storage/archive.js";
import { button } from "../../widgets/buttons.js";
import { h, setShown, setText } from "../../widgets/dom.js";
import { gamesHeader } from "../../widgets/games-header.js";
import { keptRows } from "../../widgets/kept-rows.js";
import { column } from "../../widgets/layout.js";
import { attempt } from "../../widgets/notices.js";
import { Status } from "../../widgets/status.js";
import { importCard } from "./import-card.js";
import { gameRow } from "./row.js";

/** A row is built anew only when what it shows has changed.
 * @param {import("../../services/storage/archive.js").Summary} summary */
const keyOf = ({ notes, board, header }) => JSON.stringify([notes.id, board, header]);

/** @param {import("./game-list.js").GameList} games @param {AbortSignal} signal */
export function gamesView(games, signal) {
  const status = new Status();
  const list = h("ol", { class: "games" });
  const count = h("p", { class: "note count" });
  const more = button(t("games.more"), () => {
    games.raiseLimit();
    rememberAddress(addressOf("/games", { shown: games.limit }));
  });

  /** @param {number} done */
  const showProgress = (done) => status.busy(t("games.reading", { done: percent(done) }));
  const refresh = () => status.run(() => games.load(showProgress), t("loading"));

  /** @type {import("./row.js").Actions} */
  const actions = {
    resume: ({ notes }) => attempt(() => games.resume(notes.id).then(() => go("#/"))),
    remove: (summary) => attempt(() => games.remove(summary)),
    restore: ({ notes }) => attempt(() => games.restore(notes.id).then(refresh)),
  };
  const showRows = keptRows(list, keyOf, (summary) => {
    const element = gameRow(summary, actions);
    return { element, show: () => element.setDeleted(games.isDeleted(summary.notes.id)) };
  });

  function show() {
    const { rows, kept, limit } = games;
    showRows(rows.slice(0, limit));
    setText(count, t(kept.length ? "games.count" : "games.none", { count: kept.length }));
    setShown(more, rows.length > limit);
  }

  setShown(more, false);
  games.listeners.add(show, signal);
  onArchiveChanged(refresh, signal);
  games.session.listeners.add(({ kind }) => kind === "other-tab" && refresh(), signal);
  const top = [...gamesHeader("#/games"), importCard(games.session, signal)];
  return Object.assign(column("my-games", ...top, status.element, count, list, more), { refresh });
}
