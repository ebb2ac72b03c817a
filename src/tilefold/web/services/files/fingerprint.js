/**
 * An id made from content, so that the same game brought in twice is kept once.
 * Two FNV-style sums; crypto.subtle is missing on plain http.
 * @param {string} text
 */
export function fingerprint(text) {
  const sum = (/** @type {number} */ prime) => {
    let hash = 0x811c9dc5;
    for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), prime);
    return (hash >>> 0).toString(36);
  };
  return `${sum(0x01000193)}-${sum(0x5bd1e995)}`;
}
