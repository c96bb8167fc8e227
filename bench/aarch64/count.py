"""Counts the instructions that AArch64 programs execute between the marks of marks.hpp.

QEMU logs each block of instructions when it translates it, and again whenever it runs it.
"""

import argparse
import re
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

# Without SVE, both run the same memcpy and memset of the C library.
CPUS = {"without SHA-3": "cortex-a72", "with SHA-3": "max,sve=off"}

Profile = Counter[str]  # instructions by function


def marked_profiles(log: Iterable[str]) -> Iterator[Profile]:
    lengths: dict[str, int] = {}  # of blocks, by where QEMU keeps their translation
    translated = 0
    profile: Profile = Counter()
    for line in log:
        if line.startswith("0x"):
            translated += 1
        elif line.startswith("Trace"):
            _, _, block, _, *symbol = line.split()
            if translated:
                lengths[block], translated = translated, 0
            if symbol == ["count_start"]:
                profile = Counter()
            elif symbol == ["count_stop"]:
                yield profile.copy()
            else:
                profile[symbol[0] if symbol else "?"] += lengths[block]


def run(program: Path, cpu: str) -> Iterator[tuple[str, Profile]]:
    """Each label that the program prints, with what it executed for it."""
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "log"
        command = ["qemu-aarch64", "-cpu", cpu, "-d", "in_asm,exec,nochain", "-D", log, program]
        labels = subprocess.check_output([str(word) for word in command], text=True).splitlines()
        with log.open(encoding="utf-8") as lines:
            yield from zip(labels, marked_profiles(lines), strict=True)


def print_profile(title: str, calls: list[Profile]) -> None:
    functions = sum(calls, Counter[str]()).most_common(24)
    symbols = "\n".join(symbol for symbol, _ in functions)
    names = subprocess.check_output(["c++filt", "-p"], input=symbols, text=True).splitlines()
    print(f"\n{title}")
    for name, (_, count) in zip(names, functions, strict=True):
        print(f"{count // len(calls):9,}  {re.sub(r'ringfence::(detail::)?', '', name)[:110]}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="cmake/run arm-count", description=__doc__)
    parser.add_argument("--profile", metavar="REGEX", help="list the functions of these cells")
    parser.add_argument("programs", nargs="+", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()

    for program in arguments.programs:
        table: dict[str, dict[str, list[Profile]]] = defaultdict(lambda: defaultdict(list))
        for kind, cpu in CPUS.items():
            for label, profile in run(program, cpu):
                row, column = label.split("|")
                table[row][f"{column}, {kind}"].append(profile)
        columns = list(next(iter(table.values())))
        print(f"\n| Executed instructions | {' | '.join(columns)} |")
        print("|---" * (len(columns) + 1) + "|")
        for row, cells in table.items():
            means = (sum(p.total() for p in cells[c]) // len(cells[c]) for c in columns)
            print(f"| {row} | {' | '.join(f'{mean:,}' for mean in means)} |")
        for row, cells in table.items():
            for column, calls in cells.items():
                if arguments.profile and re.search(arguments.profile, f"{row}, {column}"):
                    print_profile(f"{row}, {column}", calls)


if __name__ == "__main__":
    main()
