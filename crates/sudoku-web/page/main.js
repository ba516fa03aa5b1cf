// Puts the page together. All solving is the module's, in workers.

import * as analysis from "./analysis.js";
import "./caption.js";
import * as choose from "./choose.js";
import { find, report, say } from "./dom.js";
import { activity, isAnyBusy, stopAll } from "./engine.js";
import { EXAMPLES } from "./examples.js";
import * as hints from "./hints.js";
import * as model from "./model.js";
import * as place from "./place.js";
import * as puzzle from "./puzzle.js";
import * as race from "./race.js";
import * as tabs from "./tabs.js";
import "./typing.js";
import * as watch from "./watch.js";

/** Stop lights up after so many milliseconds of work, so that it does not flicker with each frame. */
const NOTICEABLE = 200;

function setUpStop() {
  const stop = find("#stop", HTMLButtonElement);
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  activity.addEventListener("change", async () => {
    // One request often follows on the heels of another, as in a race.
    await new Promise((resolve) => setTimeout(resolve));
    if (isAnyBusy()) {
      timer ??= setTimeout(() => (stop.hidden = false), NOTICEABLE);
    } else {
      clearTimeout(timer);
      timer = undefined;
      stop.hidden = true;
    }
  });
  stop.onclick = stopAll;
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    stopAll();
    say("");
  });
}

async function share() {
  try {
    await navigator.clipboard.writeText(puzzle.link());
    say("The link to this puzzle is copied.");
  } catch {
    say("The address of this page is a link to this puzzle.");
  }
}

/**
 * A panel that is still loading may be too short to scroll in.
 * @param {number} top
 */
function scrollBackTo(top) {
  if (top === 0) return;
  document.body.style.minHeight = `${top + innerHeight}px`;
  scrollTo({ top });
}

async function start() {
  const restorePlace = place.recall();
  const catalogue = await puzzle.catalogue();
  // `auto` only picks among the others.
  const backends = catalogue.backends.filter(({ name }) => name !== "auto");
  choose.setUp(catalogue);
  race.setUp(backends);
  tabs.add("puzzle", { drawing: analysis.drawing });
  tabs.add("model", model.setUp());
  tabs.add("race", { drawing: analysis.drawing });
  tabs.add("watch", watch.setUp(backends));
  tabs.add("hints", hints.setUp());
  tabs.open("puzzle");
  puzzle.onChange(tabs.redraw);
  find("#share", HTMLButtonElement).onclick = share;
  setUpStop();

  // These come last, when each panel has its own state back.
  place.keep("tab", tabs.current, tabs.open);
  place.keep("scroll", () => scrollY, scrollBackTo);

  if (!(await puzzle.follow())) {
    // If the link was bad, its message outlasts the example that stands in for it.
    const complaint = find("#message p", HTMLElement).textContent;
    await puzzle.openExample(EXAMPLES.Hard);
    say(complaint ?? "", true);
  }
  addEventListener("hashchange", () => {
    // Watch would play the solution of a puzzle that has just come.
    if (tabs.isOpen("watch")) tabs.open("puzzle");
    puzzle.follow();
  });
  find("main", HTMLElement).inert = false;
  await restorePlace();
}

find("#message button", HTMLButtonElement).onclick = () => say("");
start().catch((error) => {
  find("#verdict", HTMLElement).textContent = "Not loaded";
  report(error);
});
