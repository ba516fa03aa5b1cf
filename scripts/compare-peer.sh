#!/usr/bin/env bash
# Times a `sudoku` command beside a peer's, whole process, and prints a Markdown row for each set.
#
# Usage: scripts/compare-peer.sh 'OUR COMMAND' 'PEER COMMAND' FILE...
#    as: scripts/compare-peer.sh 'target/release/sudoku count --limit 2 --threads 1' './peer count 2' top1465.txt
#
# Both read the puzzles on standard input. A set is repeated until our run lasts 0.2 s. The two then take
# turns, and the best of RUNS (default 5) counts. With FIRST=N only a set's first N puzzles are used. The
# outputs must be equal, unless CHECK=no: ambiguous puzzles have more than one right solution.
set -euo pipefail
export LC_ALL=C

(($# >= 3)) || { sed -n '2,9s/^# \?//p' "$0" >&2; exit 2; }
ours=$1 peer=$2
shift 2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Runs the command $1 with its output in $2, and prints the microseconds that it took.
timed() {
    # Emptying the last run's output is not this run's work.
    rm -f "$work/$2"
    local start=${EPOCHREALTIME/./}
    eval "$1" < "$work/input" > "$work/$2" || { echo "failed: $1" >&2; exit 1; }
    echo $((${EPOCHREALTIME/./} - start))
}

echo '| set | ours, µs a puzzle | peer, µs a puzzle | times as fast |'
echo '|---|--:|--:|--:|'
for file in "$@"; do
    awk -v most="${FIRST:-0}" '!/^#/ && NF && (!most || ++n <= most)' "$file" > "$work/set"
    cp "$work/set" "$work/input"
    time=$(timed "$ours" ours)
    while ((time < 200000)); do
        for ((copies = $(wc -l < "$work/input") * 220000 / time / $(wc -l < "$work/set") + 1; copies > 0; copies--)); do
            cat "$work/set"
        done > "$work/longer"
        mv "$work/longer" "$work/input"
        time=$(timed "$ours" ours)
    done

    best_ours=0 best_peer=0
    for ((run = 0; run < ${RUNS:-5}; run++)); do
        time=$(timed "$ours" ours)
        best_ours=$((run == 0 || time < best_ours ? time : best_ours))
        time=$(timed "$peer" peer)
        best_peer=$((run == 0 || time < best_peer ? time : best_peer))
    done
    [[ ${CHECK:-yes} == no ]] || cmp -s "$work/ours" "$work/peer" || { echo "$file: the answers differ" >&2; exit 1; }
    awk -v name="$(basename "$file" .txt)" -v ours="$best_ours" -v peer="$best_peer" \
        'END { printf "| %s | %.2f | %.2f | %.2f |\n", name, ours / NR, peer / NR, peer / ours }' "$work/input"
done
