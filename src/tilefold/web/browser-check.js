// Runs before all else, and tells a browser that is too old so, in place of a blank or broken page.
// The oldest must be able to read it, so it has no modern syntax.

// Each asks for the last thing to arrive, in one browser, of all that the page uses.
if (
  !("supports" in HTMLScriptElement) ||
  !HTMLScriptElement.supports("importmap") || // Safari 16.4
  !CSS.supports("height", "1dvh") || // Chrome 108
  !("Segmenter" in Intl) // Firefox 125
) {
  document.write("{{too-old}}");
  // The rest of the page is not read, so the game does not start and touches nothing stored.
  stop();
}
