// Choosing whom to race, and on what terms.

import { CLASSIC, shapeOf } from "../core/rules.js";
import { goalControl, sizeControls } from "../dialogs/rules-form.js";
import { joinMatch, openOnlineRace } from "../online/online-game.js";
import { storedPlayer } from "../online/player.js";
import { button, chips, explain, field, h, redraw, select } from "../ui/controls.js";
import { closeDialogs, Dialog } from "../ui/dialog.js";
import { notify, sentences, t } from "../ui/messages.js";
import { clockText } from "./arena.js";
import { LocalRace } from "./local-race.js";
import { RIVALS } from "./rivals.js";

/** @import {Rules} from "../core/rules.js" */
/** @import {PlayScreen} from "../ui/play-screen.js" */
/** @typedef {{mode: string, level: keyof typeof RIVALS, rules: Rules, seconds: number}} Terms */

const MODES = ["local", "computer", "online"];
const CLOCKS = [60, 120, 180, 300, 600, 1200];
const LEVELS = /** @type {Terms["level"][]} */ (Object.keys(RIVALS));

/** The latest chosen. @type {Terms} */
let terms = { mode: "local", level: "medium", rules: CLASSIC, seconds: 180 };

/** @param {PlayScreen} screen @param {Terms} chosen */
async function begin(screen, chosen) {
  const id = chosen.mode === "online" && (await openOnlineRace(chosen));
  closeDialogs();
  return id ? joinMatch(screen, id) : new LocalRace(screen, chosen);
}

/** For `?versus=` and `?match=`. @param {PlayScreen} screen @param {URLSearchParams} query */
export async function followInvitation(screen, query) {
  const mode = query.get("versus") ?? "";
  if (query.has("match")) joinMatch(screen, query.get("match") ?? "");
  else if (!MODES.includes(mode)) notify(sentences(t("address.versus"), t("address.kept")), true);
  else await begin(screen, { ...terms, mode }).catch((error) => notify(explain(error), true));
}

/** @param {PlayScreen} screen */
export function openLobby(screen) {
  const dialog = new Dialog(t("menu.versus"), "tall");

  /** @param {Partial<Terms>} changes */
  function show(changes) {
    terms = { ...terms, ...changes };
    // Two people cannot share one keyboard on a hexagon.
    const hexagons = terms.mode !== "local";
    if (!hexagons && shapeOf(terms.rules).hexagon) terms.rules = CLASSIC;
    const { mode, level, rules, seconds } = terms;
    const { popular, rows, columns } = sizeControls(rules, (rules) => show({ rules }), hexagons);
    const clock = select(
      CLOCKS.map((time) => [time, clockText(time)]),
      seconds,
      (seconds) => show({ seconds }),
    );
    dialog.say();
    redraw(
      dialog.body,
      chips(
        t("versus.rival"),
        MODES.map((name) => [name, t(`versus.${name}`)]),
        mode,
        (mode) => show({ mode }),
      ),
      h("p", { class: "note" }, t("versus.rules", { help: t(`versus.${mode}.help`) })),
      mode === "computer" &&
        chips(
          t("autoplay.level"),
          LEVELS.map((name) => [name, t(`rival.${name}`)]),
          level,
          (level) => show({ level }),
        ),
      popular,
      h("div", { class: "fields" }, rows, columns),
      h(
        "div",
        { class: "fields" },
        goalControl(rules, (rules) => show({ rules })),
        field(t("versus.clock"), clock),
      ),
    );
  }
  const race = storedPlayer()?.race;
  const goBack = () => {
    dialog.close();
    joinMatch(screen, race ?? "");
  };
  dialog.footer.append(
    race ? button(t("online.return"), goBack) : "",
    button(t("versus.start"), () => dialog.attempt(() => begin(screen, terms)), "primary"),
  );
  show({});
}
