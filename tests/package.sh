#!/bin/bash
# Builds and races the small host outside the checkout, in each way that a game can take the library.
set -euo pipefail
# shellcheck source=tests/prepare.sh
. "$(dirname "$0")/prepare.sh"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

quietly() {
    "$@" >"$scratch/log" 2>&1 && return 0
    cat "$scratch/log" >&2
    return 1
}

# The files as they are now, committed or not, in a repository of their own.
make_repository() {
    mkdir repository
    tar -C "$ROOT" --exclude=./.git --exclude='./build*' --exclude=node_modules -cf - . | tar -C repository --no-same-owner -xf -
    git -C repository init -q
    git -C repository add -A
    git -C repository -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit -qm 'As it is now'
}

install_from_archive() {
    quietly meson setup packing repository -Dtests=disabled
    quietly meson dist -C packing --no-tests --formats gztar
    tar -xf packing/meson-dist/kartwit-*.tar.gz
    quietly meson setup release kartwit-*/ --prefix "$scratch/prefix" --libdir lib -Dtool=enabled -Dtests=disabled \
        -Dexamples=disabled -Dstatic_yaml=true -Doptimization=1 -Ddebug=false
    quietly meson install -C release
    for file in lib/libkartwit.{so,a} include/kartwit/kartwit.h share/man/man1/kartwit.1; do
        ls "prefix/$file" >/dev/null
    done
    quietly prefix/bin/kartwit check "$(pkg-config --variable behavioursdir kartwit)"/*.yaml
    echo "ok: the release archive builds and installs"
}

headers_stand_alone() {
    for header in prefix/include/kartwit/*.h; do
        cc -std=c99 -Wall -Wextra -pedantic -Werror -fsyntax-only -Iprefix/include -x c "$header"
        c++ -std=c++11 -Wall -Wextra -pedantic -Werror -fsyntax-only -Iprefix/include -x c++ "$header"
    done
    echo "ok: each header compiles alone, as C99 and as C++11"
}

# Every name in the static library has our prefix; the shared one exports only what the headers declare.
names_are_ours() {
    nm -g --defined-only prefix/lib/libkartwit.a | awk 'NF == 3 && $3 !~ /^kwit_/ {print "no prefix: " $3}' >strays
    for name in $(nm -D --defined-only prefix/lib/libkartwit.so | awk '{print $3}'); do
        grep -qw "$name" prefix/include/kartwit/*.h || echo "not in a header: $name"
    done >>strays
    if grep . strays; then
        return 1
    fi
    echo "ok: the libraries' names are all ours"
}

plugin_is_one_file() {
    readelf -d prefix/lib/libkartwit.so >needs
    if grep NEEDED needs | grep -Ev 'lib[cm]\.so'; then
        return 1
    fi
    echo "ok: with static_yaml, the shared library needs only the C library"
}

host_against_installed() {
    cp -r "$ROOT/examples/host" installed
    quietly meson setup installed/build installed --wrap-mode nofallback
    quietly ninja -C installed/build
    LD_LIBRARY_PATH=$scratch/prefix/lib quietly installed/build/host
    local flags
    read -ra flags < <(pkg-config --static --cflags --libs kartwit)
    cc installed/host.c -o static-host "${flags[@]/#-lkartwit/-l:libkartwit.a}"
    quietly ./static-host
    echo "ok: the host races against the installed package, shared and static"
}

# The library does not compile with fast maths, so this also shows that it undoes the parent's flag.
host_with_subproject() {
    cp -r "$ROOT/examples/host" parent
    mkdir parent/subprojects
    printf '[wrap-git]\nurl = file://%s/repository\nrevision = HEAD\n' "$scratch" >parent/subprojects/kartwit.wrap
    quietly meson setup parent/build parent --force-fallback-for kartwit -Dc_args=-ffast-math
    quietly ninja -C parent/build
    quietly parent/build/host
    echo "ok: the host races with kartwit as a subproject from a git URL"
}

tutorial_with_installed_tool() {
    quietly env KARTWIT="$scratch/prefix/bin/kartwit" bash "$ROOT/tests/cli/tutorial.sh"
    echo "ok: the tutorial works in an empty folder, with the installed tool"
}

export PKG_CONFIG_PATH=$scratch/prefix/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
make_repository
install_from_archive
headers_stand_alone
names_are_ours
plugin_is_one_file
host_against_installed
tutorial_with_installed_tool
host_with_subproject
