"""Links a file built with -mavx2 and one built without, and runs the second on a CPU with no AVX.

Usage: SCRIPT COMPILER EMULATOR...
"""

import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
COMPILER, *EMULATOR = sys.argv[1:]
COMPILE = [COMPILER, "-std=c++20", "-I", HERE.parent.parent / "include", "-c"]


def build(name, *flags):
    subprocess.run([*COMPILE, *flags, HERE / "mixed_flags.cpp", "-o", name], check=True, cwd=folder)
    return name


def runs(flags, *objects):
    subprocess.run([COMPILER, *flags, "-static", *objects], check=True, cwd=folder)
    return subprocess.run([*EMULATOR, "./a.out"], check=False, cwd=folder).returncode == 0


with tempfile.TemporaryDirectory() as folder:
    for flags in (["-O2", "-flto=auto"], ["-O0"]):
        wide, plain = build("wide.o", *flags, "-mavx2", "-DWIDE"), build("plain.o", *flags)
        assert runs(flags, wide, plain), flags
        assert runs(flags, plain, wide), flags
    # The control: with the same symbols in both files, the linker keeps the copies that need AVX.
    alike = build(
        "alike.o", "-O2", "-mavx2", "-DWIDE", "-U__AVX__", "-U__AVX2__", "-DRINGFENCE_PORTABLE_ONLY"
    )
    assert not runs([], alike, plain)
