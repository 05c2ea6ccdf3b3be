# shellcheck shell=bash
# Sourced by build.sh and by the studio's checks: builds the engine, as $WORK/studio/engine.wasm.
# shellcheck source=src/packages/targets.sh
. "$(dirname "${BASH_SOURCE[0]}")/../targets.sh"

# make_engine MAKE_ARGUMENT...
make_engine() {
    install_missing make=make >&2 && target_library wasm src/sim/libsim.a && fetch_source cjson &&
        mkdir -p "$WORK/studio" &&
        make -s -j"$(nproc)" -C "$WORK/studio" -f "$ROOT/src/packages/studio/engine.mk" \
            CC="${TARGET_CC[*]}" ROOT="$ROOT" WORK="$WORK" "$@"
}

# install_node_packages FOLDER: those of its lock file, unless they are there already.
install_node_packages() {
    is_present npm || install_missing nodejs=node npm=npm >&2 || return 1
    [ "$1/node_modules/.package-lock.json" -nt "$1/package-lock.json" ] ||
        npm ci --prefix "$1" --ignore-scripts --no-audit --no-fund --silent >&2
}
