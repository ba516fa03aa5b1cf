#!/usr/bin/env bash
# Fuzzes the readers, ISS text, the spec parser or the results loader. Needs cargo-fuzz and a nightly toolchain.
#
# Usage: scripts/fuzz.sh reader|iss|spec|results [SECONDS]
#
# The fuzz package is made under target/, since a second package with a binary anywhere in the repository
# would break `cargo install --git`. A finding is saved under target/fuzz/artifacts.
set -euo pipefail

target=${1:?usage: scripts/fuzz.sh reader|iss|spec|results [SECONDS]}
root=$(cd "$(dirname "$0")/.." && pwd)
folder=$root/target/fuzz
corpus=$folder/corpus/$target
mkdir -p "$folder/src/bin" "$corpus"

if [ "$target" = reader ] || [ "$target" = iss ]; then
    source=readers.rs crates="core formats"
else
    source=targets.rs crates="bench core"
fi
cat > "$folder/Cargo.toml" << END
[package]
name = "sudoku-fuzz"
edition = "2024"
metadata = { cargo-fuzz = true }

[[bin]]
name = "$target"

[dependencies]
libfuzzer-sys = "0.4"
$(for crate in $crates; do echo "sudoku-$crate.path = \"../../crates/sudoku-$crate\""; done)
$([ "$source" != readers.rs ] || echo 'sudoku-formats.features = ["npy"]')

[workspace]
END
[ "$source" = readers.rs ] || cat >> "$folder/Cargo.toml" << END
# The vectorised backend takes no 4x4 puzzle, and is slow to instrument.
[dependencies.sudoku-solvers]
path = "../../crates/sudoku-solvers"
default-features = false
features = ["csp", "lcg", "dlx", "sat", "milp", "backtrack", "coloring", "anneal", "gradient", "scf", "tensor", "logic"]
END
cat > "$folder/src/bin/$target.rs" << END
#![no_main]
#[allow(dead_code)]
#[path = "../../../../fuzz/$source"]
mod targets;
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| targets::$target(bytes));
END

case $target in
    reader) cp "$root"/tests/fixtures/{forms,refused,variants,seeds}/* "$corpus" ;;
    iss) split -l 1 "$root/tests/fixtures/language.txt" "$corpus/seed-" ;;
    spec) split -l 1 "$root/tests/fixtures/specs.txt" "$corpus/seed-" ;;
    results) cp "$root"/tests/fixtures/results-*.json "$corpus" ;;
esac
cd "$root"
# These crates have no unsafe code for a sanitizer to watch.
cargo +nightly fuzz run --fuzz-dir "$folder" --sanitizer none --debug-assertions --codegen-units 16 "$target" -- \
    -max_total_time="${2:-600}" -max_len=16384 -len_control=0 -timeout=10 -rss_limit_mb=1000
