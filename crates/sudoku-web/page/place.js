// Where the visitor was on leaving for the manual or reloading: the puzzle, the tab, and each panel's own state.
// It is kept in the browser tab's session storage, which ends with the tab.

const KEY = "sudoku-lab place";
/** Where the manual's link back leads. */
const BACK = "#back";

/** @type {Map<string, { read: () => unknown, restore: (state: any) => unknown }>} */
const parts = new Map();

/**
 * Parts are restored in the order that they were added.
 * @template State
 * @param {string} name
 * @param {() => State} read
 * @param {(state: State) => unknown} restore
 */
export function keep(name, read, restore) {
  parts.set(name, { read, restore });
}

/**
 * Saves the place whenever the page is left, and puts back the address if the manual has led here.
 * @returns {() => Promise<void>} Restores the rest, once the puzzle is open.
 */
export function recall() {
  const saved = load();
  if (location.hash === BACK) history.replaceState(null, "", saved?.hash ?? location.pathname);
  const isSamePuzzle = saved?.hash === location.hash;
  return async () => {
    if (isSamePuzzle) {
      for (const [name, { restore }] of parts) if (name in saved.states) await restore(saved.states[name]);
    }
    addEventListener("pagehide", save);
  };
}

function save() {
  const states = Object.fromEntries([...parts].map(([name, { read }]) => [name, read()]));
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ hash: location.hash, states }));
  } catch {
    // The browser may deny storage. Its Back button still leads to the puzzle.
  }
}

/** @returns {{ hash: string, states: Record<string, unknown> } | null} */
function load() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}
