"""Checks that one build keeps its secrets. See docs/constant-time.md.

Usage: check.py valgrind PROGRAM | msan PROGRAM | m4 PROGRAM DECAPSULATION_IMAGE
"""

import subprocess
import sys
from pathlib import Path

import divisions

QEMU = Path(__file__).resolve().parents[2] / "cmake" / "qemu"


def run(*command, succeeds=True):
    result = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace", check=False
    )
    if succeeds and result.returncode != 0:
        sys.exit(result.stdout[:6000] or f"{command[0]} gave {result.returncode}")
    if not succeeds and result.returncode == 0:
        sys.exit(f"the deliberate leak '{command[-1]}' was not noticed")
    return result.stdout.strip()


def follow_secrets(*command):
    for leak in ("branch", "address"):
        run(*command, leak, succeeds=False)
    return run(*command)


def check_divisions(program):
    found = divisions.unexplained(program)
    leaks = [place for place in found if "kind == 'd'" in place]
    if not leaks:
        sys.exit("the deliberate division was not noticed")
    if found != leaks:
        sys.exit("\n".join(["these lines divide:", *sorted({*found} - {*leaks})]))
    return "none divides a secret"


def checks(kind, program, image=None):
    if kind == "msan":
        yield "MemorySanitizer", follow_secrets(program)
        return
    yield "divisions", check_divisions(program)
    if kind == "m4":
        if divisions.addresses(image, "arm-none-eabi-"):
            sys.exit("\n".join(map(str, ["ML-KEM divides:", *divisions.places(image)])))
        yield "ML-KEM decapsulation", "no division at all"
        yield "dead stack", run(QEMU, program)
        return
    run(program, "stack", succeeds=False)
    yield "dead stack", run(program)
    yield "Valgrind", follow_secrets("valgrind", "--quiet", "--error-exitcode=1", program)


for what, result in checks(sys.argv[1], *map(Path, sys.argv[2:])):
    print(f"{what}: {result}", flush=True)
