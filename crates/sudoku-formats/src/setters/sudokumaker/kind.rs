//! The numbers by which SudokuMaker tells its constraints apart.

use serde_json::Value;
use sudoku_core::Error;

use crate::setters::values::{required_number, unknown_rule};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Givens,
    Regions,
    FallingDiagonal,
    RisingDiagonal,
    AntiKing,
    AntiKnight,
    Disjoint,
    NonConsecutive,
    Even,
    Odd,
    Maximum,
    Minimum,
    Difference,
    Ratio,
    Xv,
    Thermometer,
    Cages,
    Clone,
    Quadruple,
    AllDifferent,
    Renban,
    Whisper,
    Palindrome,
    Between,
    RegionSum,
    Sequence,
    Entropic,
    Lockout,
    Arrow,
    DoubleArrow,
    LittleKiller,
    Sandwich,
    XSum,
    Skyscraper,
    NumberedRoom,
    RowIndexer,
    ColumnIndexer,
    Code,
    Drawing,
    RowsAndColumns,
    GlobalEntropy,
    Unsupported,
}

/// One item of `constraints`, which holds any number of clues of one kind.
#[derive(Clone, Copy)]
pub(super) struct Constraint<'a> {
    pub(super) kind: Kind,
    pub(super) name: &'static str,
    pub(super) value: &'a Value,
}

impl Constraint<'_> {
    pub(super) fn new(value: &Value) -> Result<Constraint<'_>, Error> {
        let (kind, name) = match required_number(&value["type"])? {
            0 => (Kind::Givens, "givens"),
            1 => (Kind::Regions, "regions"),
            10 => (Kind::FallingDiagonal, "negative diagonal"),
            11 => (Kind::RisingDiagonal, "positive diagonal"),
            12 => (Kind::AntiKing, "anti-king"),
            13 => (Kind::AntiKnight, "anti-knight"),
            14 => (Kind::Disjoint, "disjoint groups"),
            15 => (Kind::NonConsecutive, "non-consecutive"),
            16 => (Kind::GlobalEntropy, "global entropy"),
            100 => (Kind::Even, "even"),
            101 => (Kind::Odd, "odd"),
            102 => (Kind::Maximum, "maximum"),
            103 => (Kind::Minimum, "minimum"),
            200 => (Kind::Difference, "difference"),
            201 => (Kind::Ratio, "ratio"),
            202 => (Kind::Xv, "XV"),
            300 => (Kind::Thermometer, "thermometer"),
            301 => (Kind::Cages, "killer cage"),
            302 => (Kind::Clone, "clone"),
            303 => (Kind::Quadruple, "quadruple"),
            304 => (Kind::Unsupported, "look-and-say cage"),
            305 => (Kind::AllDifferent, "extra region"),
            306 => (Kind::Unsupported, "counting circles"),
            400 => (Kind::Renban, "renban"),
            401 => (Kind::Whisper, "whisper"),
            402 => (Kind::Palindrome, "palindrome"),
            403 => (Kind::Between, "between line"),
            404 => (Kind::RegionSum, "region sum line"),
            405 => (Kind::Sequence, "sequence line"),
            406 => (Kind::Entropic, "entropic line"),
            407 => (Kind::Lockout, "lockout line"),
            408 => (Kind::Arrow, "arrow"),
            409 => (Kind::DoubleArrow, "double arrow"),
            500 => (Kind::LittleKiller, "little killer"),
            501 => (Kind::Sandwich, "sandwich"),
            502 => (Kind::XSum, "X-sum"),
            503 => (Kind::Skyscraper, "skyscraper"),
            504 => (Kind::NumberedRoom, "numbered room"),
            600 => (Kind::RowIndexer, "row indexer"),
            601 => (Kind::ColumnIndexer, "column indexer"),
            1000 => (Kind::Code, "custom code"),
            2000 => (Kind::Drawing, "line"),
            2001 => (Kind::Drawing, "cage"),
            2002 => (Kind::Drawing, "symbol"),
            2003 => (Kind::RowsAndColumns, "rows and columns"),
            4000 => (Kind::Drawing, "fog"),
            4001 => (Kind::Drawing, "fog"),
            other => return Err(unknown_rule(&format!("type {other}"))),
        };
        Ok(Constraint { kind, name, value })
    }
}
