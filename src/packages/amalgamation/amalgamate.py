"""Writes the library as one C file, with the parts of libyaml and cglm that it needs. build.sh runs it."""

import argparse
import json
import re
from dataclasses import dataclass
from pathlib import Path

import third_party
from c_files import PRIVATE_INCLUDE, CFile, Library, is_table
from renaming import Names, rename

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
CGLM_INCLUDE = re.compile(r"#include <cglm/([^>]+)>")


@dataclass(frozen=True)
class Kernel:
    """A further copy of KERNEL_SOURCE, as src/utility/meson.build makes. prelude.h says when each is compiled."""

    name: str
    width: int
    target: str = ""  # the instruction set, if a compiler does not assume it


KERNEL_SOURCE = "utility/run/decide.c"
KERNELS = (Kernel("sse2", 4), Kernel("neon", 4), Kernel("avx2", 8, "avx2"), Kernel("avx512", 16, "avx512f"))


class Amalgamation:
    def __init__(self, sources: list[Path]) -> None:
        self.library = Library(ROOT)
        self.sources = [self.library.read(path) for path in sources]
        self.library.find_names()
        self.names = Names(self.library.files.values())

    def section(self, file: CFile, table: dict[str, str]) -> str:
        """A file's text. Its headers have come before it, and its tables are put in place."""

        def replace_include(match: re.Match[str]) -> str:
            if not is_table(match[1]):
                return ""
            return rename((self.library.folder / match[1]).read_text(encoding="utf-8"), table, is_table=True)

        text = PRIVATE_INCLUDE.sub(replace_include, rename(file.text, table))
        return f"\n/* ======== {file.name} ======== */\n\n{text}"

    def plain_sections(self) -> list[str]:
        in_order = dict.fromkeys(file for source in self.sources for file in [*source.headers, source])
        return [self.section(file, self.names.seen_from(file, set(), "")) for file in in_order if not file.is_public]

    def kernel_sections(self, kernel: Kernel) -> list[str]:
        """The kernel's source again, with each header whose meaning depends on the width."""
        source = self.library.read(self.library.folder / KERNEL_SOURCE)
        files = [
            file
            for file in [*source.headers, source]
            if any("KWIT_WIDTH" in seen.macros for seen in [*file.headers, file])
        ]
        tables = {file: self.names.seen_from(file, set(files), kernel.name + "_") for file in files}
        settings = f"#define KWIT_WIDTH {kernel.width}\n#define KWIT_KERNEL kwit_kernel_{kernel.name}\n"
        sections = [rename(settings, tables[source]), *(self.section(file, tables[file]) for file in files)]
        if kernel.target:
            sections = [f'KWIT_BEGIN_TARGET("{kernel.target}")\n', *sections, "KWIT_END_TARGET\n"]
        return [f"\n#ifdef KWIT_HAS_{kernel.name.upper()}\n", *sections, "#endif\n"]

    def text(self) -> str:
        kernels = [section for kernel in KERNELS for section in self.kernel_sections(kernel)]
        return "".join(self.plain_sections() + kernels)


def library_sources(build: Path) -> list[Path]:
    targets = json.loads((build / "meson-info/intro-targets.json").read_text(encoding="utf-8"))
    library = next(target for target in targets if (target["name"], target["type"]) == ("kartwit", "shared library"))
    groups = library["target_sources"]
    return [Path(path).resolve() for g in groups for path in g.get("sources", []) + g.get("generated_sources", [])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="a meson build, with its generated sources made")
    parser.add_argument("--libyaml", type=Path, required=True, help="libyaml's source tree")
    parser.add_argument("--cglm", type=Path, required=True, help="the folder of cglm's headers")
    parser.add_argument("--version", required=True)
    parser.add_argument("out", type=Path, help="an empty folder")
    given = parser.parse_args()

    text = Amalgamation(library_sources(given.build)).text()
    cglm = given.cglm.resolve()
    for header in CGLM_INCLUDE.findall(text):
        third_party.copy_cglm_header(cglm, cglm / header, given.out)
    third_party.copy_libyaml(given.libyaml, third_party.read(HERE / "libyaml_prelude.h"), given.out)

    # In quotes, these are found beside kartwit.c, whatever else is on the game's include path.
    text = CGLM_INCLUDE.sub(r'#include "third_party/cglm/\1"', text)
    text = text.replace("#include <yaml.h>", '#include "third_party/libyaml/yaml.h"')
    prelude = third_party.read(HERE / "prelude.h").replace("@VERSION@", given.version)
    (given.out / "kartwit.c").write_text(prelude + text, encoding="utf-8")


if __name__ == "__main__":
    main()
