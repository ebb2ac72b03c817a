// A line that says where the games are kept, and when they were last copied.

import { copyListeners, copyStatus } from "../services/copy/copy.js";
import { dateAndTime } from "../services/dates.js";
import { explain, sentences, t } from "../services/messages.js";
import { hasServer } from "../services/site.js";
import { storageAdvice } from "../services/storage/keeping.js";
import { setText } from "./dom.js";
import { note } from "./layout.js";

async function words() {
  const { off, isUnsent, at, trouble, isWhole } = copyStatus();
  if (!hasServer || off) {
    const advice = await storageAdvice();
    return sentences(
      off === "signedOut" && t("server.signed_out"),
      t("copy.onlyHere"),
      isUnsent && t("copy.toBeDeleted"),
      advice && t(advice),
    );
  }
  if (!trouble && !at) return t("copy.willBe");
  const last = at > 0 && t("copy.last", { when: dateAndTime(at) });
  if (!trouble) return sentences(t("copy.both"), last, !isWhole && t("copy.newer"));
  const isAway = ["server.away", "server.slow", "server.database"].includes(Object(trouble).key);
  return sentences(t("copy.here"), isAway ? t("copy.away") : explain(trouble), last);
}

/** @param {AbortSignal} signal */
export function whereKept(signal) {
  const element = note();
  element.id = "where-kept";
  let asked = 0;
  async function show() {
    const turn = ++asked;
    const text = await words();
    if (turn === asked) setText(element, text);
  }
  copyListeners.add(show, signal);
  addEventListener("storage", show, { signal });
  show();
  return Object.assign(element, { show });
}
