#!/bin/bash
# Builds the packages that take kartwit into engines and other builds. It installs the toolchains that they need.
#
#     src/packages/build.sh DIR [PART...]
#
# Each part is left in DIR/PART. With no parts named, it builds them all. docs/packages.md says which to take.
set -euo pipefail
HERE=$(cd "$(dirname "$0")" && pwd)
PARTS=(godot amalgamation windows unity npm studio)

usage() {
    echo "usage: src/packages/build.sh DIR [PART...]"
    echo "The parts are: ${PARTS[*]}"
}

case ${1:-} in
-h | --help) usage && exit 0 ;;
'' | -*) usage >&2 && exit 2 ;;
esac
folder=$1
shift
[ $# -gt 0 ] || set -- "${PARTS[@]}"
for part in "$@"; do
    [[ " ${PARTS[*]} " == *" $part "* ]] || { echo "There is no part named '$part'." >&2 && usage >&2 && exit 2; }
done

# A part's script fills an empty folder, which is then copied over DIR/PART. So a build that fails leaves the last
# good one, and files that the user has put there stay.
mkdir -p "$folder"
folder=$(cd "$folder" && pwd)
staged=$(mktemp -d)
trap 'rm -rf "$staged"' EXIT
for part in "$@"; do
    mkdir "$staged/$part"
    "$HERE/$part/build.sh" "$staged/$part"
    mkdir -p "$folder/$part"
    cp -R "$staged/$part/." "$folder/$part"
    echo "Built $part:"
    for made in "$staged/$part"/*; do
        echo "    $folder/$part/${made##*/}"
    done
done
