// Shows the module's drawings, which escape all text. Each line of one is an element, so only changed lines are parsed.

import { find } from "./dom.js";

/** Above this side a candidate is too small to read, and there may be tens of thousands. */
export const MOST_SIDE_FOR_CANDIDATES = 16;

const holder = find("#drawing", HTMLElement);
/** The opening tag of the drawing that is shown. */
let head = "";
/** @type {Map<string, Element[]>} The elements that are shown, by their lines. */
let shown = new Map();

/**
 * @param {string} svg
 * @param {number} side
 */
export function show(svg, side) {
  const [first, ...rest] = svg.trimEnd().split("\n").slice(0, -1);
  const isLegible = (/** @type {string} */ line) => !line.startsWith('<text class="candidate" ');
  const lines = side > MOST_SIDE_FOR_CANDIDATES ? rest.filter(isLegible) : rest;
  if (first !== head) {
    holder.innerHTML = `${first}</svg>`;
    head = first;
    shown = new Map();
  }
  const root = find("svg", SVGSVGElement, holder);

  const kept = lines.map((line) => shown.get(line)?.shift());
  for (const stale of [...shown.values()].flat()) stale.remove();
  const scratch = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  scratch.innerHTML = lines.filter((_, index) => !kept[index]).join("");
  const fresh = [...scratch.children].reverse();

  shown = new Map();
  let next = root.firstElementChild;
  for (const [index, line] of lines.entries()) {
    const element = kept[index] ?? /** @type {Element} */ (fresh.pop());
    if (element === next) next = next.nextElementSibling;
    else root.insertBefore(element, next);
    shown.set(line, [...(shown.get(line) ?? []), element]);
  }
  return root;
}
