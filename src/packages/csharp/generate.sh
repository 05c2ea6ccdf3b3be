#!/bin/bash
# Writes Kartwit/Api.cs from the public headers. With --check, it only tells whether that file is current.
set -euo pipefail
cd "$(dirname "$0")"
export LC_ALL=C

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mcs -warnaserror -out:"$scratch/generator.exe" generator/*.cs
mono "$scratch/generator.exe" ../../../include/kartwit/*.h >"$scratch/Api.cs"

if [ "${1:-}" != --check ]; then
    cp "$scratch/Api.cs" Kartwit/Api.cs
elif ! diff -u Kartwit/Api.cs "$scratch/Api.cs"; then
    echo "The C# binding is behind the headers; run src/packages/csharp/generate.sh" >&2
    exit 1
fi
