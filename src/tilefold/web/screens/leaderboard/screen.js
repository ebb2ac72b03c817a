// The daily challenge or ranked games: the way in, and the leaderboards.

import { Refusal } from "../../core/refusal.js";
import { home } from "../../services/files/links.js";
import { number, t } from "../../services/messages.js";
import { addressOf, go, rememberAddress } from "../../services/navigation.js";
import { askAsPlayer, player, rememberPlayer } from "../../services/player.js";
import { sizeText } from "../../services/rules-text.js";
import { hasServer } from "../../services/site.js";
import { standingIn } from "../../services/standing.js";
import { button, buttonRow, PRIMARY, QUIET } from "../../widgets/buttons.js";
import { chips } from "../../widgets/controls.js";
import { copyField } from "../../widgets/copy.js";
import { fill, h, setShown, setText } from "../../widgets/dom.js";
import { card, column, figures, heading, note } from "../../widgets/layout.js";
import { postingForm } from "../../widgets/posting-form.js";
import { askQuestion } from "../../widgets/question.js";
import { Status } from "../../widgets/status.js";
import { entryRows } from "./entries.js";

/** @import {Attempt, Standing} from "../../services/standing.js" */

const SIZES = ["3x3", "4x4", "5x5"];
const PERIODS = ["day", "week", "all"];

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export function mount(root, { parts: [kind], query }, signal) {
  if (!hasServer) throw new Refusal("server.none");
  const daily = kind === "daily";
  const state = {
    mode: daily ? kind : (SIZES.find((size) => size === query.get("size")) ?? "4x4"),
    period: PERIODS.find((name) => name === query.get("period")) ?? "day",
    /** Today's daily game, once it has ended. */
    finished: "",
    requests: 0,
  };
  /** Each is kept, with the name being typed. @type {Map<string, HTMLElement>} */
  const forms = new Map();

  const ownStatus = new Status();
  const status = new Status();
  const sizes = chips(
    t("size"),
    SIZES.map((size) => [size, sizeText(size)]),
    (mode) => choose({ mode }),
  );
  const periods = chips(
    t("ranked.leaderboard"),
    PERIODS.map((name) => [name, t(`period.${name}`)]),
    (period) => choose({ period }),
  );
  const start = ownStatus.button(t("play"), play, PRIMARY);
  const today = h("div");
  const result = copyField(t("share"), ownStatus, h("textarea", { rows: 4 }));
  const posting = h("div", { class: "slot" });
  const place = note();
  const list = h("ol", { class: "entries" });
  const remove = button(t("ranked.remove"), removeEntries, { ...QUIET, hidden: "" });

  async function play() {
    const id = state.finished || (await askAsPlayer("POST", "attempts", { mode: state.mode })).id;
    if (!signal.aborted) go(`#/match/${id}`);
  }

  async function removeEntries() {
    const words = { title: t("ranked.remove"), text: t("ranked.removeSure"), yes: t("delete") };
    if (!(await askQuestion(words, signal))) return;
    status.run(async () => {
      await askAsPlayer("DELETE", "player");
      rememberPlayer({ nickname: "" });
      await load();
      return t("ranked.removed");
    });
  }

  /** @param {Partial<typeof state>} changes */
  function choose(changes) {
    const { mode, period } = Object.assign(state, changes);
    rememberAddress(addressOf(`/compete/${kind}`, { size: daily ? undefined : mode, period }));
    sizes.show(mode);
    periods.show(period);
    // Nothing of another leaderboard stays under this one's name.
    for (const element of [place, list]) fill(element);
    if (changes.mode) {
      fill(posting);
      setText(start, t("play"));
    }
    status.run(load, t("loading"));
  }

  async function load() {
    const request = ++state.requests;
    const [standing, leaderboard] = await Promise.all([
      standingIn(state.mode),
      askAsPlayer("GET", `leaderboards/${state.mode}/${state.period}`),
    ]);
    if (request !== state.requests) return;
    showStanding(standing);
    const { top, own, players } = leaderboard;
    const rank = own ? t("ranked.place", { rank: number(own.rank), players: number(players) }) : "";
    setText(place, top.length ? rank : t("ranked.empty"));
    fill(list, ...entryRows(leaderboard, status));
    setShown(remove, own || player().nickname);
  }

  /** @param {Standing} standing */
  function showStanding({ current, unposted, streak }) {
    const going = current?.score === null;
    const done = daily && current && !going ? current : null;
    state.finished = done?.id ?? "";
    setText(start, t(done ? "daily.see" : going ? "resume" : "play"));
    start.classList.toggle("primary", !done);
    const score = number(done?.score ?? 0);
    fill(
      today,
      figures([
        [t("daily.score"), done ? score : "–"],
        [t("daily.streak"), number(streak)],
      ]),
    );
    setShown(result, done);
    if (done) {
      const values = { day: done.day, score, tile: done.top_tile, count: streak };
      result.box.value = `${t("daily.result", values)}\n${home()}`;
    }
    const form = unposted && formFor(unposted);
    if (form !== posting.firstChild) fill(posting, form);
  }

  /** @param {Attempt} attempt */
  function formFor({ id, score }) {
    const onPosted = () => {
      forms.delete(id);
      status.run(load);
    };
    if (!forms.has(id)) forms.set(id, postingForm(id, { score: score ?? 0, onPosted }));
    return forms.get(id);
  }

  setShown(result, false);
  root.append(
    column(
      "leaderboard",
      heading(t(kind), "#/compete"),
      card(
        note(t(`${kind}.help`)),
        daily ? today : sizes,
        buttonRow(start),
        result,
        posting,
        ownStatus.element,
      ),
      card(periods, status.element, place, list, remove),
    ),
  );
  choose({});
}
