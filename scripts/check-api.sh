#!/usr/bin/env bash
# Checks that the released crates still offer all that they did, with cargo-semver-checks.
#
# Usage: scripts/check-api.sh [COMMIT...]
# It needs the repository's history, and `cargo install --locked cargo-semver-checks`.
set -euo pipefail
cd "$(dirname "$0")/.."

[ $# -gt 0 ] || set -- bb4771b c58b299
cargo semver-checks --version > /dev/null || { echo 'run: cargo install --locked cargo-semver-checks' >&2; exit 2; }

for release in "$@"; do
    packages=()
    # The front ends for Python and the browser offer nothing to Rust.
    for crate in $(git ls-tree --name-only "$release:crates" | grep '^sudoku-' | grep -vx -e sudoku-python -e sudoku-web); do
        packages+=(--package "$crate")
    done
    check=(cargo semver-checks --baseline-rev "$release" --release-type minor)
    # The features `cadical` and `highs` add no item, and take long to build.
    "${check[@]}" --default-features "${packages[@]}"
    "${check[@]}" --package sudoku-core --package sudoku-export --all-features
    if [[ ${packages[*]} == *sudoku-kit* ]]; then
        "${check[@]}" --package sudoku-kit --default-features --features bench --features export
    fi
done
