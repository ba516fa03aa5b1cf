//! Which variable to guess: the one that has been in the most recent conflicts.

/// Activities are scaled down long before a float would overflow.
const GREATEST: f64 = 1e100;

const ABSENT: u32 = u32::MAX;

/// A binary heap of variables, the most active first.
pub(crate) struct Order {
    activities: Vec<f64>,
    heap: Vec<u32>,
    /// For each variable, its place in the heap.
    places: Vec<u32>,
    /// What a conflict adds. It grows, so that old ones fade.
    increment: f64,
}

impl Order {
    pub(crate) fn new() -> Order {
        Order { activities: Vec::new(), heap: Vec::new(), places: Vec::new(), increment: 1.0 }
    }

    pub(crate) fn add_variable(&mut self) {
        self.activities.push(0.0);
        self.places.push(ABSENT);
        self.insert(self.places.len() - 1);
    }

    #[inline]
    pub(crate) fn insert(&mut self, variable: usize) {
        if self.places[variable] == ABSENT {
            self.heap.push(variable as u32);
            self.rise(self.heap.len() - 1);
        }
    }

    /// Adds this share of a conflict to a variable.
    #[inline]
    pub(crate) fn bump(&mut self, variable: usize, share: f64) {
        self.activities[variable] += share * self.increment;
        if self.places[variable] != ABSENT {
            self.rise(self.places[variable] as usize);
        }
    }

    pub(crate) fn fade(&mut self, decay: f64) {
        self.increment /= decay;
        if self.increment > GREATEST {
            for activity in self.activities.iter_mut().chain([&mut self.increment]) {
                *activity /= GREATEST;
            }
        }
    }

    pub(crate) fn pop(&mut self) -> Option<usize> {
        let top = *self.heap.first()? as usize;
        self.places[top] = ABSENT;
        self.heap.swap_remove(0);
        if !self.heap.is_empty() {
            self.sink(0);
        }
        Some(top)
    }

    #[inline(always)]
    fn activity_at(&self, place: usize) -> f64 {
        self.activities[self.heap[place] as usize]
    }

    #[inline(always)]
    fn put(&mut self, place: usize, variable: u32) {
        self.heap[place] = variable;
        self.places[variable as usize] = place as u32;
    }

    #[inline]
    fn rise(&mut self, mut place: usize) {
        let (variable, activity) = (self.heap[place], self.activity_at(place));
        while place > 0 && self.activity_at((place - 1) / 2) < activity {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, variable);
    }

    fn sink(&mut self, mut place: usize) {
        let (variable, activity) = (self.heap[place], self.activity_at(place));
        while 2 * place + 1 < self.heap.len() {
            let (left, right) = (2 * place + 1, (2 * place + 2).min(self.heap.len() - 1));
            let child = if self.activity_at(right) > self.activity_at(left) { right } else { left };
            if self.activity_at(child) <= activity {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        self.put(place, variable);
    }
}
