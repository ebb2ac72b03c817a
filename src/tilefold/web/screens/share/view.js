// The picture of a game, and the buttons and links that share it.

import { boardCode } from "../../core/notation.js";
import { recordFile } from "../../core/record.js";
import { gameLink, linkWarning, positionLink } from "../../services/files/links.js";
import { number, t } from "../../services/messages.js";
import { challengeLink } from "../../services/recorded-race.js";
import { button, buttonRow, PRIMARY, QUIET } from "../../widgets/buttons.js";
import { copyField } from "../../widgets/copy.js";
import { h, setShown, setText } from "../../widgets/dom.js";
import { canSend, download, saveJson, send } from "../../widgets/file-controls.js";
import { boardAndPanel, card, heading, note } from "../../widgets/layout.js";
import { Status } from "../../widgets/status.js";

/** @import {Game} from "../../core/game.js" */
/**
 * @typedef {object} Shared
 * @property {Game} game
 * @property {Game} shown the same, at the position chosen
 * @property {string} name for its files
 * @property {HTMLCanvasElement} canvas the picture
 * @property {File} file the same, as a PNG
 * @property {boolean} isSecret it is today's daily game, whose moves would give its tiles away
 */

// Chat apps cut a message at about this length.
const LONG_LINK = 4000;

/** @param {Shared} shared */
export function shareView({ game, shown, name, canvas, file, isSecret }) {
  const status = new Status();
  const save = () => {
    download(file);
    status.say(t("share.saved"));
  };
  const copy = () =>
    navigator.clipboard.write([new ClipboardItem({ [file.type]: file })]).then(
      () => status.say(t("copied")),
      () => status.complain(t("share.notCopied")),
    );
  // A data: address, because that is what a long press can save in an app's own browser.
  const picture = h("img", {
    src: canvas.toDataURL(),
    alt: t("share.picture", { score: number(shown.score) }),
  });
  return boardAndPanel(
    "share",
    heading(t("share"), "#/games"),
    h("div", { class: "picture" }, picture),
    buttonRow(
      canSend(file) && button(t("share.send"), () => send(file, status), PRIMARY),
      button(t("share.save"), save, canSend(file) ? {} : PRIMARY),
      "ClipboardItem" in window && navigator.clipboard && button(t("share.copy"), copy),
    ),
    status.element,
    isSecret ? note(t("recorded.sealed")) : linksCard(game, shown, name),
  );
}

/** @param {Game} game @param {Game} shown the same, at the position chosen @param {string} name of its file */
function linksCard(game, shown, name) {
  const status = new Status();
  const warning = linkWarning();
  const code = boardCode(shown.board);
  const whole = copyField(t("share.game"), status);
  const challenge = copyField(t("recorded.link"), status);
  const tooLong = note();
  const anyway = button(t("share.anyway"), () => showLink(true), QUIET);

  /** @param {boolean} wanted */
  function showLink(wanted) {
    setShown(whole, wanted);
    const { length } = challenge.box.value;
    setShown(challenge, length && (wanted || length <= LONG_LINK));
    setShown(anyway, !wanted && whole.box.value);
  }
  showLink(false);
  status.run(async () => {
    const link = await gameLink(game);
    if (game.played) challenge.box.value = await challengeLink(game);
    whole.box.value = link;
    setText(
      tooLong,
      link.length > LONG_LINK ? t("share.long", { length: number(link.length) }) : "",
    );
    showLink(link.length <= LONG_LINK);
  });

  return card(
    warning && h("p", { class: "note caution" }, warning),
    copyField(
      t("share.position"),
      status,
      h("input", { value: positionLink(shown.board, game.rules) }),
    ),
    whole,
    challenge,
    tooLong,
    buttonRow(
      status.button(t("share.file"), () => saveJson(name, recordFile(game), status)),
      anyway,
    ),
    code && copyField(t("share.code"), status, h("input", { value: code })),
    status.element,
  );
}
