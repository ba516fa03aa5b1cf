// The module in a worker. To stop it is to end the worker, which works at once whatever it is doing.

/** @import { Protocol, Reply } from "./protocol" */

/** The work was stopped, by the visitor or because its puzzle is gone. */
export class Stopped extends Error {}

/** The worker died in a request. The next one gets a new worker. */
export class Crashed extends Error {
  constructor() {
    super("The solver crashed or ran out of memory. The rest of the page is unharmed.");
  }
}

/** @param {string} name */
async function download(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
  return response.blob();
}

/** @param {BlobPart} source */
function addressOf(source) {
  return URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
}

/** All that a worker is made of. It stays in memory, so that no later worker needs the network. */
async function downloadParts() {
  try {
    const [wasm, bindings, worker] = await Promise.all(["sudoku_web_bg.wasm", "sudoku_web.js", "worker.js"].map(download));
    // Compiling from a stream would need a host that knows the type of the file.
    const module = await WebAssembly.compile(await wasm.arrayBuffer());
    return { module, script: addressOf((await worker.text()).replace("./sudoku_web.js", addressOf(bindings))) };
  } catch (error) {
    throw new Error(`The solvers did not load (${error instanceof Error ? error.message : error}). Try a reload.`);
  }
}

/** @type {ReturnType<typeof downloadParts> | undefined} */
let parts;

/** @type {Engine[]} */
const engines = [];

/** Tells of each `change` in whether an engine is at work, and of each `stop` to them all. */
export const activity = new EventTarget();

export function isAnyBusy() {
  return engines.some((engine) => engine.isBusy);
}

export function stopAll() {
  for (const engine of engines) engine.stop();
  activity.dispatchEvent(new Event("stop"));
}

export class Engine {
  /** @type {Promise<Worker> | undefined} */
  #worker;
  /** @type {{ resolve: (value: any) => void, reject: (error: Error) => void }[]} */
  #waiting = [];

  constructor() {
    engines.push(this);
  }

  get isBusy() {
    return this.#waiting.length > 0;
  }

  /**
   * @template {keyof Protocol} Ask
   * @param {Ask} ask
   * @param {Protocol[Ask][0]} details
   * @returns {Promise<Protocol[Ask][1]>}
   */
  ask(ask, details) {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      activity.dispatchEvent(new Event("change"));
      this.#worker ??= this.#start();
      this.#worker.then(
        (worker) => worker.postMessage({ ask, ...details }),
        (error) => this.#end(error),
      );
    });
  }

  /** Resolves once a worker has started, which is no part of any solver's time. */
  async ready() {
    await this.ask("catalogue", {});
  }

  /** Fails all that waits. An idle worker is kept, with its frames. */
  stop(reason = new Stopped()) {
    if (this.isBusy) this.#end(reason);
  }

  async #start() {
    const { module, script } = await (parts ??= downloadParts());
    const worker = new Worker(script, { type: "module" });
    worker.onmessage = ({ data }) => this.#receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.#end(new Error("The browser could not start a solver."));
    };
    worker.postMessage(module);
    return worker;
  }

  /** @param {Reply} reply */
  #receive(reply) {
    if ("crash" in reply) {
      console.warn(reply.crash);
      this.#end(new Crashed());
      return;
    }
    const asker = this.#waiting.shift();
    if ("error" in reply) asker?.reject(new Error(reply.error));
    else asker?.resolve(reply.value);
    activity.dispatchEvent(new Event("change"));
  }

  /** @param {Error} reason */
  #end(reason) {
    const dismiss = (/** @type {Worker} */ worker) => {
      worker.onmessage = worker.onerror = null;
      worker.terminate();
    };
    // A worker that never started needs no ending.
    this.#worker?.then(dismiss, () => {});
    this.#worker = undefined;
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
    activity.dispatchEvent(new Event("change"));
  }
}
