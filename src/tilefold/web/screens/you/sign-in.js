// Signing in: by code, by a link from another device, or as someone who has played here before.

import { Refusal } from "../../core/refusal.js";
import { returnTo, signInWith, spareTokens } from "../../services/account.js";
import { dateAndTime } from "../../services/dates.js";
import { isInUse, openToReturn } from "../../services/hand-over.js";
import { t } from "../../services/messages.js";
import { redirect, rememberAddress } from "../../services/navigation.js";
import { askAs, askAsPlayer } from "../../services/player.js";
import { hasServer } from "../../services/site.js";
import { button, buttonRow, PRIMARY } from "../../widgets/buttons.js";
import { fieldForm, toggle } from "../../widgets/controls.js";
import { fill, h, setShown } from "../../widgets/dom.js";
import { card, note } from "../../widgets/layout.js";
import { notify } from "../../widgets/notices.js";
import { Status } from "../../widgets/status.js";
import { userNameField } from "./code.js";

/** @import {Profile} from "../../services/player.js" */
/** @import {Session} from "../../services/session.js" */

/** @param {Profile} profile */
const profileLabel = ({ nickname, games, banned }) =>
  h(
    "div",
    { class: "profile" },
    h("b", {}, nickname ? h("bdi", {}, nickname) : t("signIn.nameless")),
    (banned || games > 0) &&
      note(banned ? t("signIn.banned") : t("signIn.games", { count: games })),
  );

/** @param {URLSearchParams} query @param {Session} session @param {AbortSignal} signal */
export function signInCards(query, session, signal) {
  const status = new Status();
  const question = h("div", { class: "slot" });
  const input = h("input", {
    id: "code",
    name: "password",
    type: "password",
    autocomplete: "current-password",
    autocapitalize: "characters",
    spellcheck: "false",
    required: true,
    maxlength: 2000,
    value: query.get("code") ?? "",
  });
  const form = fieldForm(t("signIn.code"), input, t("you.signIn"), () => status.run(useTyped));
  form.prepend(userNameField(""));
  const reveal = toggle(t("signIn.reveal"), (on) =>
    input.setAttribute("type", on ? "text" : "password"),
  );
  const typing = h("div", { class: "stack" }, form, reveal, note(t("signIn.help")));
  // A lasting code does not stay in the address bar, or in the history of a shared computer.
  if (query.has("code")) rememberAddress("#/you/sign-in");

  /** A copy on a phone's Home Screen has its own storage, and no link opens in it, so one may be pasted. */
  function useTyped() {
    const [, kind, pasted] = /[?&](link|code)=([\w-]+)/.exec(input.value) ?? [];
    const isLink = kind === "link" || input.value.includes("/compete/identity");
    return isLink ? useLink(pasted) : useCode((pasted ?? input.value).slice(0, 200));
  }

  /** @param {string} route @param {string} code @param {string} whyNot */
  const askWith = (route, code, whyNot) =>
    askAsPlayer("POST", route, { code }).catch((error) => {
      if (!["server.unknown", "server.refused"].includes(error.key)) throw error;
      showQuestion();
      throw new Refusal(whyNot);
    });

  /** @param {string} code */
  async function useCode(code) {
    const ask = (/** @type {string} */ route) => askWith(route, code, "signIn.wrongCode");
    return offer(await ask("sign-in/preview"), async () => (await ask("sign-in")).token, false);
  }

  /** Looking at a link changes nothing, and does not use it up. @param {string} code */
  async function useLink(code) {
    const ask = (/** @type {string} */ step) => askWith(`transfers/${step}`, code, "link.dead");
    return offer(await ask("preview"), async () => (await ask("claim")).token, true);
  }

  /**
   * @param {Profile & {you?: boolean}} theirs @param {() => Promise<string>} getToken
   * @param {boolean} isUnasked the player has only opened a link
   */
  async function offer(theirs, getToken, isUnasked) {
    if (theirs.you) return t("signIn.already");
    const inUse = await isInUse(session);
    const own = await askAsPlayer("GET", "player").catch(() => null);
    let isBusy = false;
    /** @param {boolean} isSamePerson */
    async function finish(isSamePerson) {
      if (isBusy) return;
      isBusy = true;
      try {
        if (!(await signInWith(await getToken(), isSamePerson, session))) return;
      } finally {
        isBusy = false;
      }
      notify(t("signIn.done"));
      if (!signal.aborted) redirect("#/you");
    }
    if (!inUse && !isUnasked) return finish(true);
    showQuestion(
      h("h2", {}, t("signIn.as")),
      profileLabel(theirs),
      h("p", { class: "caution" }, t("signIn.warning")),
      inUse && h("h2", {}, t("signIn.yours")),
      inUse && note(t("signIn.yoursHelp")),
      inUse && Boolean(own?.nickname || own?.games) && note(t("signIn.staysApart")),
      buttonRow(
        status.button(t(inUse ? "signIn.mine" : "you.signIn"), () => finish(true), PRIMARY),
        inUse && status.button(t("signIn.notMine"), () => finish(false)),
        button(t("cancel"), () => redirect("#/you")),
      ),
    );
  }

  /** @param {import("../../widgets/dom.js").Child[]} parts none brings the form back */
  function showQuestion(...parts) {
    setShown(typing, hasServer && !parts.length);
    fill(question, ...parts);
  }

  const rows = h("ol");
  const earlier = h("details", { hidden: "" }, h("summary", {}, t("signIn.before")), rows);
  async function listEarlier() {
    const setAside = (await openToReturn()).map((one) =>
      h(
        "li",
        {},
        t("signIn.setAside", { when: dateAndTime(one.at) }),
        status.button(t("signIn.back"), () => returnTo(one, session)),
      ),
    );
    const spare = spareTokens().map(async (token) => {
      const theirs = await askAs(token, "GET", "player").catch(() => null);
      const use = () => offer(theirs, async () => token, true);
      return theirs && h("li", {}, profileLabel(theirs), status.button(t("signIn.use"), use));
    });
    fill(rows, ...setAside, ...(await Promise.all(spare)));
    setShown(earlier, rows.firstChild);
    earlier.open = !hasServer || spare.length > 0;
    if (!hasServer && !rows.firstChild) status.say(t("server.none"));
  }

  const link = query.get("link");
  setShown(typing, hasServer && link === null);
  if (link !== null) status.run(() => useLink(link), t("loading"));
  listEarlier();
  return [card(typing, question, status.element, earlier)];
}
