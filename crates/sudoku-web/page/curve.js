// The curve of a reel's values against its steps, as far as it has played.

import { capitalised, find } from "./dom.js";

/** @import { Reel } from "./protocol" */

/** The side of the square that the curve is drawn in, and then stretched from. */
const SIZE = 100;
/** The first steps leave the rest of the width empty, so that the curve is seen to grow. */
const LEAST_FRAMES = 40;

/** @param {number} value */
function brief(value) {
  return value.toLocaleString("en", { maximumSignificantDigits: 3, notation: "compact" });
}

/**
 * @param {HTMLElement} figure
 * @param {Reel} reel
 * @param {number} index
 */
export function plot(figure, { frames, measure, unit = "steps" }, index) {
  const points = frames.slice(0, index + 1).flatMap(({ step, value }) => (value == null ? [] : [{ step, value }]));
  const lastStep = Math.max(1, (frames[Math.max(index, LEAST_FRAMES)] ?? frames.at(-1)).step);
  const highest = Math.max(0, ...points.map(({ value }) => value));
  const x = (/** @type {number} */ step) => (SIZE * step) / lastStep;
  const y = (/** @type {number} */ value) => SIZE * (1 - value / (highest || 1));

  const line = points.map(({ step, value }) => `${x(step)} ${y(value)}`);
  const [first] = points;
  const area = first ? `M${x(first.step)} ${SIZE}L${line.join("L")}V${SIZE}` : "";
  find(".fill", SVGElement, figure).setAttribute("d", area);
  find(".line", SVGElement, figure).setAttribute("d", first ? `M${line.join("L")}` : "");
  // A frame with no value has no tip, which would be that of an earlier one.
  const { value } = frames[index];
  find(".tip", SVGElement, figure).setAttribute("d", value == null ? "" : `M${line.at(-1)}h0`);
  const now = value == null ? "" : `: now ${brief(value)}`;
  find("figcaption", HTMLElement, figure).textContent = `${capitalised(measure)}, 0 to ${brief(highest)}${now}`;
  find(".steps", HTMLElement, figure).textContent = `${unit} 0 to ${brief(lastStep)}`;
  figure.hidden = measure === "";
}
