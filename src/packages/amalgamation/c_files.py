"""The library's C files: what each includes, and the names that it defines."""

import json
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

PRIVATE_INCLUDE = re.compile(r'^#include "([^"]+)".*\n', re.MULTILINE)
PUBLIC_INCLUDE = re.compile(r"^#include <(kartwit/[^>]+)>", re.MULTILINE)
FORWARD_TYPEDEF = re.compile(r"typedef (struct|union) (\w+) \2;")


@dataclass(eq=False)
class CFile:
    name: str  # as an #include gives it
    path: Path
    text: str
    is_public: bool
    headers: list["CFile"] = field(default_factory=list)  # all that it sees, each after those that it needs
    macros: set[str] = field(default_factory=set)
    definitions: set[str] = field(default_factory=set)  # types, enumerators, and static functions and variables
    linked: set[str] = field(default_factory=set)  # functions and variables that other files can use
    forward_types: set[str] = field(default_factory=set)


def is_table(name: str) -> bool:
    """A table is a list of macro calls. It is included wherever it is needed, and perhaps more than once."""
    return name.endswith(".inc")


def is_linked(tag: dict[str, str]) -> bool:
    """A macro can hide `static` from ctags, but every name that is linked has the library's prefix."""
    is_static = "static" in tag.get("properties", "")
    return tag["kind"] in ("function", "variable") and tag["name"].startswith("kwit_") and not is_static


class Library:
    """Reads each file once."""

    def __init__(self, root: Path) -> None:
        self.folder = root / "src"
        self.public_folder = root / "include"
        self.files: dict[Path, CFile] = {}

    def read(self, path: Path) -> CFile:
        if path not in self.files:
            name = path.relative_to(self.folder).as_posix() if path.is_relative_to(self.folder) else path.name
            text = path.read_text(encoding="utf-8")
            file = self.files[path] = CFile(name, path, text, is_public=path.is_relative_to(self.public_folder))
            included = [self.public_folder / name for name in PUBLIC_INCLUDE.findall(text)]
            included += [self.folder / name for name in PRIVATE_INCLUDE.findall(text) if not is_table(name)]
            for header in map(self.read, included):
                file.headers += [seen for seen in [*header.headers, header] if seen not in file.headers]
        return self.files[path]

    def find_names(self) -> None:
        """Fills in the names of every file that has been read. ctags looks into every branch of an #if."""
        command = ["ctags-universal", "--options=NONE", "--quiet", "--output-format=json", "--language-force=C"]
        command += ["--kinds-C=defgstuv", "--fields-C=+{properties}", "--extras=-{anonymous}"]
        command += ["-D", "KWIT_PRINTF(at)=", "-f", "-"]
        listing = subprocess.run([*command, *self.files], check=True, capture_output=True, encoding="utf-8").stdout
        for tag in map(json.loads, listing.splitlines()):
            file = self.files[Path(tag["path"])]
            if tag["kind"] == "macro":
                file.macros.add(tag["name"])
            elif is_linked(tag):
                file.linked.add(tag["name"])
            elif FORWARD_TYPEDEF.search(tag["pattern"]):
                file.forward_types.add(tag["name"])
            else:
                file.definitions.add(tag["name"])
