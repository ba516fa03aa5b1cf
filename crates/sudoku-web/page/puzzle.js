// The puzzle that every panel works on. It is kept in the page's address.

import { report, say } from "./dom.js";
import { Engine } from "./engine.js";

/** @import { Sheet } from "./protocol" */

const engine = new Engine();
/** @type {((sheet: Sheet) => void)[]} */
const listeners = [];
/** @type {Sheet} */
let sheet = { text: "", side: 0, columns: 0, lowest: 1, givens: [], svg: "", notes: [] };
let lastChange = Promise.resolve(true);

export function current() {
  return sheet;
}

/** @param {(sheet: Sheet) => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

export function catalogue() {
  return engine.ask("catalogue", {});
}

/**
 * The puzzle in a link to a playground. It stands after the `#`, which a browser never sends.
 * @param {string} link
 */
export function inLink(link) {
  const [, query] = link.trim().match(/^https?:\S*?#(puzzle=\S*)$/) ?? [];
  return new URLSearchParams(query).get("puzzle");
}

/**
 * Tells whether the text could be read.
 * @param {string} text
 */
export function open(text) {
  engine.stop();
  return change(() => engine.ask("open", { text: inLink(text) ?? text }));
}

/** @param {string} kind */
export function generate(kind) {
  engine.stop();
  const seed = Math.floor(Math.random() * 2 ** 32);
  return change(() => engine.ask("generate", { kind, seed }));
}

/**
 * Sets a given, or clears it with the digit 0.
 * @param {number} cell
 * @param {number} digit
 */
export function edit(cell, digit) {
  return change(() => engine.ask("edit", { text: sheet.text, cell, digit }));
}

/**
 * Changes wait their turn, so that each key of a fast typist acts on the result of the last.
 * @param {() => Promise<Sheet>} request
 */
function change(request) {
  lastChange = lastChange.then(async () => {
    try {
      sheet = await request();
    } catch (error) {
      report(error);
      return false;
    }
    say(sheet.notes.join("\n"));
    for (const listener of listeners) listener(sheet);
    remember();
    return true;
  });
  return lastChange;
}

function remember() {
  try {
    history.replaceState(null, "", link());
  } catch {
    // Some browsers limit how often the address may change. The next change catches up.
  }
}

export function link() {
  return new URL(`#puzzle=${encodeURIComponent(sheet.text)}`, location.href).href;
}
