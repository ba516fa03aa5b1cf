// Steps through a reel, with play, pause, step and speed. The frames stay in a worker, which draws each on demand.

import { plot } from "./curve.js";
import { capitalised, find } from "./dom.js";
import { activity, Engine, Stopped } from "./engine.js";
import * as puzzle from "./puzzle.js";
import { redraw } from "./tabs.js";

/** @import { Reel } from "./protocol" */

/** At higher speeds than this, frames are skipped. */
const MOST_DRAWINGS_A_SECOND = 30;

export class Player {
  #engine = new Engine();
  #root;
  #position;
  #speed;
  #onFrame;
  /** @type {Reel | undefined} */
  #reel;
  /** @type {string | undefined} */
  #svg;
  #index = 0;
  /** The frame at which the next reel opens. */
  #start = 0;
  /** @type {object | undefined} Stands for the run of `play` that is under way. */
  #playing;
  /** Counts the loads, so that one which has been overtaken can tell. */
  #loads = 0;

  /**
   * @param {HTMLElement} root
   * @param {number} speed Frames a second.
   * @param {() => void} onFrame
   */
  constructor(root, speed, onFrame = () => {}) {
    root.append(find("#player", HTMLTemplateElement).content.cloneNode(true));
    this.#root = root;
    this.#onFrame = onFrame;
    this.#position = find(".position", HTMLInputElement, root);
    this.#position.oninput = () => this.goTo(this.#position.valueAsNumber);
    this.#speed = find(".speed", HTMLSelectElement, root);
    this.#speed.value = String(speed);
    this.#part(".back").onclick = () => this.goTo(this.#index - 1);
    this.#part(".next").onclick = () => this.goTo(this.#index + 1);
    this.#part(".play").onclick = () => (this.#playing ? this.pause() : this.play());
    activity.addEventListener("stop", () => this.pause());
    this.clear();
  }

  get reel() {
    return this.#reel;
  }

  get index() {
    return this.#reel ? this.#index : this.#start;
  }

  /** @param {number} index */
  resumeAt(index) {
    this.#start = index;
  }

  drawing() {
    return this.#svg ?? puzzle.current().svg;
  }

  clear() {
    this.#loads += 1;
    this.#engine.stop();
    this.pause();
    this.#reel = this.#svg = undefined;
    this.#start = 0;
    this.#tell("", "");
    this.#part(".curve").hidden = true;
    find("fieldset", HTMLFieldSetElement, this.#root).disabled = true;
    this.#position.value = "0";
    redraw();
    this.#onFrame();
  }

  /**
   * Shows the first frame of a new reel, and tells whether there is one.
   * @param {(engine: Engine) => Promise<Reel>} record
   */
  async load(record) {
    const start = this.#start;
    this.clear();
    const load = this.#loads;
    this.#tell("Working…", "");
    try {
      this.#reel = await record(this.#engine);
    } catch (error) {
      if (load === this.#loads) this.#fail(error);
      return false;
    }
    this.#position.max = String(this.#reel.frames.length - 1);
    find("fieldset", HTMLFieldSetElement, this.#root).disabled = false;
    await this.#show(start);
    return load === this.#loads;
  }

  /** @param {number} index */
  goTo(index) {
    this.pause();
    return this.#show(index);
  }

  async play() {
    const last = (this.#reel?.frames.length ?? 0) - 1;
    const run = (this.#playing = {});
    this.#part(".play").textContent = "Pause";
    // A screen reader could not keep up.
    this.#part(".caption").ariaLive = "off";
    if (this.#index >= last) await this.#show(0);
    while (this.#playing === run && this.#index < last) {
      const speed = Number(this.#speed.value);
      const stride = Math.ceil(speed / MOST_DRAWINGS_A_SECOND);
      await new Promise((resolve) => setTimeout(resolve, (1000 * stride) / speed));
      if (this.#playing === run) await this.#show(this.#index + stride);
    }
    if (this.#playing === run) this.pause();
  }

  pause() {
    this.#playing = undefined;
    this.#part(".play").textContent = "Play";
    this.#part(".caption").ariaLive = "polite";
  }

  /** @param {number} wanted */
  async #show(wanted) {
    const reel = this.#reel;
    if (!reel) return;
    const index = (this.#index = Math.max(0, Math.min(wanted, reel.frames.length - 1)));
    this.#position.value = String(index);
    try {
      this.#svg = await this.#engine.ask("frame", { index });
    } catch (error) {
      // The frames have gone with their worker.
      if (reel === this.#reel) this.#fail(error);
      return;
    }
    const { title, text } = reel.frames[index];
    this.#tell(title, text, `${index + 1} / ${reel.frames.length}`);
    plot(this.#part(".curve"), reel, index);
    redraw();
    this.#onFrame();
  }

  /** @param {unknown} error */
  #fail(error) {
    this.clear();
    if (error instanceof Stopped) this.#tell("Stopped", "It starts again when you come back to this tab.");
    else this.#tell("Nothing to show", error instanceof Error ? capitalised(error.message) : "");
  }

  /**
   * @param {string} title
   * @param {string} text
   */
  #tell(title, text, count = "") {
    this.#part(".title").textContent = capitalised(title);
    this.#part(".words").textContent = text;
    this.#part(".count").textContent = count;
  }

  /** @param {string} selector */
  #part(selector) {
    return find(selector, HTMLElement, this.#root);
  }
}
