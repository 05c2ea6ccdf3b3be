#!/bin/bash
# SPDX-License-Identifier: GPL-3.0-or-later
# build.sh DIR: installs what is missing, and leaves the adapter in DIR/kartwit.so.
set -euo pipefail
if [ $# -ne 1 ] || [[ $1 == -* ]]; then
    echo "usage: $0 DIR    builds the SuperTuxKart adapter into DIR/kartwit.so" >&2
    exit 2
fi
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/prepare.sh
. "$here/../../tests/prepare.sh"
headers=${KARTWIT_CACHE:-${XDG_CACHE_HOME:-${HOME:-/tmp}/.cache}/kartwit}/supertuxkart-headers

# No binary package has the headers, so they come from Debian's source package (642 MB, once). apt gets a
# private copy of the machine's own sources, with `deb` changed to `deb-src`.
fetch_headers() (
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    cd "$work"
    mkdir -p parts lists/partial cache source "$(dirname "$headers")"
    # shellcheck disable=SC2016 # apt fills these in
    apt-get indextargets --format 'deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(REPO_URI) $(RELEASE) main' \
        'Label: Debian' 'Component: main' | sort -u >sources.list
    apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/parts"
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)")
    echo "Fetching the SuperTuxKart headers into $headers"
    "${apt[@]}" update
    "${apt[@]}" source --download-only --tar-only "supertuxkart=$version"
    tar -xf supertuxkart_*.orig.tar.* -C source --strip-components=1 --wildcards '*.h' '*.hpp'
    rm -rf "$headers"
    mv source "$headers"
)

install_missing "${BUILD_NEEDS[@]}" 'g++=g++' make=make xz-utils=xz supertuxkart=/usr/games/supertuxkart libsdl2-dev=pc:sdl2
version=$(dpkg-query -W -f '${source:Version}' supertuxkart)
if [[ $version != 1.4[+-]* ]]; then
    echo "$0: the adapter is for SuperTuxKart 1.4, and $version is installed" >&2
    exit 1
fi
[ -f "$headers/src/karts/kart.hpp" ] || fetch_headers

library=$ROOT/build-supertuxkart
[ -f "$library/build.ninja" ] || configure "$library" -Dtool=disabled -Dtests=disabled -Dexamples=disabled
ninja -C "$library" --quiet src/libkartwit.a

mkdir -p "$1"
make -s -j "$(nproc)" -C "$1" -f "$here/adapter.mk" HERE="$here" HEADERS="$headers" LIBRARY="$library/src/libkartwit.a"
