"""Runs every fuzzer here under ASan and UBSan. Usage: run.py SECONDS [FUZZER...]

An input that fails is left in build/fuzz, where the fuzzer takes it as its argument.
"""

import base64
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
STORED = ROOT / "tests" / "release" / "stored"
OUT = ROOT / "build" / "fuzz"
FLAGS = [
    *("-std=c++20", "-O1", "-gline-tables-only", f"-I{ROOT / 'include'}"),
    *("-fsanitize=fuzzer,address,undefined", "-fno-sanitize-recover=all"),
]


def der_seeds():
    for name in ("ML-KEM-512", "ML-DSA-44"):
        yield from (path.read_bytes() for path in STORED.glob(f"{name}.*.der"))
        yield base64.b64decode((STORED / f"{name}.pem").read_bytes().split(b"-----")[2])


def pem_seeds():
    blocks = [
        b"-----BEGIN %s KEY-----\n%s-----END %s KEY-----\n" % (kind, base64.encodebytes(der), kind)
        for der in der_seeds()
        for kind in (b"PUBLIC", b"PRIVATE")
    ]
    return [*blocks, b"".join(blocks[:4])]


def edits():
    """For each target of differential.hpp: no change, a changed bit, and all ones."""
    return (
        bytes([i, *edit]) for i in range(64) for edit in ([2, 0, 0], [2, 9, 0, 1], [1, 0, 0, 255])
    )


NO_CMP = "-fno-sanitize-coverage=trace-cmp"  # which slows arithmetic, and cannot guess a hash
# Each fuzzer's first inputs, its longest input, and its flags.
FUZZERS = {
    "schemes": (edits, 256, [NO_CMP]),
    "freivalds": (edits, 256, ["-I/usr/include/eigen3", "-lntl", "-lgmp", NO_CMP]),
    "der": (der_seeds, 16384, ["-DRINGFENCE_PORTABLE_ONLY"]),
    "pem": (pem_seeds, 16384, ["-DRINGFENCE_PORTABLE_ONLY"]),
}


def fuzz(name):
    seeds, longest, flags = FUZZERS[name]
    fuzzer, corpus = OUT / name, OUT / f"{name}-corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds()):
        (corpus / str(number)).write_bytes(seed)
    source = HERE / f"{name}_fuzzer.cpp"
    subprocess.run(["clang++-19", *FLAGS, source, *flags, "-o", fuzzer], check=True)
    command = [fuzzer, corpus, f"-max_total_time={SECONDS}", f"-max_len={longest}", "-timeout=60"]
    result = subprocess.run(command, stderr=subprocess.PIPE, errors="replace", check=False, cwd=OUT)
    lines = result.stderr.splitlines()[-80 if result.returncode else -1 :]
    print(f"{name}:", "\n".join(lines), flush=True)
    return result.returncode


SECONDS, *names = sys.argv[1:]
if not SECONDS.isdecimal() or int(SECONDS) == 0:
    sys.exit(f"'{SECONDS}' is not a number of seconds.")
with ThreadPoolExecutor(os.cpu_count()) as pool:
    sys.exit(1 if any(list(pool.map(fuzz, names or FUZZERS))) else 0)
