// Numbers as keyboards type them.

const ARABIC_DIGITS = /[\u0660-\u0669\u06f0-\u06f9]/g;

/** A Chinese or an Arabic keyboard's digits, as 0 to 9. @param {string} typed */
export const plainDigits = (typed) =>
  // In both Arabic sets, the last hexadecimal digit of a character's code is its value.
  typed.normalize("NFKC").replace(ARABIC_DIGITS, (digit) => String(digit.charCodeAt(0) % 16));
