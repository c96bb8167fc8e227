"""Runs clang-tidy on the files named on standard input. Usage: tidy.py COMPILER_FLAG...

Most of its time goes to the headers, so files are checked several at once. Each keeps its names to
itself in a namespace, unless it adds to a shared one.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# What a file cannot do inside a namespace, or with its headers moved before it.
NEEDS_TOP_LEVEL = re.compile(r'^(#\s*(if|define \w+$|define RINGFENCE)|extern "C")', re.MULTILINE)
# Files that replace an operator, or define what a neighbour does.
ALONE = re.compile(r"\.c$|fuzzer|memory_test|_keys|thesis|stored_freivalds")


def batches(files: list[Path]) -> list[list[Path]]:
    groups: dict[tuple[str, ...], list[Path]] = defaultdict(list)
    for file in files:
        text = file.read_text("utf-8")
        shared = re.search(r"^namespace (\w+) \{", text, re.MULTILINE)
        if ALONE.search(file.name) or NEEDS_TOP_LEVEL.search(text):
            groups[(str(file),)].append(file)
        elif shared:
            groups[(str(file.parent), shared[1])].append(file)
        else:
            groups[(file.parts[0], str("TEST" in text))].append(file)
    parts = [group[i : i + 12] for group in groups.values() for i in range(0, len(group), 12)]
    return sorted(parts, key=len, reverse=True)


def joined(files: list[Path]) -> str:
    headers = []
    bodies = ['#pragma clang diagnostic ignored "-Wreturn-type"']  # of main() in a namespace
    for number, file in enumerate(files):
        text = file.read_text("utf-8")
        for line in re.findall(r"^#include \S+", text, re.MULTILINE):
            beside = file.parent / line.split()[1].strip('"')
            headers.append(f'#include "{beside.resolve()}"' if beside.is_file() else line)
        body = f'#include "{file.resolve()}"'
        shared = re.search(r"^namespace \w+ \{", text, re.MULTILINE)
        bodies.append(body if shared else f"namespace file_{number} {{\n{body}\n}}")
    return "\n".join([*headers, *bodies, ""])


def check(files: list[Path]) -> bool:
    with tempfile.NamedTemporaryFile("w", suffix=".cpp", dir="build") as batch:
        batch.write(joined(files))
        batch.flush()
        source = batch.name if len(files) > 1 else str(files[0])
        command = ["clang-tidy-19", "--quiet", source, "--", *sys.argv[1:]]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout, result.stderr, flush=True)
    return result.returncode == 0


with ThreadPoolExecutor(os.cpu_count()) as pool:
    results = list(pool.map(check, batches([Path(name) for name in sys.stdin.read().split()])))
sys.exit(0 if results and all(results) else 1)
