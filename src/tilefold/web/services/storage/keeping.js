// How long this browser promises to keep the player's games.

/** Safari, or any browser on an iPhone or iPad, since they all use its engine. */
const IS_WEBKIT = /AppleWebKit(?!.*Chrom)/.test(navigator.userAgent);

/** The message that says what could lose them; "" if nothing is known to. */
export async function storageAdvice() {
  if (!IS_WEBKIT) return (await navigator.storage?.persisted?.()) ? "" : "keeping.unpromised";
  return matchMedia("(display-mode: standalone)").matches ? "keeping.homeScreen" : "keeping.safari";
}
