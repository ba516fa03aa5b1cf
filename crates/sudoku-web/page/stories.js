// What a visitor who watches a backend is seeing, and the options that make its trace show it.

/** @type {Record<string, { story: string, spec?: string }>} */
export const STORIES = {
  backtrack: {
    story: `It writes the first digit that fits into each blank cell in turn, and takes the last one back when none
      fits. Green is a guess and red a retreat; the curve is how many guesses are in force.`,
  },
  csp: {
    story: `It draws every conclusion that it can, and only then guesses in a cell with few digits left. You see
      just the guesses, green as they are made and red as they fail; the forced digits lie between them.`,
  },
  simd: {
    story: `It keeps the candidates as bit masks, and rules many out with each vector instruction. That leaves
      little to see: only the few guesses, green as they are made and red as they fail.`,
  },
  coloring: {
    story: `Cells are the vertices of a graph and digits are colours, and it always colours the vertex whose
      neighbours show the most colours. You see the guesses among those moves, green as made and red as undone.`,
  },
  dlx: {
    story: `Each cell, and each digit of each house, must be covered exactly once, and it takes on the need with
      the fewest options. You see the times that it had a choice, green as made and red as undone.`,
  },
  sat: {
    story: `Each candidate is a Boolean variable, and each dead end teaches it a clause that rules out the same
      mistake for good. The engine shows no grid until it ends; the curve is the length of each clause learnt.`,
  },
  lcg: {
    story: `It prunes as csp does, but each dead end teaches it a clause, and it jumps back to where that clause forces
      something. There is no grid until it ends; the curve is how many guesses are in force.`,
  },
  milp: {
    story: `It lets the candidates take fractions, solves that linear program, and branches on a fraction until
      none is left. The engine shows no grid until it ends, and reports its pivots only now and then.`,
  },
  tensor: {
    story: `It absorbs the constraints one by one into a single tensor that holds every partial solution, so it
      never guesses and has no grid. The curve is that tensor's size: it swells, then collapses as the rules close in.`,
  },
  anneal: {
    spec: "anneal:snapshots=on",
    story: `It fills each box, then swaps digits within boxes, accepting ever fewer bad swaps as it cools. Red cells
      clash, and the curve is the energy, which counts the faults and is zero only at a solution.`,
  },
  gradient: {
    spec: "gradient:snapshots=on",
    story: `Each candidate is a number from 0 to 1, drawn at that size, and all slide downhill on the squared error
      of the rules. The curve is that loss; when it sticks above zero, the descent starts afresh.`,
  },
  scf: {
    spec: "scf:snapshots=on",
    story: `Each cell holds a probability for each digit, drawn at that size, which is balanced against the houses
      and sharpened, over and over. The curve is the purity, which is 1 when every cell is certain.`,
  },
  logic: {
    story: `It looks for the patterns that people use, easiest first, and never guesses. You see each pattern
      marked, as in Hints, and the curve is how hard each step is rated.`,
  },
};
