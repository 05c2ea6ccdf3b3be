#!/bin/bash
# Fills the empty folder that is its argument with a package for Unity's Package Manager.
set -euo pipefail
HERE=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=src/packages/targets.sh
. "$HERE/../targets.sh"
out=$(cd "$1" && pwd)

# link_plugin TARGET FILE FLAG...: one file that needs only the system's libraries.
link_plugin() {
    local target=$1 file=$2
    shift 2
    target_library "$target"
    mkdir -p "${file%/*}"
    "${TARGET_CC[@]}" -shared -s -o "$file" -Wl,--whole-archive "$WORK/$target/src/libkartwit.a" \
        -Wl,--no-whole-archive "$WORK/$target-root/libyaml.a" -lm "$@"
}

write_notices() {
    local name
    local -A texts=([libyaml]=$WORK/sources/libyaml/License [cglm]=/usr/share/doc/libcglm-dev/copyright
        [mingw-w64]=/usr/share/doc/mingw-w64-common/copyright)
    echo '# Third party notices'
    for name in libyaml cglm mingw-w64; do
        printf '\n## %s\n\n' "$name"
        sed 's/^/    /' "${texts[$name]}"
    done
}

# plugin_importer OS PLATFORM: for the 64-bit editor and player of one system, and no other.
plugin_importer() {
    sed "s/@OS@/$1/; s/@PLATFORM@/$2/" "$HERE/plugin.meta.in"
}

importer_of() {
    [ ! -d "$1" ] || { printf 'folderAsset: yes\nDefaultImporter:\n' && return; }
    case $1 in
    *.so) plugin_importer Linux Linux64 ;;
    *.dll) plugin_importer Windows Win64 ;;
    *.cs) printf 'MonoImporter:\n  serializedVersion: 2\n  defaultReferences: []\n  executionOrder: 0\n' ;;
    *.asmdef) echo AssemblyDefinitionImporter: ;;
    package.json) echo PackageManifestImporter: ;;
    *.md | *.yaml) echo TextScriptImporter: ;;
    *) echo DefaultImporter: ;;
    esac
}

# Unity cannot write .meta files into a package that came from Git or a tarball, and ignores the assets that lack one.
# Scenes refer to a script by its GUID, which here comes from its path. So a file that is renamed breaks users' scenes.
write_meta() {
    {
        printf 'fileFormatVersion: 2\nguid: %s\n' "$(printf 'kartwit/%s' "$1" | md5sum | cut -c 1-32)"
        importer_of "$1"
        printf '  externalObjects: {}\n  userData:\n  assetBundleName:\n  assetBundleVariant:\n'
    } >"$1.meta"
}

install_missing jq=jq >&2
cd "$out"
cp -R "$HERE/package/." .
jq --arg version "$VERSION" '{name, version: $version} + .' "$HERE/package/package.json" >package.json
# The binding's own assembly definition stays out: Unity refuses an assembly that is named like kartwit.dll.
mkdir Runtime/Binding Samples~
cp "$HERE"/../csharp/Kartwit/*.cs Runtime/Binding
cp -R "$ROOT/examples/unity" Samples~/KartRace
link_plugin linux Plugins/Linux/libkartwit.so -Wl,--no-undefined
link_plugin windows Plugins/Windows/kartwit.dll -static-libgcc -Wl,--no-insert-timestamp
cp "$ROOT/LICENSE" LICENSE.md
write_notices >'Third Party Notices.md'

mapfile -t assets < <(find . -mindepth 1 ! -path ./Samples~ ! -path ./Samples~/KartRace -printf '%P\n')
for asset in "${assets[@]}"; do
    write_meta "$asset"
done
