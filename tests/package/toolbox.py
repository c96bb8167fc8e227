"""What the tests of the package share. Each is run as: SCRIPT ROOT COMPILER CMAKE."""

import os
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT, COMPILER, CMAKE = Path(sys.argv[1]), sys.argv[2], sys.argv[3]
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]
PORTABLE = "-DRINGFENCE_PORTABLE_ONLY"  # which halves the time to compile
SCRATCH = tempfile.TemporaryDirectory()


def run(*command, **options):
    return subprocess.run(
        [str(part) for part in command],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
        **options,
    )


def compile_text(source, *flags):
    include = ROOT / "include"
    return run(COMPILER, "-std=c++20", "-I", include, "-x", "c++", "-", *flags, input=source)


def precompile(header, *flags):
    """The flags with which the compiler starts from that header, which is parsed here once."""
    stub = Path(SCRATCH.name, header.replace("/", "_"))
    stub.write_text(f"#include <{header}>\n")
    command = [COMPILER, "-std=c++20", "-I", ROOT / "include", *flags, "-x", "c++-header", stub]
    subprocess.run([*command, "-o", f"{stub}.gch"], check=True)
    return [*flags, "-Winvalid-pch", "-include", stub]


def in_parallel(function, items):
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(zip(items, pool.map(function, items), strict=True))


class Case(unittest.TestCase):
    def succeeded(self, result):
        self.assertEqual(result.returncode, 0, result.stdout)
        return result.stdout


def main():
    unittest.main(argv=sys.argv[:1])
