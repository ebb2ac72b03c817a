// biome-ignore-all lint/performance/useDomNodeTextContent: only the text that shows counts
// Brings up a state of the page in a language. A change of language draws the screen anew, so the
// steps are taken again in each. A step presses an arrow key, or the control with that message.
// The last is a message to wait for.

/** Given `keyed`, the count of steps taken so far, it stops with the focus on the next control to
 * be pressed by Enter, and returns the new count. */
async function show([tag, address, steps, keyed]) {
  const [words, { changeSettings }, navigation] = await Promise.all(
    ["messages", "storage/settings", "navigation"].map((it) => import(`~/services/${it}.js`)),
  );
  const { messages } = await words.fetchCatalogue(tag);
  const pattern = (key) =>
    Object.values(messages[key].other ? messages[key] : [messages[key]])
      .map((text) => text.replace(/[$()*+.?[\\\]^|]/g, "\\$&").replace(/{\w+}/g, ".*"))
      .join("|");
  async function until(find, key) {
    for (
      const end = Date.now() + 20_000;
      Date.now() < end;
      await new Promise((on) => setTimeout(on, 15))
    ) {
      const found = find(document.querySelector("dialog") ?? document.body);
      if (found) return found;
    }
    throw new Error(`${key} never showed at ${location.hash}: ${document.body.innerText}`);
  }
  if (!keyed) {
    if (address) navigation.rememberAddress(address);
    if (tag === words.language) navigation.placeListeners.tell();
    changeSettings({ language: tag });
    await words.loadLaterMessages();
    document.getElementById("announcer").replaceChildren();
  }
  for (const [at, key] of [...steps.entries()].slice(keyed, -1)) {
    if (key.startsWith("Arrow")) {
      await until((top) => top.querySelector("#board"), "the board");
      dispatchEvent(new KeyboardEvent("keydown", { key, code: key }));
      continue;
    }
    const name = new RegExp(`^(${pattern(key)})$`);
    const isIt = (it) =>
      it.checkVisibility() &&
      [it.ariaLabel, ...[it, ...it.childNodes].map((node) => node.textContent)].some((text) =>
        name.test(text),
      );
    const controls = (top) => [
      ...top.querySelectorAll(":is(a, button, summary, label):not(#tabs *)"),
    ];
    const control = await until((top) => controls(top).findLast(isIt), key);
    if (keyed !== undefined && !control.matches("label")) {
      control.focus();
      return at + 1;
    }
    control.click();
  }
  const sign = new RegExp(pattern(steps.at(-1)));
  await until(
    (top) => !document.querySelector("main > .status:not(.bad)") && sign.test(top.innerText),
    steps.at(-1),
  );
}

window.show = show;
