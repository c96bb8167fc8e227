"""Checks the layering of include/ringfence. Usage: check_floors.py [FOLDER]"""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

FLOORS = [
    ["core"],
    ["arch"],
    ["ring", "symmetric"],
    ["ntt", "encode"],
    ["check", "sample", "masking", "estimate"],
    ["compose", "dynamic"],
    ["schemes", "freivalds"],
    ["interop", "hybrid", "c"],
]
FLOOR_OF = {folder: floor for floor, folders in enumerate(FLOORS) for folder in folders}
HOSTED_ONLY = {"interop", "hybrid", "dynamic", "freivalds", "estimate"}
OWN_HEADER = re.compile(r'^#\s*(?:include|define \w+) ["<]ringfence/(\w+)/', re.MULTILINE)
OTHER_LIBRARY = re.compile(r"^#\s*include <(NTL|fmt|Eigen|gmp|openssl)", re.MULTILINE)
MACHINE_CODE = re.compile(
    r"\b(asm|__asm__)\b\s*(volatile)?\s*\("
    r"|\b_mm\d*_\w+\(|\b__m(128|256|512|mask)|\b__builtin_ia32_"  # x86
    r"|\bv\w+_[supf](8|16|32|64)\(|\b(u?int|float|poly)\d+x\d+(x\d)?_t\b"  # Neon
)
# Beside those with x86 in their path: where it is defined, detected, and asked for AES-NI.
X86_FILES = {
    "core/detail/config.hpp",
    "core/detail/sets.hpp",
    "arch/detail/cpu.hpp",
    "symmetric/aes/keystream.hpp",
}
NOT_CODE = re.compile(
    r"""//[^\n]*|/\*.*?\*/|^[ \t]*#(?:\\\n|[^\n])*|"(?:\\.|[^"\\])*"|(?<!\w)'(?:\\.|[^'\\])*\'""",
    re.DOTALL | re.MULTILINE,
)
OPENS_NAMESPACE = re.compile(r"(?:inline\s+)?namespace\s*([\w:]*)")
# These name something that is declared elsewhere, or nothing.
ONLY_MENTIONS = re.compile(
    r"(template\s*<.*>\s*)?(class|struct)\s+\w+|static_assert\b.*|", re.DOTALL
)


def declarations(text: str) -> Iterator[tuple[list[str], str]]:
    """The start of each declaration at namespace scope, with the namespaces around it."""
    namespaces: list[str] = []
    depth = 0  # of braces within a declaration
    for start, end in re.findall(r"([^{};]*)([{};])", NOT_CODE.sub("", text)):
        start = " ".join(start.split())
        if depth > 0:
            depth += {"{": 1, "}": -1, ";": 0}[end]
        elif end == "}":
            del namespaces[-1:]
        elif end == "{" and (opened := OPENS_NAMESPACE.fullmatch(start)):
            namespaces.append(opened[1])
        else:
            depth = int(end == "{")
            if depth > 0 or not ONLY_MENTIONS.fullmatch(start):
                yield "::".join(namespaces).split("::"), start


def header_violations(name: Path, text: str) -> Iterator[str]:
    """A header directly in a floor's folder is public. Subfolders and .inl files are internal."""
    found = list(declarations(text))
    public = [start for namespaces, start in found if "detail" not in namespaces]
    if name.suffix == ".inl":  # what is in no namespace there lands in that of its includer
        public = [start for where, start in found if "ringfence" in where and "detail" not in where]
    if name.suffix == ".inl" or len(name.parts) > 2:
        if public:
            yield f"is internal, so it may declare only detail names, not: {public[0][:70]}"
    elif found and not public:
        yield "declares only detail names, so it belongs in a subfolder"


def machine_violations(name: Path, text: str, sets: set[str]) -> Iterator[str]:
    """One set's own files are in a subfolder of arch/, or end in its name: sample_avx2.inl."""
    if MACHINE_CODE.search(text):
        own = name.match("arch/*/*") or name.stem.rpartition("_")[2] in sets
        if name.parts[0] not in ("core", "arch") and "kernels" not in name.parts:
            yield "intrinsics and assembly belong in arch/ or kernels/"
        elif name.suffix == ".inl" and not own:
            yield "all sets share this file, so intrinsics and assembly belong in their primitives"
    if "RINGFENCE_X86" in text and "x86" not in str(name) and name.as_posix() not in X86_FILES:
        yield "RINGFENCE_X86 is for x86's own files: use the traits of core/detail/sets.hpp"


def violations(root: Path) -> Iterator[str]:
    graph: dict[str, set[str]] = {}
    sets = {path.stem for path in root.glob("arch/*/*.inl")}
    for path in sorted(p for p in root.rglob("*") if p.is_file()):
        name = path.relative_to(root)
        folder = name.parts[0].removesuffix(".hpp")  # freivalds.hpp counts with its folder
        text = path.read_text(encoding="utf-8")
        used = set(OWN_HEADER.findall(text)) - {folder}
        if folder not in HOSTED_ONLY:
            allowed = {"interop"} if folder == "c" else set()  # its key files run on bare metal
            for other in sorted(used & HOSTED_ONLY - allowed) + OTHER_LIBRARY.findall(text):
                yield f"{name}: must run on bare metal, so it cannot include {other}"
        for fault in (*machine_violations(name, text, sets), *header_violations(name, text)):
            yield f"{name}: {fault}"
        if len(name.parts) == 1:
            continue
        if folder not in FLOOR_OF:
            yield f"{name}: {folder}/ is on no floor"
            continue
        graph.setdefault(folder, set()).update(used)
        for other in sorted(used):
            if FLOOR_OF.get(other, len(FLOORS)) > FLOOR_OF[folder]:
                yield f"{name}: includes {other}/, which is on a higher floor"
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        yield "these folders include each other: " + ", ".join(error.args[1])


def main() -> int:
    default = Path(__file__).resolve().parent.parent / "include" / "ringfence"
    found = list(violations(Path(sys.argv[1]) if len(sys.argv) > 1 else default))
    print("\n".join(found) or "The include floors hold.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
