# shellcheck shell=bash
# Sourced by the add-on's build, its demo and its checks.
#
#     find_godot    sets GODOT: to what it was, to `godot` on the path, or to Debian's, fetched once

# shellcheck source=src/packages/targets.sh
. "$(dirname "${BASH_SOURCE[0]}")/../targets.sh"

is_godot_4_4_or_later() {
    [[ $("$1" --headless --version 2>/dev/null | tail -n 1) =~ ^4\.([4-9]|[1-9][0-9]) ]]
}

# Debian 12 has only Godot 3. Its unstable suite's Godot is unpacked with its own C library and run by that library's
# loader, so nothing is installed. A fetch that is cut short leaves no launcher, and is made again.
fetch_godot() {
    local folder=$1 package libraries loader
    command -v apt-get >/dev/null && install_missing debian-archive-keyring=/usr/share/keyrings/debian-archive-keyring.gpg &&
        mkdir -p "$folder"/{lists/partial,cache/archives/partial,none,root} || return 1
    echo "Fetching Godot from Debian, about 180 MB, into $folder"
    : >"$folder/status"
    # shellcheck disable=SC2016 # this is apt's variable
    apt-get indextargets --format 'deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(REPO_URI) sid main' \
        'Label: Debian' 'Component: main' | head -n 1 >"$folder/sources.list"
    local options=(-qq -o Dir::Etc::SourceList="$folder/sources.list" -o Dir::Etc::SourceParts="$folder/none"
        -o Dir::State::Lists="$folder/lists" -o Dir::State::status="$folder/status" -o Dir::Cache="$folder/cache"
        -o APT::Sandbox::User="$(id -un)")
    apt-get "${options[@]}" update &&
        apt-get "${options[@]}" install -y --download-only --no-install-recommends godot godot-template-release || return 1
    for package in "$folder"/cache/archives/*.deb; do
        dpkg-deb -x "$package" "$folder/root" || return 1
    done
    rm -rf "$folder/cache" "$folder/lists"
    libraries=$(echo "$folder"/root/usr/lib/*-linux-gnu)
    loader=$(echo "$libraries"/ld-linux*.so.*)
    printf '#!/bin/bash\nexec %q --library-path %q %q "$@"\n' "$loader" "$libraries:$libraries/pulseaudio" \
        "$folder/root/usr/bin/godot" >"$folder/godot" && chmod +x "$folder/godot"
}

find_godot() {
    if [ -n "${GODOT:-}" ]; then
        is_godot_4_4_or_later "$GODOT" && return 0
        echo "GODOT is '$GODOT', which does not run as Godot 4.4 or later." >&2
        return 1
    fi
    GODOT=$(command -v godot) && is_godot_4_4_or_later "$GODOT" && return 0
    GODOT=$WORK/godot-engine/godot
    [ -x "$GODOT" ] || fetch_godot "$WORK/godot-engine" >&2 || true
    is_godot_4_4_or_later "$GODOT" && return 0
    echo "Godot 4.4 or later was not found and could not be fetched. Install it, and set GODOT to its program." >&2
    return 1
}
