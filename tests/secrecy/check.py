"""Checks that one build keeps its secrets. See docs/constant-time.md.

Usage: check.py valgrind PROGRAM | msan PROGRAM | m4 PROGRAM DECAPSULATION_IMAGE
       check.py traced IMAGE TRACER HOST_PROGRAM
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


def scan(program, kind, name, letter):
    found = divisions.unexplained(program, kind)
    leaks = [place for place in found if f"kind == '{letter}'" in place]
    if not leaks:
        sys.exit(f"the deliberate {name} was not noticed")
    if found != leaks:
        sys.exit("\n".join([f"these lines have a {name}:", *sorted({*found} - {*leaks})]))
    return "none takes a secret"


def trace(image, tracer, host_program):
    image = image.with_suffix("")
    for leak in ("branch", "equality", "address", "multiplication", "division"):
        if "depends on a secret" not in run(tracer, image, leak, succeeds=False):
            sys.exit(f"the tracer broke down on the deliberate leak '{leak}'")
    *results, count = run(tracer, image).splitlines()
    expected = run(host_program).splitlines()
    if results != expected:
        sys.exit("\n".join(["these differ from the host's:", *sorted({*results} ^ {*expected})]))
    return f"{count}, the same for other secrets, and {len(results)} results as on the host"


def checks(kind, program, *others):
    if kind == "msan":
        yield "MemorySanitizer", follow_secrets(program)
        return
    yield "divisions", scan(program, divisions.DIVISION, "division", "d")
    if kind == "traced":
        yield "long multiplies", scan(program, divisions.LONG_MULTIPLY, "long multiply", "m")
        yield "trace", trace(program, *others)
        return
    if kind == "m4":
        (image,) = others
        if divisions.addresses(image, "arm-none-eabi-"):
            sys.exit("\n".join(map(str, ["ML-KEM divides:", *divisions.places(image)])))
        yield "ML-KEM decapsulation", "no division at all"
        yield "dead stack", run(QEMU, program)
        return
    for leak in ("stack", "tag"):
        run(program, leak, succeeds=False)
    yield "dead stack", run(program)
    yield "Valgrind", follow_secrets("valgrind", "--quiet", "--error-exitcode=1", program)


for what, result in checks(sys.argv[1], *map(Path, sys.argv[2:])):
    print(f"{what}: {result}", flush=True)
