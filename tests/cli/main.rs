//! The command line, as a user runs it. These tests need the default features.
#![cfg(feature = "default")]
#![cfg_attr(not(unix), allow(dead_code, unused_imports))]

mod bench;
mod boards;
mod drafts;
mod export;
mod external;
mod faults;
mod fuzz;
mod generate;
mod grading;
mod guards;
mod input;
mod logic;
mod manual;
mod pipes;
mod posterior;
mod public_sets;
mod released_commands;
mod released_program;
mod released_variant_program;
mod report;
mod scripts;
mod setters;
mod solve;
mod streaming;
mod support;
mod variants;
