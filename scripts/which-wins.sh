#!/usr/bin/env bash
# Runs the study in docs/which-wins.md, and rewrites its tables, and their data in docs/study. It wants a machine
# that is otherwise idle.
#
# Usage: ISS=COMMAND scripts/which-wins.sh [PART...]        with no PART, all of them
#
# It needs MiniZinc with Gecode, Chuffed and CP-SAT, and the public sets of docs/datasets.md in datasets/public or in
# $PUBLIC. $ISS is a line program that counts to two with Interactive Sudoku Solver. The whole results, and a page with
# every plot, are left in target/which-wins. A part that is already there is only reported again.
set -euo pipefail
cd "$(dirname "$0")/.."

public=${PUBLIC:-datasets/public}
page=docs/which-wins.md
out=target/which-wins
[[ -n ${SUDOKU:-} ]] || cargo build --release --features cadical,highs
sudoku=${SUDOKU:-target/release/sudoku}
mkdir -p "$out" docs/study

# Runs `bench` with the arguments after the first, which is PART-NAME.
bench() {
    local name=$1
    shift
    "$sudoku" bench "$@" --out "$out/$name.json" --resume > /dev/null
}

# Merges the runs of a part, and puts the table of entrants against sets between the page's two comments of its name.
table() {
    "$sudoku" report "$out/$1"-*.json --markdown "$out/$1.md" --html "$out/$1.html" --csv "docs/study/$1.csv" > /dev/null
    awk '/^\|/ { print; seen = 1; next } seen { exit }' "$out/$1.md" | sed '1 s/\.txt//g' > "$out/$1.table"
    awk -v mark="<!-- $1 -->" -v piece="$out/$1.table" '
        $0 == mark && !inside { print; while ((getline line < piece) > 0) print line; inside = 1; next }
        $0 == mark { inside = 0 }
        !inside' "$page" > "$out/$1.page"
    cp "$out/$1.page" "$page"
}

# Saves the first full-width plot of a part's report.
plot() {
    tr -d '\n' < "$out/$1.html" | sed 's|<svg|\n&|g; s|</svg>|&\n|g' | grep '^<svg.* width="900"' | sed -n 1p > "docs/study/$1.svg"
}

cadical=(-b 'CaDiCaL=sat:engine=cadical')
highs=(-b 'HiGHS=milp:engine=highs')
minizinc=(--external gecode --external chuffed --external cp-sat)

classic() {
    local terms=("$public/17-clue.txt" "$public/hardest-11plus.txt" --sample 100 --timeout 5s)
    for task in solve unique; do
        bench "classic-$task-quick" "${terms[@]}" --task $task --share none --rounds 5 \
            -b simd -b csp -b lcg -b dlx -b sat -b coloring -b tensor "${cadical[@]}"
        bench "classic-$task-slow" "${terms[@]}" --task $task --share 35s --rounds 2 -b backtrack -b milp "${highs[@]}"
        bench "classic-$task-outside" "${terms[@]}" --task $task --share 3s --rounds 2 "${minizinc[@]}"
    done
    bench classic-solve-partial "${terms[@]}" --share 20s --rounds 2 -b anneal -b gradient -b scf -b logic
    table classic
}

hard() {
    local terms=(16x16 "$public/25x25-45.txt" --sample 20 --timeout 3s --rounds 2)
    for task in solve unique; do
        bench "hard-$task-learning" "${terms[@]}" --task $task --share none -b lcg -b sat "${cadical[@]}"
        bench "hard-$task-others" "${terms[@]}" --task $task --share 30s -b csp -b dlx "${highs[@]}" "${minizinc[@]}"
    done
    bench hard-solve-random "${terms[@]}" --share 30s --trials 2 -b gradient
    table hard
}

large() {
    local terms=(--scale givens --size 36 --givens '40,50,55,60' --sample 10 --timeout 3s --rounds 2 --share none)
    bench large-random "${terms[@]}" --trials 3 -b 'gradient=gradient:patience=3000,effort=1000000000'
    bench large-searches "${terms[@]}" -b csp -b lcg "${cadical[@]}"
    table large
    plot large
}

counting() {
    # A 17-clue puzzle less two clues has millions of solutions.
    grep -v -m 10 '^#' "$public/17-clue.txt" | sed 's/[1-9]/./; s/[1-9]/./' > "$out/15-clue"
    printf '%036d\n' 0 > "$out/empty-6x6"
    bench counting-all many-solutions "$out/15-clue" "$out/empty-6x6" --task count --limit none --sample 50 --timeout 20s \
        --rounds 2 --share none -b simd -b csp -b tensor
    table counting
}

variants() {
    # Each puzzle goes to the first group that it fits. Interactive Sudoku Solver miscounts the one that is left out.
    grep -hv '^#\|^\.Shape~9x9~0-8.*Sandwich' "$public/published.txt" "$public/mixed.txt" | LC_ALL=C sort -u | awk -v out="$out" '
        /ConnectedValues|ChaosConstruction/ { print > (out "/connectivity"); next }
        /\.(NFA|Regex)~/ { print > (out "/automata"); next }
        /\.(Sandwich|XSum|Skyscraper|HiddenSkyscraper|NumberedRoom|LittleKiller)~/ { print > (out "/outside-clues"); next }
        /\.(Cage|Arrow|[A-Za-z]*Sum[A-Za-z]*)~/ { print > (out "/sums") }'
    local terms=("$out"/{sums,outside-clues,automata,connectivity} --task unique --sample 24 --timeout 5s --rounds 2)
    bench variants-ours "${terms[@]}" --share none -b auto -b csp -b lcg --external-variants "ISS=$ISS"
    bench variants-others "${terms[@]}" --share 25s -b sat "${cadical[@]}" "${highs[@]}" "${minizinc[@]}"
    table variants
}

spread() {
    bench spread-all "$public/hardest-11plus.txt" 16x16 killer --task unique --sample 30 --timeout 10s --share none \
        --trials 3 --copies 5 -b csp -b lcg -b sat "${cadical[@]}"
    table spread
}

singles() {
    bench singles-all "$public/17-clue.txt" "$public/hardest-11plus.txt" --sample 200 --timeout 10s --share 4s \
        -b csp -b 'no hidden singles=csp:hidden-singles=off,dual=off' -b 'first open cell=csp:var=first' \
        -b 'locked candidates=csp:locked=on' -b 'locked, and sets to quads=csp:locked=on,naked-sets=quads,hidden-sets=quads'
    table singles
}

killers() {
    bench killers-all killer "$public/killers.txt" --task unique --sample 30 --timeout 3s --share 30s --rounds 2 \
        -b csp -b 'no derived sums=csp:derive=off' -b 'nor locked candidates=csp:derive=off,locked=off' \
        -b 'nor weights or halves=csp:derive=off,locked=off,weights=off,halves=off' \
        -b 'nor combinations=csp:derive=off,locked=off,weights=off,halves=off,sums=distinct' -b dlx -b sat
    table killers
}

encodings() {
    bench encodings-all "$public/17-clue.txt" "$public/hardest-11plus.txt" 16x16 --sample 50 --timeout 10s --share 10s --rounds 2 \
        -b sat -b 'sequential at-most-one=sat:amo=sequential' -b 'nothing left out=sat:encoding=extended' \
        -b 'nor redundant clauses=sat:encoding=minimal'
    table encodings
}

empty() {
    for side in 4 6 9 12; do
        printf "%0$((side * side))d\n" 0 > "$out/${side}x$side"
    done
    bench empty-all "$out"/{4x4,6x6,9x9,12x12} --rounds 9 --timeout 2s -b backtrack -b csp -b dlx -b simd
    table empty
}

(($#)) || set -- classic hard large counting variants spread singles killers encodings empty
for part in "$@"; do
    echo "$part" >&2
    "$part"
done
