// What the page may ask the module, and what it answers. `src/lib.rs` is the other side.

/** A cell that is drawn, with its column and row in the drawing. Extra cells stand right of the board. */
export interface Cell {
  number: number;
  name: string;
  x: number;
  y: number;
  given: number | null;
  /** The digits that a blank is limited to, if it is. */
  mark: number[] | null;
}

/** A puzzle: a text that loses nothing, and a drawing. Digits count from 1, and the first is shown as `lowest`. */
export interface Sheet {
  text: string;
  side: number;
  rows: number;
  columns: number;
  lowest: number;
  cells: Cell[];
  houses: string[];
  rules: string[];
  caption: { title?: string | null; author?: string | null; rules?: string | null; warning?: string | null };
  svg: string;
  notes: string[];
}

export interface Catalogue {
  kinds: { name: string; sides: number[] }[];
  sides: number[];
  backends: { name: string; summary: string; step: string | null }[];
}

/** A cell by its number, or a house or a rule by its place in the sheet's list. */
export interface Focus {
  kind: "cell" | "house" | "rule";
  number: number;
}

/** What one model says of the focus, and the size of the whole model. */
export type Excerpt = { size: [number, string][]; lines: string[]; omitted: number } | { refusal: string };

/** How a backend did in a race. Only one that reached an answer has a time. */
export interface Lap {
  status: string;
  seconds?: number;
  steps?: number;
  why?: string;
}

export interface Frame {
  step: number;
  title: string;
  text: string;
  value?: number | null;
}

/** Frames to step through. `measure` names their values. */
export interface Reel {
  frames: Frame[];
  measure: string;
  /** Among hints, the frame of the hardest step. */
  hardest?: number | null;
  /** What a frame's `step` counts, if not steps. */
  unit?: string;
}

export interface Protocol {
  catalogue: [object, Catalogue];
  open: [{ text: string }, Sheet];
  empty: [{ side: number }, Sheet];
  generate: [{ kind: string; side: number; seed: number }, Sheet];
  edit: [{ text: string; cell: number; digit: number; mark?: number[] | null }, Sheet];
  count: [{ text: string; spec: string; limit: number }, { found: number; exact: boolean }];
  rate: [{ text: string }, string | null];
  solution: [{ text: string }, string];
  candidates: [{ text: string }, { svg: string; exact: boolean }];
  diagnose: [{ text: string }, { text: string; svg: string }];
  model: [{ text: string } & Focus, { svg: string } & Record<"sat" | "milp" | "dlx" | "coloring", Excerpt>];
  race: [{ text: string; spec: string; seconds: number }, Lap];
  film: [{ text: string; spec: string }, Reel];
  hints: [{ text: string }, Reel];
  frame: [{ index: number }, string];
}

/** A worker's answer to a request. After a crash it is of no more use. */
export type Reply = { value: unknown } | { error: string } | { crash: string };
