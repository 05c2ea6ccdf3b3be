"""Copies the parts of libyaml and cglm that the library uses, so that they cannot meet a game's own."""

import re
import shutil
from pathlib import Path

YAML_PARTS = ("api", "reader", "scanner", "parser")
YAML_FUNCTION = re.compile(r"^YAML_DECLARE\(.*\)\n(\w+)\(", re.MULTILINE)
LOCAL_INCLUDE = re.compile(r'^\s*#\s*include "([^"]+)"', re.MULTILINE)


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def copy_libyaml(source: Path, prelude: str, out: Path) -> None:
    """The reader becomes one C file. Its header gives every function a name that starts with kwit_lib."""
    private = read(source / "src/yaml_private.h").replace("#include <yaml.h>", '#include "third_party/libyaml/yaml.h"')
    private = re.sub(r"#if HAVE_CONFIG_H.*?#endif\n", "", private, count=1, flags=re.DOTALL)
    parts = [read(source / f"src/{part}.c").replace('#include "yaml_private.h"\n', "") for part in YAML_PARTS]
    code = "\n".join([prelude, private, *parts])
    (out / "kartwit_libyaml.c").write_text(code, encoding="utf-8")

    lines = ["/* kartwit's copy is linked statically, under names of its own. */", "#define YAML_DECLARE_STATIC"]
    lines += [f"#define {name} kwit_lib{name}" for name in sorted(set(YAML_FUNCTION.findall(code)))]
    folder = out / "third_party/libyaml"
    folder.mkdir(parents=True)
    (folder / "yaml.h").write_text("\n".join([*lines, "", read(source / "include/yaml.h")]), encoding="utf-8")
    shutil.copyfile(source / "License", folder / "LICENSE")


def copy_cglm_header(source: Path, header: Path, out: Path) -> None:
    """With all that it includes. cglm's functions are inline, so they need no new names."""
    copy = out / "third_party/cglm" / header.relative_to(source)
    if copy.exists():
        return
    copy.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(header, copy)
    for included in LOCAL_INCLUDE.findall(read(header)):
        copy_cglm_header(source, (header.parent / included).resolve(), out)
