#!/usr/bin/env bash
# Downloads the public puzzle sets and checks their checksums. They are other people's: see docs/datasets.md.
#
# Usage: scripts/fetch-datasets.sh [FOLDER]
#
# The default folder, datasets/public, is ignored by git. LIST and MIRROR replace the list and the server.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
folder=${1:-$root/datasets/public}
mkdir -p "$folder"

has_sum() {
    [[ -f $1 && $({ sha256sum "$1" || shasum -a 256 "$1"; } 2> /dev/null) == *"$2"* ]]
}

status=0
while read -r name sum path; do
    [[ -z $name || $name == \#* ]] && continue
    file=$folder/$name
    if has_sum "$file" "$sum"; then
        echo "$name: already here"
    elif ! curl --fail --silent --show-error --location --output "$file.part" "${MIRROR:-https://raw.githubusercontent.com}/$path"; then
        echo "$name: cannot download it" >&2
        status=1
    elif has_sum "$file.part" "$sum"; then
        mv "$file.part" "$file"
        echo "$name: downloaded"
    else
        echo "$name: the checksum is wrong, so it is not kept" >&2
        status=1
    fi
    rm -f "$file.part"
done < "${LIST:-$root/scripts/public-sets.list}"
exit "$status"
