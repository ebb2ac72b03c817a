// Sharing a position or a whole game.

import { gameLink, positionLink } from "../files/links.js";
import { recordFile } from "../files/record.js";
import { download, jsonFile } from "../files/transfer.js";
import { button } from "../ui/controls.js";
import { linkBox, withCopyButton } from "../ui/copy.js";
import { Dialog } from "../ui/dialog.js";
import { t } from "../ui/messages.js";

/** @param {import("../core/game.js").Game} game @param {import("../core/board.js").Board} [board] */
export function openShare(game, board = game.board) {
  const dialog = new Dialog(t("share"));

  /** @param {string} name @param {string} link */
  const offer = (name, link) =>
    dialog.body.append(withCopyButton(dialog, linkBox(link, { "aria-label": name }), name));

  const save = () =>
    download(`tilefold-${game.rules.size}-${game.score}.json`, jsonFile(recordFile(game)));
  dialog.footer.append(button(t("share.file"), () => dialog.attempt(save)));
  offer(t("share.position"), positionLink(board, game.rules));
  dialog.attempt(async () => offer(t("share.game"), await gameLink(game)));
}
