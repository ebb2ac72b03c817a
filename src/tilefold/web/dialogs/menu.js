// The menu: everything that is not the board is one tap from here.

import { h, icon } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { load, t } from "../ui/messages.js";

/** @param {import("../ui/play-screen.js").PlayScreen} screen */
export function openMenu(screen) {
  const dialog = new Dialog(t("menu"), "menu");

  /**
   * @template Module
   * @param {string} name @param {Parameters<typeof icon>[0]} picture
   * @param {() => Promise<Module>} fetchModule @param {(module: Module) => unknown} run
   */
  const entry = (name, picture, fetchModule, run) => {
    const onclick = async () => {
      const module = await load(fetchModule());
      if (dialog.signal.aborted) return;
      dialog.close();
      if (module) run(module);
    };
    return h("button", { type: "button", onclick }, icon(picture), t(`menu.${name}`));
  };
  const choices = () => import("./choices.js");

  const { game } = screen.session;

  dialog.body.append(
    entry("board", "board", choices, (module) => module.openChoices(screen, "board")),
    entry("look", "look", choices, (module) => module.openChoices(screen, "look")),
    entry(
      "autoplay",
      "play",
      () => import("../computer/autoplay.js"),
      (module) => module.startAutoplay(screen),
    ),
    entry(
      "editor",
      "editor",
      () => import("./position-editor.js"),
      (module) => module.openPositionEditor(screen),
    ),
    entry(
      "games",
      "games",
      () => import("../history/my-games.js"),
      (module) => module.openMyGames(screen),
    ),
    entry(
      "review",
      "review",
      () => import("../history/review.js"),
      (module) => module.openReview(screen, game),
    ),
    entry(
      "share",
      "share",
      () => import("../history/share.js"),
      (module) => module.openShare(game),
    ),
    entry("settings", "settings", choices, (module) => module.openChoices(screen, "settings")),
  );
}
