// The puzzle that every panel works on. It is kept in the page's address, and no change to it is beyond undoing.

import { fromLink, toLink } from "./address.js";
import { report, say } from "./dom.js";
import { Engine } from "./engine.js";

/** @import { Sheet } from "./protocol" */

/**
 * @typedef {object} Version
 * @property {Sheet} sheet
 * @property {boolean} reveals Whether the solution or the true candidates show.
 * @property {Sheet} origin The sheet that was opened. The edits of it share one entry of the browser's history.
 */

const engine = new Engine();
/** @type {((sheet: Sheet) => void)[]} */
const listeners = [];
/** @type {(() => void)[]} */
const openListeners = [];
/** @type {Sheet} */
const NOTHING = {
  text: "", side: 0, rows: 0, columns: 0, lowest: 1, cells: [], houses: [], rules: [], caption: {}, svg: "", notes: [],
};
/** @type {Version} */
let version = { sheet: NOTHING, reveals: false, origin: NOTHING };
/** @type {Version[]} */
const past = [];
/** @type {Version[]} */
const undone = [];
/** The visitor's last wish, which holds for examples and empty grids. */
let likesRevealed = true;
let isGenerating = false;
let lastChange = Promise.resolve(true);

export function current() {
  return version.sheet;
}

export function reveals() {
  return version.reveals;
}

export function link() {
  return toLink({ text: version.sheet.text, reveals: version.reveals });
}

/** @param {(sheet: Sheet) => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/** @param {() => void} listener It hears of each change that is no edit. */
export function onOpen(listener) {
  openListeners.push(listener);
}

export function catalogue() {
  return engine.ask("catalogue", {});
}

/**
 * Opens what someone else made, and so hides its solution. Like each change, it tells whether it worked.
 * @param {string} text
 */
export function open(text) {
  const address = fromLink(text) ?? { text, reveals: false };
  return replace(() => engine.ask("open", { text: address.text }), address.reveals);
}

/** @param {string} text */
export function openExample(text) {
  return replace(() => engine.ask("open", { text }), likesRevealed);
}

/** @param {number} side */
export function empty(side) {
  return replace(() => engine.ask("empty", { side }), likesRevealed);
}

/**
 * @param {string} kind
 * @param {number} side
 */
export function generate(kind, side) {
  const seed = Math.floor(Math.random() * 2 ** 32);
  const request = () => {
    isGenerating = true;
    return engine.ask("generate", { kind, side, seed }).finally(() => (isGenerating = false));
  };
  return replace(request, false);
}

/** Opens the puzzle in the page's address, to which the browser has just gone. */
export async function follow() {
  const { href } = location;
  const address = fromLink(href);
  if (!address) return false;
  const isOpen = await replace(() => engine.ask("open", { text: address.text }), address.reveals, true);
  // The browser may have moved on meanwhile, to an entry that holds another puzzle.
  if (location.href === href && version.sheet !== NOTHING) writeAddress(false);
  return isOpen;
}

/**
 * Sets a given, or clears it with the digit 0.
 * @param {number} cell
 * @param {number} digit
 */
export function edit(cell, digit) {
  return inTurn(async () => {
    // A mark, such as odd or even, lies on under a typed digit.
    const mark = version.origin.cells.find(({ number }) => number === cell)?.mark;
    const sheet = await engine.ask("edit", { text: version.sheet.text, cell, digit, mark });
    if (sheet.text !== version.sheet.text) advance({ ...version, sheet });
  });
}

/** @param {boolean} wanted */
export function reveal(wanted) {
  likesRevealed = wanted;
  version = { ...version, reveals: wanted };
  writeAddress(false);
}

export function canUndo() {
  return past.length > 0;
}

export function canRedo() {
  return undone.length > 0;
}

export function undo() {
  return inTurn(() => travel(past, undone));
}

export function redo() {
  return inTurn(() => travel(undone, past));
}

/**
 * @param {Version[]} from
 * @param {Version[]} to
 */
function travel(from, to) {
  const next = from.pop();
  if (!next) return;
  to.push(version);
  show(next.origin === version.origin ? { ...next, reveals: version.reveals } : next);
}

/**
 * @param {() => Promise<Sheet>} request
 * @param {boolean} reveals
 * @param {boolean} isInHistory Whether the browser already has an entry for the new puzzle.
 */
function replace(request, reveals, isInHistory = false) {
  // An edit is left to finish, but a generator could hold up the queue for a minute.
  if (isGenerating) engine.stop();
  return inTurn(async () => {
    const sheet = await request();
    advance({ sheet, reveals, origin: sheet }, isInHistory);
    for (const listener of openListeners) listener();
    say(sheet.notes.join("\n"));
  });
}

/** @param {Version} next */
function advance(next, isInHistory = false) {
  if (version.sheet !== NOTHING && next.sheet.text !== version.sheet.text) {
    past.push(version);
    undone.length = 0;
  }
  show(next, isInHistory);
}

/** @param {Version} next */
function show(next, isInHistory = false) {
  const isAnother = next.origin !== version.origin && next.sheet.text !== version.sheet.text;
  const needsEntry = isAnother && version.sheet !== NOTHING && !isInHistory;
  // The entry that is left must hold the last edit, even if the browser refused it then.
  if (needsEntry && fromLink(location.href)?.text !== version.sheet.text) writeAddress(false);
  version = next;
  if (!isInHistory) writeAddress(needsEntry);
  say("");
  for (const listener of listeners) listener(version.sheet);
}

/**
 * Changes wait their turn, so that each key of a fast typist acts on the result of the last.
 * @param {() => unknown} change
 */
function inTurn(change) {
  lastChange = lastChange.then(async () => {
    try {
      await change();
      return true;
    } catch (error) {
      report(error);
      return false;
    }
  });
  return lastChange;
}

/** @param {boolean} isNewEntry */
function writeAddress(isNewEntry) {
  try {
    if (isNewEntry) history.pushState(null, "", link());
    else history.replaceState(null, "", link());
  } catch {
    // Some browsers limit how often the address may change. The next change catches up.
  }
}
