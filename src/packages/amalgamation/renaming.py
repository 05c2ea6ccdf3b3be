"""Gives each file's private names a prefix, so that all the files fit in one translation unit."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import product

from c_files import CFile

TOKEN = re.compile(
    r"""(?P<skipped>/\*.*?\*/|//[^\n]*|^\#\s*(?:include|pragma|error)[^\n]*|L?"(?:\\.|[^"\\])*"|L?'(?:\\.|[^'\\])*')"""
    r"|^\#\s*\w+|\.?\d(?:[eEpP][-+]|[\w.])*|\w+|->|\.\.\.|\#\#|\S",
    re.DOTALL | re.MULTILINE,
)
STRUCT_NAME = re.compile(r"\bstruct (\w+)")
PASTED_START = re.compile(r"(\w+_)##")
PASTED_END = re.compile(r"##(_\w+)")
MACRO_WITH_PARAMETERS = re.compile(r"#\s*define\s+\w+\(([^)]*)\)(?:\\\n|[^\n])*")


def prefixed(name: str, owner: CFile, copy: str) -> str:
    """`step` in race/tick.c becomes race_tick__step. No name in the sources has two underscores in a row."""
    prefix = re.sub(r"\W", "_", copy + owner.name.rsplit(".", 1)[0]) + "__"
    return (prefix.upper() if name.isupper() else prefix) + name


def mentioned_types(file: CFile) -> set[str]:
    """The structs that a file names without seeing their members."""
    named = set(STRUCT_NAME.findall(file.text))
    return named.difference(*(seen.definitions for seen in [*file.headers, file]))


class Names:
    """Decides which names change.

    Most do. A shared name is one with the library's prefix, or one that a macro may paste together. It changes only if
    two files define it, and then not where it is public or linked.
    """

    def __init__(self, files: Collection[CFile]) -> None:
        self.definers = Counter(name for file in files for name in file.macros | file.definitions | file.linked)
        self.shared_starts = ("kwit_", "KWIT_", *(start for file in files for start in PASTED_START.findall(file.text)))
        self.shared_ends = tuple(end for file in files for end in PASTED_END.findall(file.text))
        self.opaque_types = set().union(*(file.forward_types for file in files if file.is_public))
        # For each struct that a file only mentions, the file that defines it: one that is compiled together with it.
        self.homes: dict[CFile, dict[str, CFile]] = {file: {} for file in files}
        mentions = {file: mentioned_types(file) for file in files if not file.is_public}
        for file in files:
            for mentioner, definer in product([*file.headers, file], repeat=2):
                for name in mentions.get(mentioner, set()) & definer.definitions:
                    self.homes[mentioner][name] = definer

    def changes(self, name: str, owner: CFile) -> bool:
        if owner.is_public or name.startswith("_"):  # such a name speaks to the compiler or the C library
            return False
        if not name.startswith(self.shared_starts) and not name.endswith(self.shared_ends):
            return True
        # A file that writes its own typedef for an opaque public type's name means another type by it.
        is_public_type = name in self.opaque_types and f"}} {name};" not in owner.text
        return self.definers[name] > 1 and not is_public_type

    def seen_from(self, file: CFile, copied: set[CFile], copy: str) -> dict[str, str]:
        """The new name for each that `file` can see. A further copy of a file shares no name with the first."""
        table: dict[str, str] = {}
        for seen in [*file.headers, file]:
            owners = dict.fromkeys(seen.macros | seen.definitions, seen) | self.homes[seen]
            for name, owner in owners.items():
                if owner in copied:
                    table[name] = prefixed(name, owner, copy)
                elif self.changes(name, owner):
                    table[name] = prefixed(name, owner, "")
        return table


@dataclass
class Context:
    """Follows the tokens of a file far enough to tell a struct's members, which are never renamed, from other names."""

    before: list[str] = field(default_factory=lambda: ["", ""])
    brackets: list[str] = field(default_factory=list)  # those that are open, and what each is for

    def is_member(self, following: str) -> bool:
        if self.before[-1] in (".", "->") or self.brackets[-1:] == ["offsetof member"]:
            return True
        if self.brackets[-1:] == ["struct"]:
            return following in (";", ",", "[", ":")
        return self.brackets[-2:] == ["struct", "("] and self.before[-2:] == ["(", "*"]

    def advance(self, token: str) -> None:
        if token == "{" and {"struct", "union"} & set(self.before[-2:]):
            self.brackets.append("struct")
        elif token == "(" and self.before[-1] == "offsetof":
            self.brackets.append("offsetof")
        elif token in ("(", "[", "{"):
            self.brackets.append(token)
        elif token in (")", "]", "}"):
            del self.brackets[-1:]
        elif token == "," and self.brackets[-1:] == ["offsetof"]:
            self.brackets[-1] = "offsetof member"
        self.before = [self.before[-1], token]


def rename(text: str, table: dict[str, str], is_table: bool = False) -> str:
    """In a table, each row's first argument is kept, since the macros paste it into other names."""
    tokens = [match for match in TOKEN.finditer(text) if not match["skipped"]]
    context = Context()
    parameters: list[str] = []
    macro_end = 0
    pieces: list[str] = []
    copied_to = 0
    for match, following in zip(tokens, [*(token[0] for token in tokens[1:]), ""]):
        token = match[0]
        if token[0] == "#" and (macro := MACRO_WITH_PARAMETERS.match(text, match.start())):
            parameters, macro_end = re.findall(r"\w+", macro[1]), macro.end()
        if token in table:
            is_parameter = match.start() < macro_end and token in parameters
            is_stem = is_table and context.brackets == ["("] and context.before[-1] == "("
            if not (is_parameter or is_stem or context.is_member(following)):
                pieces += [text[copied_to:match.start()], table[token]]
                copied_to = match.end()
        context.advance(token)
    return "".join(pieces) + text[copied_to:]
