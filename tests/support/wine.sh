# shellcheck shell=bash
# Sourced after tests/prepare.sh, by the scripts that run Windows programs.

# Debian's wine reserves no addresses before it starts. About once in 10,000 starts, Linux then puts its heap over the
# page at 0x7ffe0000 that Windows needs, and it exits with 1. So `wine` becomes a script that turns address
# randomisation off, where the kernel allows that.
fix_wines_addresses() {
    setarch -R true 2>/dev/null || return 0
    mkdir "$WINEPREFIX/bin"
    printf '#!/bin/sh\nexec setarch -R %s "$@"\n' "$(command -v wine)" >"$WINEPREFIX/bin/wine"
    chmod +x "$WINEPREFIX/bin/wine"
    PATH=$WINEPREFIX/bin:$PATH
}

# with_wine COMMAND...: runs a command that may call wine many times. Wine gets a folder of its own, and nothing of it
# is left running afterwards.
with_wine() (
    install_missing wine=wine wine64=/usr/lib/wine/wine64 >&2 || exit 1
    WINEPREFIX=$(mktemp -d)
    # Wine reads Linux's file names by the locale.
    export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
    unset DISPLAY
    fix_wines_addresses
    trap 'wineserver --kill; wineserver --wait; rm -rf "$WINEPREFIX"' EXIT
    # Started here, wine's services stay up between calls, and do not hold a caller's pipes open.
    { wineserver --persistent && wine wineboot --init; } </dev/null >/dev/null 2>&1
    "$@"
)
