#!/bin/bash
# Installs the library, then builds and races the C++ and C# hosts against it outside the checkout. It also holds
# the installed C# binding against the headers.
# shellcheck source=tests/compat/common.sh
. "$(dirname "$0")/common.sh"
cd "$scratch"

meson install -C "$BUILD" --no-rebuild --quiet --destdir "$scratch/root" >/dev/null
package=$(find "$scratch/root" -name kartwit.pc)
sed -i "s|^prefix=|prefix=$scratch/root|" "$package"
PKG_CONFIG_PATH=$(dirname "$package")
LD_LIBRARY_PATH=$(pkg-config --variable libdir "$package")
export PKG_CONFIG_PATH LD_LIBRARY_PATH
binding=$(pkg-config --variable prefix kartwit)/share/kartwit/csharp/Kartwit

bullet() {
    cp -r "$ROOT/examples/bullet" .
    meson setup bullet/build bullet --wrap-mode nofallback -Dwerror=true >log || fail "$(cat log)"
    ninja -C bullet/build --quiet
    bullet/build/bullet_host
    bullet/build/bullet_probe
}

csharp() {
    "$ROOT/src/packages/csharp/generate.sh" --check
    mcs -unsafe -warnaserror -target:library -out:Kartwit.dll "$binding"/*.cs
    print_layout >layout.txt
    mcs -unsafe -warnaserror -r:Kartwit.dll -out:binding.exe "$HERE"/binding/*.cs
    mono binding.exe layout.txt
    mcs -warnaserror -r:Kartwit.dll -out:game.exe "$ROOT/examples/csharp/Game.cs"
    mono game.exe
}

case ${1:-} in
bullet) bullet ;;
csharp) csharp ;;
*) fail "usage: hosts.sh bullet|csharp" ;;
esac
