//! Walking back through a contraction, to list the solutions that it counted.

use sudoku_core::{Cover, Halt, Reason, Search};

use crate::memory::{Allowance, bytes};

const NONE: u32 = u32::MAX;

/// The products of one absorption, in a linked list for each entry of the result.
pub(crate) struct Layer {
    latest: Vec<u32>,
    products: Vec<Product>,
}

#[derive(Clone, Copy)]
struct Product {
    /// The entry of the boundary before.
    source: u32,
    /// The option that was chosen, if any.
    option: u32,
    /// The product that was added to the same entry before this one, if any.
    earlier: u32,
}

impl Layer {
    pub(crate) fn new(products: usize, allowance: &mut Allowance) -> Result<Layer, Reason> {
        Ok(Layer { latest: allowance.vector(products)?, products: allowance.vector(products)? })
    }

    pub(crate) fn bytes(&self) -> usize {
        bytes(&self.latest) + bytes(&self.products)
    }

    /// Notes a product that was added to `entry`. New entries come in order.
    pub(crate) fn record(&mut self, entry: usize, source: usize, option: Option<usize>) {
        if entry == self.latest.len() {
            self.latest.push(NONE);
        }
        let earlier = std::mem::replace(&mut self.latest[entry], self.products.len() as u32);
        let option = option.map_or(NONE, |option| option as u32);
        self.products.push(Product { source: source as u32, option, earlier });
    }
}

/// Reports every path from the one last entry back to the first. Each is a solution: none is a dead end.
pub(crate) fn walk_back(layers: &[Layer], cover: &Cover, search: &mut Search) -> Result<(), Halt> {
    let mut path: Vec<Product> = Vec::new();
    loop {
        for layer in layers.iter().rev().skip(path.len()) {
            let entry = path.last().map_or(0, |product| product.source);
            path.push(layer.products[layer.latest[entry as usize] as usize]);
        }
        search.step()?;
        let options = path.iter().filter(|product| product.option != NONE);
        search.found(&cover.decode(options.map(|product| product.option as usize)))?;

        let Some(fork) = path.iter().rposition(|product| product.earlier != NONE) else { return Ok(()) };
        path[fork] = layers[layers.len() - 1 - fork].products[path[fork].earlier as usize];
        path.truncate(fork + 1);
    }
}
