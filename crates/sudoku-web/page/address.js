// A puzzle as a link. It stands after the `#`, which a browser never sends.

/** @typedef {{ text: string, reveals: boolean }} Address */

/**
 * Programs that find links in text drop any punctuation at the end, and may stop at a bracket or a quote. So the
 * link escapes those, and ends in a word.
 * @param {Address} address
 */
export function toLink({ text, reveals }) {
  const escaped = encodeURIComponent(text).replace(/[!'()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  return new URL(`#puzzle=${escaped}&solution=${reveals ? "shown" : "hidden"}`, location.href).href;
}

/**
 * What a link to any playground holds. One that says nothing of the solution hides it.
 * @param {string} link
 * @returns {Address | undefined}
 */
export function fromLink(link) {
  const [, query] = link.trim().match(/^https?:\S*?#(puzzle=\S*)$/) ?? [];
  const fields = new URLSearchParams(query);
  const text = fields.get("puzzle");
  return text ? { text, reveals: fields.get("solution") === "shown" } : undefined;
}
