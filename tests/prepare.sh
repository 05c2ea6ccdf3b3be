# shellcheck shell=bash
# Sourced by examples/demo.sh, tests/run.sh and .ci/run: installs what is missing, and sets up a build.
# A need is written PACKAGE=PROOF, where the proof is a command, pc:NAME for pkg-config, or a file's path.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

BUILD_NEEDS=(
    gcc=cc libc6-dev=libc meson=meson ninja-build=ninja pkg-config=pkg-config
    libyaml-dev=pc:yaml-0.1 libcglm-dev=pc:cglm
    libexpat1-dev=pc:expat libcjson-dev=pc:libcjson zlib1g-dev=pc:zlib
)
# shellcheck disable=SC2034 # for the scripts that source this one
TEST_NEEDS=("${BUILD_NEEDS[@]}" libcmocka-dev=pc:cmocka jq=jq locales=/usr/share/i18n/locales/de_DE)

is_present() {
    case $1 in
    libc) echo '#include <stdio.h>' | "${CC:-cc}" -E - >/dev/null 2>&1 ;;
    pc:*) pkg-config --exists "${1#pc:}" 2>/dev/null ;;
    /*) [ -e "$1" ] || ! command -v apt-get >/dev/null ;; # only Debian's paths are known
    *) command -v "$1" >/dev/null ;;
    esac
}

# install_missing NEED...
install_missing() {
    local need missing=() as_root=()
    for need in "$@"; do
        is_present "${need#*=}" || missing+=("${need%%=*}")
    done
    [ "${#missing[@]}" -gt 0 ] || return 0
    [ "$(id -u)" -eq 0 ] || as_root=(sudo)
    if ! command -v apt-get >/dev/null || ! command -v "${as_root[0]:-env}" >/dev/null; then
        echo "Install these packages (the names are Debian's), then run this again: ${missing[*]}" >&2
        return 1
    fi
    echo "Installing what is missing${as_root[*]:+, with sudo}: ${missing[*]}"
    # apt fails if its lists or its downloads are in use, so scripts that run side by side take turns.
    local apt_get=("${as_root[@]}" flock /var/lib/apt env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    "${apt_get[@]}" update || echo "Some package lists could not be updated; trying those we have." >&2
    # A CI machine is thrown away, so there dpkg need not wait for the disk after each file.
    "${apt_get[@]}" install -y --no-install-recommends \
        -o DPkg::Lock::Timeout=300 ${CI:+-o Dpkg::Options::=--force-unsafe-io} "${missing[@]}" >/dev/null
}

# configure FOLDER OPTION...: sets up a build, or brings an old one up to date. Quiet unless it fails.
configure() {
    local folder=$1 log
    shift
    if [ -f "$folder/build.ninja" ]; then
        log=$(meson setup --reconfigure "$@" "$folder" "$ROOT" 2>&1) && return 0
        # It came from another place or another meson.
        rm -rf "$folder/meson-private" "$folder/build.ninja"
    fi
    log=$(meson setup "$@" "$folder" "$ROOT" 2>&1) && return 0
    echo "$log" >&2
    return 1
}

# count_cases FOLDER: "PASSED FAILED" of the build's last test run. A test that is not TAP is one case.
count_cases() {
    jq -rs 'def lines($start): [(.stdout // "") | split("\n")[] | select(test($start) and (test("# SKIP") | not))] | length;
        map(if .result == "OK" then [([lines("^ok "), 1] | max), 0]
            elif .result == "SKIP" then [0, 0]
            else [lines("^ok "), ([lines("^not ok "), 1] | max)] end)
        | "\(map(.[0]) | add // 0) \(map(.[1]) | add // 0)"' "$1/meson-logs/testlog.json"
}
