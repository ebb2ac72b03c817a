// The player's own part of the screen: the way into a game, today's result, and a score to post.

import { dailyResultText } from "../../services/attempts.js";
import { locale, number, t } from "../../services/messages.js";
import { go } from "../../services/navigation.js";
import { buttonRow, PRIMARY } from "../../widgets/buttons.js";
import { copyField } from "../../widgets/copy.js";
import { fill, h, setShown, setText } from "../../widgets/dom.js";
import { card, figures, note } from "../../widgets/layout.js";
import { postingForm } from "../../widgets/posting-form.js";
import { Status } from "../../widgets/status.js";

/** @import {Attempt} from "../../services/attempts.js" */

const UNREACHABLE = ["server.away", "server.slow", "server.database"];

/** @param {string} day */
const dayText = (day) =>
  new Date(day).toLocaleDateString(locale, { month: "long", day: "numeric", timeZone: "UTC" });

/**
 * @param {import("./rankings.js").Rankings} rankings
 * @param {{sizes: HTMLElement, onPosted: () => unknown}} parts
 * @param {AbortSignal} signal
 */
export function ownCard(rankings, { sizes, onPosted }, signal) {
  const daily = rankings.isDaily;
  /** The message of the latest failure to play. */
  let failure = "";
  /** Each is kept, with the name being typed. @type {Map<string, HTMLElement>} */
  const forms = new Map();

  const status = new Status();
  const start = status.button(t("play"), play, PRIMARY);
  const startRow = buttonRow(start);
  const used = h("p", {}, t("server.tried"));
  const today = figures([
    [t("daily.score"), "–"],
    [t("daily.streak"), "–"],
  ]);
  const [scoreFigure, streakFigure] = today.querySelectorAll("dd");
  const result = copyField(t("share"), status, h("textarea", { rows: 4 }));
  const posting = h("div", { class: "slot" });

  async function play() {
    failure = "";
    const id = await rankings.gameToOpen().catch((error) => {
      failure = error.key;
      throw error;
    });
    if (!signal.aborted) go(`#/match/${id}`);
  }

  /** The server has answered, so a complaint that it does not is no longer true. */
  function noteAnswer() {
    if (!UNREACHABLE.includes(failure)) return;
    failure = "";
    status.clear();
  }

  function show() {
    const { attempts } = rankings;
    const current = attempts?.current;
    const going = current?.score === null;
    const done = daily && current && !going ? current : null;
    setShown(startRow, !attempts?.isUsed);
    setShown(used, attempts?.isUsed);
    setText(start, t(done ? "daily.see" : going ? "resume" : "play"));
    start.classList.toggle("primary", !done);
    const score = number(done?.score ?? 0);
    setText(scoreFigure, done ? score : "–");
    setText(streakFigure, attempts ? number(attempts.streak) : "–");
    setShown(result, done);
    const text = done ? dailyResultText(done, attempts?.streak ?? 0) : "";
    // Setting it again would undo the player's selection.
    if (result.box.value !== text) result.box.value = text;
    const form = attempts?.toPost ? formFor(attempts.toPost, attempts.today) : null;
    if (form !== posting.firstChild) fill(posting, form);
  }

  /** @param {Attempt} attempt @param {string} today */
  function formFor({ id, score, day }, today) {
    const key = daily && day !== today ? "ranked.nicknameForDay" : "ranked.nicknameFor";
    const label = t(key, { score: number(score ?? 0), day: dayText(day) });
    if (!forms.has(id + label)) forms.set(id + label, postingForm(id, { label, onPosted }));
    return forms.get(id + label);
  }

  const element = card(
    note(t(daily ? "daily.help" : "ranked.help")),
    daily ? today : sizes,
    startRow,
    used,
    posting,
    result,
    status.element,
  );
  return Object.assign(element, { show, noteAnswer });
}
