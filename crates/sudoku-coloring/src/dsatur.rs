//! List colouring of any graph.

use sudoku_core::Digits as Colours;

/// How to choose among vertices that are equally saturated.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ties {
    Degree,
    First,
}

/// Is told what the search does, and may stop it.
pub(crate) trait Observer {
    type Stop;

    /// A vertex is about to be painted.
    fn step(&mut self) -> Result<(), Self::Stop>;
    /// The search has just done something. The `frames` are the painted vertices, and each other has its list.
    fn saw(&mut self, deed: Deed, frames: &[Frame], lists: &[Colours]);
    /// Every vertex is painted.
    fn colouring(&mut self) -> Result<(), Self::Stop>;
}

#[derive(Clone, Copy)]
pub(crate) enum Deed {
    Start,
    Paint(Frame),
    /// This vertex has no colour left.
    DeadEnd(usize),
    /// This guess has been taken back.
    Backtrack(Frame),
}

/// One number ranks a vertex: each colour in its list adds this, and each unpainted neighbour takes off one.
const RANK_OF_A_COLOUR: i32 = 1 << 16;
/// Added to a rank, it puts a vertex behind all that are unpainted.
const PAINTED: i32 = 1 << 28;

/// A graph that is partly coloured.
pub(crate) struct Dsatur {
    neighbours: Vec<Vec<usize>>,
    lists: Vec<Colours>,
    ranks: Vec<i32>,
    rank_of_a_neighbour: i32,
    /// For each neighbour of each painted vertex, whether its list lost the colour.
    struck: Vec<bool>,
}

/// A painted vertex.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub(crate) vertex: usize,
    pub(crate) colour: usize,
    pub(crate) untried: Colours,
    pub(crate) is_guess: bool,
}

impl Dsatur {
    pub(crate) fn new(neighbours: Vec<Vec<usize>>, lists: Vec<Colours>, ties: Ties) -> Dsatur {
        let rank_of_a_neighbour = i32::from(ties == Ties::Degree);
        let rank = |(list, neighbours): (&Colours, &Vec<usize>)| {
            list.len() as i32 * RANK_OF_A_COLOUR - neighbours.len() as i32 * rank_of_a_neighbour
        };
        let ranks = lists.iter().zip(&neighbours).map(rank).collect();
        Dsatur { neighbours, lists, ranks, rank_of_a_neighbour, struck: Vec::new() }
    }

    /// Shows every colouring to the observer.
    pub(crate) fn search<O: Observer>(mut self, observer: &mut O) -> Result<(), O::Stop> {
        let mut frames: Vec<Frame> = Vec::new();
        observer.saw(Deed::Start, &frames, &self.lists);
        loop {
            let (mut vertex, mut untried) = self.choose().map_or((0, Colours::NONE), |v| (v, self.lists[v]));
            let mut is_guess = untried.single().is_none();
            if frames.len() == self.lists.len() {
                observer.colouring()?;
            } else if untried.is_empty() {
                observer.saw(Deed::DeadEnd(vertex), &frames, &self.lists);
            }
            let colour = loop {
                if let Some(colour) = untried.first() {
                    break colour;
                }
                let Some(frame) = frames.pop() else { return Ok(()) };
                self.unpaint(frame.vertex, frame.colour);
                Frame { vertex, untried, is_guess, .. } = frame;
                if is_guess {
                    observer.saw(Deed::Backtrack(frame), &frames, &self.lists);
                }
            };
            observer.step()?;
            self.paint(vertex, colour);
            let frame = Frame { vertex, colour, untried: untried - Colours::only(colour), is_guess };
            frames.push(frame);
            observer.saw(Deed::Paint(frame), &frames, &self.lists);
        }
    }

    /// The most saturated of the unpainted vertices.
    fn choose(&self) -> Option<usize> {
        let least = self.ranks.iter().copied().min().filter(|&rank| rank < PAINTED / 2)?;
        self.ranks.iter().position(|&rank| rank == least)
    }

    fn paint(&mut self, vertex: usize, colour: usize) {
        let lists = &mut self.lists[..];
        let ranks = &mut self.ranks[..];
        let colour = Colours::only(colour);
        ranks[vertex] += PAINTED;
        self.struck.extend(self.neighbours[vertex].iter().map(|&neighbour| {
            let is_struck = !(lists[neighbour] & colour).is_empty();
            lists[neighbour] -= colour;
            ranks[neighbour] += self.rank_of_a_neighbour - i32::from(is_struck) * RANK_OF_A_COLOUR;
            is_struck
        }));
    }

    fn unpaint(&mut self, vertex: usize, colour: usize) {
        let lists = &mut self.lists[..];
        let ranks = &mut self.ranks[..];
        let neighbours = &self.neighbours[vertex];
        let (start, restored) =
            (self.struck.len() - neighbours.len(), [Colours::NONE, Colours::only(colour)]);
        ranks[vertex] -= PAINTED;
        for (&neighbour, is_struck) in neighbours.iter().zip(self.struck.drain(start..)) {
            lists[neighbour] |= restored[usize::from(is_struck)];
            ranks[neighbour] -= self.rank_of_a_neighbour - i32::from(is_struck) * RANK_OF_A_COLOUR;
        }
    }
}
