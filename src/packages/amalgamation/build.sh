#!/bin/bash
# Fills the folder OUT with the library as one C file. It compiles nothing of the library.
set -euo pipefail
HERE=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=src/packages/targets.sh
. "$HERE/../targets.sh"
OUT=$1

install_missing python3=python3 universal-ctags=ctags-universal >&2
target_files linux build.ninja
mapfile -t generated < <(ninja -C "$WORK/linux" -t targets all | sed -n 's|^\(src/.*/kwit_[a-z_]*\.c\): .*|\1|p')
target_files linux "${generated[@]}"
python3 -B "$HERE/amalgamate.py" --build "$WORK/linux" --libyaml "$WORK/sources/libyaml" --cglm "$WORK/linux-root/cglm" \
    --version "$VERSION" "$OUT"

cp -R "$ROOT/include/kartwit" "$ROOT/LICENSE" "$OUT"
cp /usr/share/doc/libcglm-dev/copyright "$OUT/third_party/cglm/LICENSE"
for file in CMakeLists.txt README.md; do
    sed "s/@VERSION@/$VERSION/" "$HERE/$file" >"$OUT/$file"
done
