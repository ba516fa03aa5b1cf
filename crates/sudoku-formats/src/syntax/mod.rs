//! What pieces of text mean by themselves. Nothing here reads a file or remembers a line.

pub(crate) mod brackets;
pub(crate) mod fields;
pub(crate) mod floats;
pub(crate) mod header;
pub(crate) mod one_hot;
pub(crate) mod pencilmarks;
pub(crate) mod regions;
pub(crate) mod row;
pub(crate) mod small;
