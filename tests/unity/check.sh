#!/bin/bash
# Builds the Unity package and tests what can be tested without Unity: its layout, its plug-ins, and its scripts on Mono
# against the stand-in in engine/.
set -euo pipefail
HERE=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=src/packages/targets.sh
. "$HERE/../../src/packages/targets.sh"
# shellcheck source=tests/compat/members.sh
. "$ROOT/tests/compat/members.sh"
export LC_ALL=C.UTF-8
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
package=$scratch/unity

fail() {
    echo "$*" >&2
    exit 1
}

guid_of() {
    sed -n 's/^guid: //p' "$package/$1.meta"
}

check_layout() {
    local asset guid
    jq -e --arg version "$VERSION" '.version == $version and (.name | test("^[a-z]+(\\.[a-z]+){2}$"))' \
        "$package/package.json" >/dev/null || fail "package.json has a bad name or version"
    [ -d "$package/$(jq -r '.samples[0].path' "$package/package.json")" ] || fail "the sample is missing"
    while read -r asset; do
        [ -f "$package/$asset.meta" ] || fail "$asset has no .meta file"
    done < <(cd "$package" && find . -mindepth 1 ! -name '*.meta' ! -path ./Samples~ ! -path ./Samples~/KartRace)
    find "$package" -name '*.meta' -print0 | xargs -0 yq -se 'map(.guid | tostring) | unique == sort' >/dev/null ||
        fail "the .meta files are not YAML with distinct GUIDs"
    # Users' scenes and assets hold these.
    while read -r guid asset; do
        [ "$(guid_of "$asset")" = "$guid" ] || fail "the GUID of $asset has changed"
    done <"$HERE/guids.txt"
    while read -r guid; do
        grep -rqx "guid: $guid" "$package/Samples~" || fail "the sample's scene refers to the unknown $guid"
    done < <(grep -oP 'guid: \K\w+' "$package"/Samples~/*/*.unity)
    if jq -r .name "$package"/*/*.asmdef | grep -qix kartwit; then
        fail "Unity refuses an assembly that is named like a plug-in"
    fi
}

# check_plugin FILE PLATFORMS EXPORTS NEEDS
check_plugin() {
    local platforms missing
    platforms=$(yq -r '[.PluginImporter.platformData[] | select(.second.enabled == 1) | .second.settings.OS // .first[]]
        | join(" ")' "$package/Plugins/$1.meta")
    [ "$platforms" = "$2" ] || fail "$1 is imported for $platforms"
    missing=$(grep -oP 'extern \S+ \Kkwit_\w+' "$package/Runtime/Binding/Api.cs" | grep -vxFf <(echo "$3") || true)
    [ -z "$missing" ] || fail "$1 does not export $missing"
    ! grep -vxiE 'lib[cm]\.so\.6|ld-linux.*|kernel32\.dll|msvcrt\.dll' <<<"$4" || fail "$1 needs the libraries above"
}

check_plugins() {
    local so=$package/Plugins/Linux/libkartwit.so dll
    check_plugin Linux/libkartwit.so 'Linux Linux64' "$(nm -D --defined-only --format=just-symbols "$so")" \
        "$(objdump -p "$so" | awk '$1 == "NEEDED" {print $2}')"
    dll=$(x86_64-w64-mingw32-objdump -p "$package/Plugins/Windows/kartwit.dll")
    check_plugin Windows/kartwit.dll 'Windows Win64' "$(grep -oP '\] \Kkwit_\w+' <<<"$dll")" \
        "$(grep -oP 'DLL Name: \K.*' <<<"$dll")"
}

# compile DEFINE: into the assemblies that Unity would make, so that each sees only what it should.
compile() {
    local mcs=(mcs -warnaserror -warn:4 -langversion:7 -define:"$1") engine=-r:UnityEngine.dll
    "${mcs[@]}" -target:library -out:UnityEngine.dll "$HERE"/engine/*.cs
    "${mcs[@]}" -target:library -out:Kartwit.Runtime.dll "$engine" -unsafe -recurse:"$package/Runtime/*.cs"
    "${mcs[@]}" -target:library -out:Kartwit.Editor.dll "$engine" -r:Kartwit.Runtime.dll "$package"/Editor/*.cs
    "${mcs[@]}" -out:cases.exe "$engine" -r:Kartwit.Runtime.dll "$package"/Samples~/*/*.cs "$HERE"/cases/*.cs
}

# Mono refuses here what IL2CPP refuses: any callback from C that is not a static method with the attribute.
run_without_jit() {
    local assembly run=(mscorlib.dll System.Core.dll)
    local only_loaded=({System,System.Configuration,System.Numerics,System.Security,System.Xml,Mono.Security}.dll)
    export MONO_PATH=$PWD
    for assembly in "${run[@]}" "${only_loaded[@]}"; do
        cp -L "/usr/lib/mono/4.5/$assembly" .
    done
    mono --aot=full "${run[@]}" UnityEngine.dll Kartwit.*.dll cases.exe >aot.log || fail "$(cat aot.log)"
    mono --aot=full,metadata-only "${only_loaded[@]}" >aot.log || fail "$(cat aot.log)"
    echo "Without the JIT:"
    mono --full-aot cases.exe without-jit
}

install_missing mono-mcs=mcs mono-runtime=mono binutils=nm jq=jq yq=yq
"$ROOT/src/packages/build.sh" "$scratch" unity >/dev/null
check_layout
check_plugins
mkdir "$scratch/run"
cd "$scratch/run"
cp "$package/Plugins/Linux/libkartwit.so" "$package"/Samples~/*/*.yaml .
compile UNITY_2021_3_OR_NEWER
compile UNITY_6000_0_OR_NEWER
mcs -warnaserror -warn:4 -out:members.exe "$HERE/Members.cs"
mono members.exe Kartwit.Runtime.dll >members.txt
keep_members csharp.txt members.txt
mono cases.exe
run_without_jit
