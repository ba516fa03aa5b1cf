// What the page says of a puzzle unasked: its solutions, its rating, its true candidates or why it has none.

import { find, report } from "./dom.js";
import { MOST_SIDE_FOR_CANDIDATES } from "./drawing.js";
import { Engine, Stopped } from "./engine.js";
import * as puzzle from "./puzzle.js";
import { redraw } from "./tabs.js";

/** Solutions are counted up to this many. */
const MANY = 1000;

const engine = new Engine();
const verdict = find("#verdict", HTMLElement);
const detail = find("#detail", HTMLElement);
const again = find("#again", HTMLButtonElement);
const reveals = find("#candidates", HTMLInputElement);
const diagnosis = find("#diagnosis", HTMLElement);
/** @type {{ revealed?: string, clash?: string, needsCandidates?: boolean }} What is known of this puzzle. */
let known = {};

/** The puzzle, with its clash, or with its solution or true candidates if those are wanted. */
export function drawing() {
  return known.clash || (puzzle.reveals() && known.revealed) || puzzle.current().svg;
}

/**
 * @param {"none" | "one" | "many" | "unknown"} kind
 * @param {string} text
 */
function tell(kind, text) {
  verdict.dataset.kind = kind;
  verdict.textContent = text;
  if (kind !== "unknown") find("#revealed", HTMLElement).textContent = kind === "many" ? "True candidates" : "Solution";
}

/**
 * A verdict holds only for the rules that are enforced, so any warning stands beside it.
 * @param {string | null} text
 */
function tellDetail(text) {
  detail.textContent = [puzzle.current().caption.warning, text].filter(Boolean).join(" · ");
}

/** @param {{ found: number, exact: boolean }} count */
function tellCount({ found, exact }) {
  const number = found.toLocaleString("en");
  if (found > 1) tell("many", exact ? `${number} solutions` : `${number}+ solutions`);
  else if (exact) tell(found ? "one" : "none", found ? "One solution" : "No solution");
  else tell("unknown", found ? "At least one solution" : "Unknown: out of time");
}

/** @param {string} text */
async function diagnose(text) {
  const { text: words, svg } = await engine.ask("diagnose", { text });
  known.clash = svg;
  redraw();
  tellDetail("the clash is marked");
  diagnosis.textContent = words;
  diagnosis.hidden = false;
}

/** They can take seconds, and so wait until they are wanted. */
async function findCandidates() {
  if (!known.needsCandidates || !puzzle.reveals()) return;
  known.needsCandidates = false;
  const { text, side } = puzzle.current();
  const { svg, exact } = await engine.ask("candidates", { text });
  known.revealed = svg;
  redraw();
  if (side > MOST_SIDE_FOR_CANDIDATES) tellDetail("only sure digits fit in these cells");
  else if (!exact) tellDetail("some candidates are undecided");
}

async function analyse() {
  const { text } = puzzle.current();
  const count = await engine.ask("count", { text, spec: "auto", limit: 2 });
  tellCount(count);
  if (count.found === 0) {
    if (count.exact) await diagnose(text);
  } else if (count.found === 1 && count.exact) {
    known.revealed = await engine.ask("solution", { text });
    redraw();
    tellDetail(await engine.ask("rate", { text }));
  } else {
    if (count.found > 1) tellCount(await engine.ask("count", { text, spec: "auto", limit: MANY }));
    known.needsCandidates = true;
    await findCandidates();
  }
}

/** The puzzle is gone, and so nobody need hear that its analysis stopped. */
class Outdated extends Stopped {}

/** @param {() => Promise<void>} work */
async function attempt(work) {
  try {
    await work();
  } catch (error) {
    if (error instanceof Outdated) return;
    if (verdict.dataset.kind === "unknown") tell("unknown", "Not counted");
    again.hidden = false;
    report(error);
  }
}

function start() {
  engine.stop(new Outdated());
  known = {};
  tellDetail("");
  diagnosis.hidden = again.hidden = true;
  reveals.checked = puzzle.reveals();
  tell("unknown", "Counting…");
  attempt(analyse);
}

puzzle.onChange(start);
again.onclick = start;
reveals.onchange = () => {
  puzzle.reveal(reveals.checked);
  redraw();
  attempt(findCandidates);
};
