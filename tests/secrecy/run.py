"""Checks that compiled code keeps its secrets. Usage: run.py [BUILD...], as in: run.py g++:Os m4:O2

With no argument it checks every build. See docs/constant-time.md.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import divisions

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BOARD = ROOT / "examples" / "firmware" / "board"
OUT = ROOT / "build" / "constant-time"
SOURCES = [HERE / "probe.cpp", HERE / "operations.cpp"]

# The first call through a lazily bound symbol would save every register on the stack.
HOST = ["-gdwarf-4", "-Wl,-z,now"]
M4 = ["-mcpu=cortex-m4", "-mthumb", "-mfloat-abi=hard", "-ffunction-sections", "-I", BOARD]
COMPILERS = {
    "g++": ["g++", *HOST],
    "clang": ["clang++-19", "-fuse-ld=lld-19", *HOST],
    "msan": [
        *("clang++-19", "-fuse-ld=lld-19", "-DWITH_MSAN"),
        *("-fsanitize=memory", "-fno-sanitize-memory-param-retval"),
    ],
    "m4": [
        *("arm-none-eabi-g++", *M4, "-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics"),
        *("-fno-use-cxa-atexit", "-Wno-psabi", "-nostartfiles", "--specs=nano.specs"),
        *("-Wl,--gc-sections", "-L", BOARD, "-Tstm32f405.ld", OUT / "board.o"),
    ],
}
LEVELS = {f"O{level}": [f"-O{level}"] for level in "0123s"} | {"LTO": ["-O2", "-flto"]}
BUILDS = [
    f"{compiler}:{level}"
    for compiler in COMPILERS
    for level in LEVELS
    if f"{compiler}:{level}" not in ("msan:O0", "m4:LTO")
]


class FailedCheckError(Exception):
    pass


def run(*command, succeeds=True):
    result = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace", check=False
    )
    if succeeds and result.returncode != 0:
        raise FailedCheckError(result.stdout[:6000] or f"{command[0]} gave {result.returncode}")
    if not succeeds and result.returncode == 0:
        raise FailedCheckError(f"the deliberate leak '{command[-1]}' was not noticed")
    return result.stdout.strip()


def build(compiler, level, name, *sources):
    program = OUT / f"{name}-{compiler}-{level}{'.elf' if compiler == 'm4' else ''}"
    common = ["-std=c++20", "-I", ROOT / "include", "-g1", *LEVELS[level]]
    run(*COMPILERS[compiler], *common, *sources, "-o", program)
    return program


def follow_secrets(*command):
    for leak in ("branch", "address"):
        run(*command, leak, succeeds=False)
    return run(*command)


def check_divisions(program):
    found = divisions.unexplained(program)
    leaks = [place for place in found if "kind == 'd'" in place]
    if not leaks:
        raise FailedCheckError("the deliberate division was not noticed")
    if found != leaks:
        raise FailedCheckError("\n".join(["these lines divide:", *sorted({*found} - {*leaks})]))
    return "none divides a secret"


def checks(compiler, level):
    program = build(compiler, level, "operations", *SOURCES)
    if compiler == "msan":
        yield "MemorySanitizer", follow_secrets(program)
        return
    yield "divisions", check_divisions(program)
    if compiler == "m4":
        image = build(compiler, level, "decapsulation", HERE / "decapsulation.cpp")
        if divisions.addresses(image, "arm-none-eabi-"):
            raise FailedCheckError(
                "\n".join(map(str, ["ML-KEM divides:", *divisions.places(image)]))
            )
        yield "ML-KEM decapsulation", "no division at all"
        yield "dead stack", run(ROOT / "cmake" / "qemu", program)
        return
    run(program, "stack", succeeds=False)
    yield "dead stack", run(program)
    yield "Valgrind", follow_secrets("valgrind", "--quiet", "--error-exitcode=1", program)


def check(name):
    lines, passed = [name], True
    try:
        lines.extend(f"  {what}: {result}" for what, result in checks(*name.split(":")))
    except FailedCheckError as error:
        lines.append(f"  FAILED: {error}")
        passed = False
    print("\n".join(lines), flush=True)
    return passed


def main(names):
    if unknown := [name for name in names if name not in BUILDS]:
        sys.exit(f"There is no build {unknown[0]}. There are: {' '.join(BUILDS)}")
    OUT.mkdir(parents=True, exist_ok=True)
    run("arm-none-eabi-gcc", *M4, "-O2", "-c", BOARD / "board.c", "-o", OUT / "board.o")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(check, names))
    print(f"{sum(results)} of {len(results)} builds passed.")
    sys.exit(0 if all(results) else 1)


main(sys.argv[1:] or BUILDS)
