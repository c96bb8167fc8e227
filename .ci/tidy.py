"""Runs clang-tidy on all sources, in CMake's unity batches. Usage: tidy.py HOST_BUILD M4_BUILD

Nearly all of its time would go to the library's templates, the same ones in every batch. So the
library is checked in a few batches that between them use all of it. The others see only its
declarations.
"""

import json
import os
import shlex
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

Job = tuple[Path, list[str]]  # a batch, and its flags

PORTABLE = "-DRINGFENCE_PORTABLE_ONLY"
# The sources whose batches see the whole library, with their extra flags.
WHOLE = {
    "tests/aarch64/known_answers.cpp": ["--target=aarch64-linux-gnu"],  # Neon's kernels
    "tests/arch/agreement.cpp": [],  # vector kernels of every width
    "tests/arch/debug_test.cpp": [],  # the schemes' vector kernels
    "tests/dynamic/product_test.cpp": [],  # run-time rings
    "tests/dynamic/values_test.cpp": [PORTABLE],
    "tests/firmware/self_test.cpp": [],  # the Cortex-M4's kernels
    "tests/fuzz/freivalds_fuzzer.cpp": [PORTABLE],
    "tests/package/freivalds/verifier.cpp": [PORTABLE],  # which must see no other library
    "tests/release/api_hybrid.cpp": [PORTABLE],
    "tests/release/api_key_files.cpp": [],
    "tests/release/api_research.cpp": [],
    "tests/secrecy/operations.cpp": [PORTABLE],  # every scheme
    "tests/secrecy/probe.cpp": [PORTABLE],  # which must come before the library
}
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]
WARNINGS += ["-Wno-c2y-extensions"]  # Catch2 uses __COUNTER__


def output(*command: str) -> str:
    return subprocess.check_output(command, input="", stderr=subprocess.STDOUT, text=True)


def sources(batch: Path) -> set[str]:
    files = [str(batch)]
    if batch.parent.name == "Unity":
        lines = batch.read_text("utf-8").splitlines()
        files = [line.split('"')[1] for line in lines if line.startswith("#include")]
    return {os.path.relpath(file) for file in files}


def batches(build: Path) -> Iterator[Job]:
    """Each batch with its folders and macros, once however many targets build it so."""
    seen = set()
    for entry in json.loads((build / "compile_commands.json").read_text("utf-8")):
        words = shlex.split(entry["command"].replace("-isystem ", "-isystem"))
        flags = [word for word in words if word.startswith(("-I", "-isystem", "-D"))]
        batch = Path(entry["file"])
        key = frozenset(sources(batch)), tuple(f for f in flags if "PROBE_" in f and "=" not in f)
        if key not in seen:
            seen.add(key)
            yield batch, flags


def declarations(build: Path, machine: list[str]) -> list[str]:
    """Precompiles tidy.hpp, and gives the flags that use it."""
    path = str(build / "declarations.pch")
    skip = ["-Xclang", "-skip-function-bodies", "-fpch-instantiate-templates"]
    folders = ["-isystem", str(Path("include").resolve()), "-isystem", "/usr/include/eigen3"]
    subprocess.run(
        ["clang++-22", *machine, *skip, *folders, ".ci/tidy.hpp", "-o", path], check=True
    )
    return [*machine, "-include-pch", path]


def cross_headers() -> list[str]:
    """The cross compiler's libraries, but not its own headers, which only it can read."""
    search = output("arm-none-eabi-g++", "-mcpu=cortex-m4", "-mthumb", "-xc++", "-E", "-v", "-")
    folders = search.split("<...> search starts here:")[1].split("End of search")[0].split()
    own = output("arm-none-eabi-g++", "-print-file-name=include").strip()
    return [f"-isystem{folder}" for folder in folders if not folder.startswith(own)]


def jobs(host_build: Path, m4_build: Path) -> Iterator[Job]:
    tracked = set(output("git", "ls-files", "*.cpp", "*.c").split())
    if missing := WHOLE.keys() - tracked:
        sys.exit(f"tidy.py names files that are gone: {missing}")
    host = ["-std=c++20"]
    host_declared = declarations(host_build, [*host, PORTABLE])
    cross = cross_headers()
    m4_c = ["--target=arm-none-eabi", "-mcpu=cortex-m4", "-mthumb"]
    m4 = [*m4_c, "-std=c++20", "-fno-exceptions", "-nostdinc++", *cross]
    m4_declared = declarations(m4_build, m4)

    def job(batch: Path, flags: list[str], whole: list[str], declared: list[str]) -> Job:
        if batch.suffix == ".c":
            return batch, [*m4_c, "-std=c17", cross[-1], *flags]
        if chosen := sources(batch) & WHOLE.keys():
            return batch, [*whole, *flags, *(flag for name in chosen for flag in WHOLE[name])]
        return batch, [*declared, *flags]

    left = set(tracked)
    for build, whole, declared in (host_build, host, host_declared), (m4_build, m4, m4_declared):
        for batch, flags in batches(build):
            if sources(batch) & tracked:
                left -= sources(batch)
                yield job(batch, flags, whole, declared)
    folders = "include", "tests", "examples/firmware/board", "examples/firmware/c_api"
    flags = [f"-I{Path(folder).resolve()}" for folder in folders]
    for name in left:  # those that a script compiles
        machine = (m4, m4_declared) if "firmware/matrix/" in name else (host, host_declared)
        yield job(Path(name).resolve(), flags, *machine)


def check(job: Job) -> bool:
    batch, flags = job
    command = ["clang-tidy-22", "--quiet", "--config-file=.clang-tidy", str(batch), "--", *flags]
    result = subprocess.run([*command, *WARNINGS], capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout, result.stderr, flush=True)
    return result.returncode == 0


with ThreadPoolExecutor(os.cpu_count()) as pool:
    results = list(pool.map(check, jobs(*map(Path, sys.argv[1:]))))
print(f"{sum(results)} of {len(results)} batches passed clang-tidy.")
sys.exit(0 if results and all(results) else 1)
