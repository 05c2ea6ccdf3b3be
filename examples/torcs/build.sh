#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# build.sh DIR: installs what is missing, and leaves the TORCS driver in DIR/kartwit.
set -euo pipefail
if [ $# -ne 1 ] || [[ $1 == -* ]]; then
    echo "usage: $0 DIR    builds the TORCS driver into DIR/kartwit" >&2
    exit 2
fi
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/prepare.sh
. "$here/../../tests/prepare.sh"
headers=${XDG_CACHE_HOME:-${HOME:-/tmp}/.cache}/kartwit/torcs-headers

# No binary package has the headers, so they come from Debian's source package (394 MB, once). apt gets a
# private copy of the machine's own sources, with `deb` changed to `deb-src`.
fetch_headers() (
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    cd "$work"
    mkdir -p parts lists/partial cache source
    # shellcheck disable=SC2016 # apt fills these in
    apt-get indextargets --format 'deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(REPO_URI) $(RELEASE) main' \
        'Label: Debian' 'Component: main' | sort -u >sources.list
    apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/parts"
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)")
    echo "Fetching the TORCS headers into $headers"
    "${apt[@]}" update
    "${apt[@]}" source --download-only torcs
    tar -xf torcs_*.orig.tar.* -C source --strip-components=2 --wildcards '*/src/*.h'
    mkdir -p include/tmath "$(dirname "$headers")"
    cp source/{interfaces,libs/tgf,libs/robottools,linux}/*.h include
    cp source/libs/math/*.h include/tmath
    rm -rf "$headers"
    mv include "$headers"
)

install_missing "${BUILD_NEEDS[@]}" 'g++=g++' xz-utils=xz torcs=/usr/games/torcs libplib-dev=/usr/include/plib/sg.h
[ -f "$headers/tmath/linalg_t.h" ] || fetch_headers

library=$ROOT/build-torcs
configure "$library" -Dtool=disabled -Dtests=disabled -Dexamples=disabled
ninja -C "$library" --quiet src/libkartwit.a

# The game's own symbols are left for the game to supply when it loads the module.
mkdir -p "$1/kartwit"
# shellcheck disable=SC2046 # the flags are several words
"${CXX:-g++}" -std=c++17 -O2 -Wall -Wextra -shared -fPIC -fvisibility=hidden -Wl,--exclude-libs,ALL \
    -I "$ROOT/include" -isystem "$headers" "$here"/*.cpp "$library/src/libkartwit.a" \
    $(pkg-config --libs yaml-0.1) -o "$1/kartwit/kartwit.so"
cp "$here/kartwit.xml" "$here"/*.yaml "$1/kartwit"
echo "The driver is in $1/kartwit"
