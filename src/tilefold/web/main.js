// Start-up: the frame, and the router that shows the screen for each address.

import { routeFor, TABS } from "./routes.js";
import { loadPart } from "./services/loading.js";
import { languageListeners, number, t } from "./services/messages.js";
import { currentAddress, go, placeListeners } from "./services/navigation.js";
import { rulesText } from "./services/rules-text.js";
import { Session } from "./services/session.js";
import { fileAddress } from "./services/site.js";
import { startUpkeep } from "./upkeep.js";
import { lookLoaded } from "./widgets/appearance.js";
import { byId, fill, focusScreen, h } from "./widgets/dom.js";
import { icon } from "./widgets/icons.js";
import { attempt, dropUntrueNotices, notify } from "./widgets/notices.js";
import { guardSecondPresses } from "./widgets/second-press.js";
import { Status } from "./widgets/status.js";
import { showStorageWarnings } from "./widgets/storage-warning.js";

/** @import {Change} from "./services/session.js" */

export const session = new Session();
const root = byId("screen");
let showing = new AbortController();
/** How far each place was scrolled when it was left. @type {Map<string, number>} */
const scrolled = new Map();

function drawFrame() {
  const links = TABS.map(({ name, href, picture }) =>
    h("a", { href, id: `tab-${name}` }, icon(picture), h("span", {}, t(`nav.${name}`))),
  );
  fill(byId("tabs"), h("span", { class: "brand" }, "Tilefold"), ...links);
  byId("notice-close").ariaLabel = t("close");
  fill(byId("notice-close"), icon("close"));
}

function showPlace() {
  showing.abort();
  showing = new AbortController();
  const { signal } = showing;
  const { tab, screen, parts, query } = routeFor(currentAddress());
  for (const { name } of TABS) byId(`tab-${name}`).ariaCurrent = name === tab ? "page" : null;
  document.title = [tab !== "play" && t(`nav.${tab}`), "Tilefold 2048"].filter(Boolean).join(" · ");
  root.onscroll = null;
  root.replaceChildren();
  focusScreen();
  const params = { session, parts, query };
  // The first screen is here already, and is drawn at once.
  if ("mount" in screen) return screen.mount(root, params, signal);

  const status = new Status();
  root.append(status.element);
  signal.addEventListener("abort", () => status.clear());
  const load = async () => {
    const [{ mount }] = await Promise.all([loadPart(screen()), lookLoaded]);
    if (signal.aborted) return;
    // The status line stays until the screen has what it needs, and tells why if it cannot.
    await mount(root, params, signal);
    if (signal.aborted) return;
    status.element.remove();
    root.scrollTop = scrolled.get(currentAddress()) ?? 0;
    root.onscroll = () => scrolled.set(currentAddress(), root.scrollTop);
  };
  // A screen that fails has no heading of its own.
  const title = h("h1", { class: "unseen" }, document.title);
  status.run(() => {
    title.remove();
    return load().catch((error) => {
      status.element.before(title);
      throw error;
    });
  }, t("loading"));
}

/** No game leaves the screen without a word. @param {Change} change */
function tellOfKeptGame(change) {
  if (change.kind !== "game" || !change.setAside) return;
  const { game, notes } = change.setAside;
  const returnToIt = () =>
    attempt(async () => {
      const { findGame } = await loadPart(import("./services/storage/archive.js"));
      const saved = await findGame(notes.id);
      if (saved) session.resume(saved);
      go("#/");
    });
  const isKept = () => session.id !== notes.id;
  const values = { rules: rulesText(game.rules), score: number(game.score) };
  notify(t("kept", values), [t("kept.return"), returnToIt], isKept);
}

export function start() {
  placeListeners.add(showPlace);
  languageListeners.add(() => {
    drawFrame();
    showPlace();
  });
  showPlace();
  startUpkeep(session);
}

// The page came with its first modules as data: addresses. From here on, none may run.
document.head.append(
  h("meta", { "http-equiv": "Content-Security-Policy", content: "script-src 'self'" }),
);
guardSecondPresses();
drawFrame();
showStorageWarnings();
session.listeners.add(tellOfKeptGame);
session.listeners.add(dropUntrueNotices);
placeListeners.add(dropUntrueNotices);
if (location.search) {
  // Few visits need this code. Unlike `import()`, a script element is waited for as the page loads.
  const script = h("script", { type: "module", src: fileAddress("start-parameters.js") });
  script.onerror = () => {
    start();
    notify(t("notLoaded"));
  };
  document.head.append(script);
} else start();
