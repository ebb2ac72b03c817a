// The menu: everything that is not the board is one tap from here.

import { h, icon } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { load, t } from "../ui/messages.js";

const choices = () => import("./choices.js");
const rankings = () => import("../online/rankings.js");
const lobby = () => import("../versus/lobby.js");
const myGames = () => import("../history/my-games.js");
const review = () => import("../history/review.js");
const share = () => import("../history/share.js");
const autoplay = () => import("../computer/autoplay.js");
const editor = () => import("./position-editor.js");

/** @param {import("../ui/play-screen.js").PlayScreen} screen */
export function openMenu(screen) {
  // It can be asked for twice while it loads.
  if (document.querySelector("dialog")) return;
  const dialog = new Dialog(t("menu"), "menu");
  const { session } = screen;

  /**
   * @template Module
   * @param {Parameters<typeof icon>[0]} name
   * @param {() => Promise<Module>} fetchModule @param {(module: Module) => unknown} run
   */
  const entry = (name, fetchModule, run) => {
    const onclick = async () => {
      const module = await load(fetchModule());
      if (dialog.signal.aborted) return;
      dialog.close();
      if (module) run(module);
    };
    return h("button", { type: "button", onclick }, icon(name), t(`menu.${name}`));
  };

  dialog.body.append(
    entry("board", choices, (module) => module.openChoices(screen, "board")),
    entry("look", choices, (module) => module.openChoices(screen, "look")),
    entry("settings", choices, (module) => module.openChoices(screen, "settings")),
    entry("versus", lobby, (module) => module.openLobby(screen)),
    entry("daily", rankings, (module) => module.openRankings(screen, "daily")),
    entry("ranked", rankings, (module) => module.openRankings(screen, "4x4")),
    entry("games", myGames, (module) => module.openMyGames(screen, "games")),
    entry("statistics", myGames, (module) => module.openMyGames(screen, "statistics")),
    entry("review", review, (module) => module.openReview(screen, session.game)),
    entry("autoplay", autoplay, (module) => module.startAutoplay(screen)),
    entry("editor", editor, (module) => module.openPositionEditor(screen)),
    entry("share", share, (module) => module.openShare(session.game)),
  );
}
