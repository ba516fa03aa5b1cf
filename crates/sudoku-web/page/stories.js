// What a visitor who watches a backend is seeing, and the options that make its trace show it.

/** @type {Record<string, { story: string, spec?: string }>} */
export const STORIES = {
  backtrack: {
    story: `It writes the first digit that fits into each blank cell in turn, and takes the last one back when none
      fits. Green is placed and red is taken back; the curve is how deep that digit lies in the search.`,
  },
  csp: {
    story: `It draws every conclusion that it can, and only then guesses. Blue is the house or rule at work, green
      what it places and red what it rules out. The curve counts the candidates left.`,
  },
  simd: {
    story: `It keeps the candidates as bit masks, and rules many out with each vector instruction. That leaves little
      to see: only the candidates at each guess, and at each return to one.`,
  },
  coloring: {
    story: `Cells are the vertices of a graph and digits are colours, and it always colours the vertex whose
      neighbours show the most colours. The small digits are the colours left, and the curve counts them.`,
  },
  dlx: {
    story: `Each cell, and each digit of each house, is an item to cover exactly once. It chooses the item with the
      fewest options, in blue, and tries each. The curve counts the candidates that are still options.`,
  },
  sat: {
    story: `Each candidate is a Boolean variable, and each dead end teaches it a clause: a candidate with a solid ring
      is true, or one with a dashed ring is false. The engine hides its guesses and restarts, so the grid holds only
      what it has proved.`,
  },
  lcg: {
    story: `It prunes as csp does, but each dead end teaches it a clause: a candidate with a solid ring is true, or
      one with a dashed ring is false, or a blue cell is not as it stands. It then jumps back to where that clause
      forces something.`,
  },
  milp: {
    story: `It lets the candidates take fractions, solves that linear program, and branches on a fraction until none
      is left. The engine hides its vertices and branches, so one vertex is solved apart for you, with each digit
      drawn at the size of its fraction.`,
  },
  tensor: {
    story: `It absorbs the constraints one by one, in blue, into a single tensor that holds every partial solution, so
      it never guesses and has no grid. The curve is that tensor's size: it swells, then collapses as the rules close
      in.`,
  },
  anneal: {
    story: `It fills each box, then swaps digits within boxes, accepting ever fewer bad swaps as it cools. Red cells
      clash and blue ones have the wrong sum. The curve is the energy, which counts the faults and is zero only at a
      solution.`,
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
