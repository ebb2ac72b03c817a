// Every game played in this browser.

import { Refusal } from "../../core/refusal.js";
import { t } from "../../services/messages.js";
import { addressOf, go, rememberAddress } from "../../services/navigation.js";
import {
  activeEntries,
  allEntries,
  archive,
  deleteArchived,
  entryOf,
  findGame,
  onArchiveChanged,
} from "../../services/storage/archive.js";
import { button } from "../../widgets/buttons.js";
import { h, setShown, setText } from "../../widgets/dom.js";
import { gamesHeader } from "../../widgets/games-header.js";
import { column, note } from "../../widgets/layout.js";
import { attempt } from "../../widgets/notices.js";
import { Status } from "../../widgets/status.js";
import { filesCard } from "./files-card.js";
import { gameRow } from "./row.js";

/** @import {Summary} from "../../services/storage/archive.js" */

const AT_FIRST = 20;

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { session, query }, signal) {
  const state = {
    /** @type {Summary[]} */
    games: [],
    shown: Math.max(AT_FIRST, Number(query.get("shown")) || 0),
    /**
     * How to bring each back. Their rows stay, so a second tap cannot land on the next game.
     * @type {Map<string, {summary: Summary, restore: () => Promise<void>}>}
     */
    deleted: new Map(),
  };
  /** By what they show, so that an unchanged row is left alone. @type {Map<string, ReturnType<typeof gameRow>>} */
  let rows = new Map();
  const status = new Status();
  const list = h("ol", { class: "games" });
  const count = note();
  const more = button(t("games.more"), () => {
    state.shown += 2 * AT_FIRST;
    rememberAddress(addressOf("/games", { shown: state.shown }));
    show();
  });

  /** @param {string} id */
  async function load(id) {
    const saved = await findGame(id);
    if (!saved) throw new Refusal("games.missing");
    return saved;
  }

  /** @type {import("./row.js").Actions} */
  const actions = {
    resume: ({ notes }) =>
      attempt(async () => {
        session.resume(await load(notes.id));
        go("#/");
      }),
    remove: (summary) =>
      attempt(async () => {
        const { id } = summary.notes;
        if (state.deleted.has(id)) return;
        const saved = await load(id);
        await deleteArchived(id);
        if (state.deleted.has(id)) return;
        const putBack = session.forget(saved);
        const restore = async () => {
          await archive([entryOf(saved)]);
          if (state.deleted.delete(id)) putBack();
          await refresh();
        };
        state.deleted.set(id, { summary, restore });
        show();
      }),
    restore: ({ notes }) => attempt(() => state.deleted.get(notes.id)?.restore()),
  };

  function show() {
    const kept = state.games.filter(({ notes }) => !state.deleted.has(notes.id));
    const all = [...kept, ...[...state.deleted.values()].map(({ summary }) => summary)];
    all.sort((a, b) => b.notes.updated - a.notes.updated);
    const before = rows;
    rows = new Map();
    for (const [index, summary] of all.slice(0, state.shown).entries()) {
      const key = JSON.stringify([summary.notes.id, summary.board, summary.header]);
      const row = before.get(key) ?? gameRow(summary, actions);
      rows.set(key, row);
      if (list.children[index] !== row) list.insertBefore(row, list.children[index]);
      row.setDeleted(state.deleted.has(summary.notes.id));
    }
    for (const [key, row] of before) if (!rows.has(key)) row.remove();
    setText(count, t(kept.length ? "games.count" : "games.none", { count: kept.length }));
    setShown(more, all.length > state.shown);
  }

  const refresh = () =>
    status.run(async () => {
      /** @param {import("../../services/storage/archive.js").Entry[]} entries */
      const take = (entries) => {
        state.games = entries.map(({ summary }) => summary);
        show();
      };
      await allEntries(false).then(take, () => {
        take(activeEntries());
        throw new Refusal("storage.partList");
      });
    }, t("loading"));

  setShown(more, false);
  root.append(
    column(
      "my-games",
      ...gamesHeader("#/games"),
      filesCard(session),
      status.element,
      count,
      list,
      more,
    ),
  );
  onArchiveChanged(refresh, signal);
  session.listeners.add(({ kind }) => kind === "other-tab" && refresh(), signal);
  await refresh();
}
