// The race. Backends run one at a time, so that none takes a core from another.

import { capitalised, find, make } from "./dom.js";
import { Crashed, Engine, Stopped } from "./engine.js";
import * as place from "./place.js";
import * as puzzle from "./puzzle.js";

/** @import { Catalogue, Lap } from "./protocol" */
/** @typedef {{ name: string, summary: string, step: string | null, lap: Lap }} Entrant */

/** A backend that overruns its limit by this many seconds is ended. */
const GRACE = 2;
/** The bars are logarithmic, from 1 µs to 10 s. */
const SHORTEST = 1e-6;
const DECADES = 7;

class Overran extends Error {}
/** The race gave way to another, or its puzzle is gone. */
class Outdated extends Stopped {}

const engine = new Engine();
const chart = find("#ranking", HTMLElement);
const summary = find("#race-summary", HTMLElement);
const start = find("#start-race", HTMLButtonElement);
/** @type {Entrant[]} */
let entrants = [];

/** @param {number} seconds */
function duration(seconds) {
  const round = (/** @type {number} */ value) => Number(value.toPrecision(2));
  if (round(seconds) < 1e-3) return `${round(seconds * 1e6)} µs`;
  return round(seconds) < 1 ? `${round(seconds * 1e3)} ms` : `${round(seconds)} s`;
}

/**
 * Why a backend failed, or how much it did, or else what it is.
 * @param {Entrant} entrant
 */
function reason({ name, summary, step, lap: { status, steps, why } }) {
  if (why) return why.replace(`${name}: `, "");
  if (status === "out of time") return "it had no answer within the limit";
  if (status === "gave up") return "it ended with no answer, which proves nothing";
  if (steps === undefined || !step) return summary;
  return `${steps.toLocaleString("en")} step${steps === 1 ? "" : "s"}; a step is ${step}`;
}

/**
 * @param {Entrant} entrant
 * @param {number} index
 */
function row(entrant, index) {
  const { name, lap: { status, seconds } } = entrant;
  const track = make("span", { className: "track" });
  const isTimed = seconds !== undefined;
  if (isTimed) {
    const bar = make("span", { className: "bar" });
    bar.style.setProperty("--share", String(Math.log10(seconds / SHORTEST) / DECADES));
    track.append(bar);
  } else {
    track.append(status);
  }
  const item = make(
    "li",
    {},
    make("span", { className: "rank" }, isTimed ? String(index + 1) : ""),
    make("a", { href: `docs/formulations/${name}.html#when-it-wins` }, name),
    track,
    make("span", { className: "time" }, isTimed ? duration(seconds) : ""),
    make("span", { className: "reason" }, reason(entrant)),
  );
  item.dataset.status = status;
  return item;
}

function ranked() {
  const time = (/** @type {Entrant} */ { lap }) => lap.seconds ?? Number.MAX_VALUE;
  return entrants.toSorted((one, other) => time(one) - time(other));
}

function show() {
  chart.replaceChildren(...ranked().map(row));
}

function reset() {
  engine.stop(new Outdated());
  entrants = entrants.map((entrant) => ({ ...entrant, lap: { status: "" } }));
  summary.textContent = "";
  show();
}

/**
 * @param {string} spec
 * @param {number} seconds
 * @returns {Promise<Lap>}
 */
async function runLap(spec, seconds) {
  const watchdog = setTimeout(() => engine.stop(new Overran()), 1000 * (seconds + GRACE));
  try {
    return await engine.ask("race", { text: puzzle.current().text, spec, seconds });
  } catch (error) {
    if (error instanceof Overran) return { status: "out of time" };
    if (error instanceof Stopped) throw error;
    return { status: error instanceof Crashed ? "crashed" : "failed", why: /** @type {Error} */ (error).message };
  } finally {
    clearTimeout(watchdog);
  }
}

async function race() {
  reset();
  const seconds = Number(find("#limit", HTMLSelectElement).value);
  for (const entrant of entrants) {
    try {
      entrant.lap = { status: "starting…" };
      show();
      await engine.ready();
      entrant.lap = { status: "running…" };
      show();
      entrant.lap = await runLap(entrant.name, seconds);
      show();
    } catch (error) {
      if (error instanceof Outdated) return;
      // A worker that cannot start is no backend's fault.
      entrant.lap = { status: error instanceof Stopped ? "stopped" : "" };
      summary.textContent = error instanceof Stopped ? "Stopped." : capitalised(/** @type {Error} */ (error).message);
      show();
      return;
    }
  }
  const finishers = ranked().filter(({ lap }) => lap.seconds !== undefined);
  const answer = finishers[0]?.lap.status === "unsolvable" ? "proved that there is no solution" : "solved it";
  summary.textContent = `${finishers.length} of ${entrants.length} ${answer}.`;
}

/** @param {Catalogue["backends"]} backends */
export function setUp(backends) {
  entrants = backends.map(({ name, summary, step }) => ({ name, summary, step, lap: { status: "" } }));
  start.onclick = race;
  puzzle.onChange(reset);
  // Only a race that has ended is worth coming back to.
  const result = () => (summary.textContent ? { laps: entrants.map(({ lap }) => lap), text: summary.textContent } : null);
  place.keep("race", result, (saved) => {
    if (!saved) return;
    entrants = entrants.map((entrant, index) => ({ ...entrant, lap: saved.laps[index] }));
    summary.textContent = saved.text;
    show();
  });
}
