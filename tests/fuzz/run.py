"""Runs every fuzzer of a build. Usage: run.py BUILD_FOLDER SECONDS

An input that fails is left in that folder, where the fuzzer takes it as its argument.
"""

import base64
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

STORED = Path(__file__).resolve().parents[1] / "release" / "stored"
OUT, SECONDS = Path(sys.argv[1]).resolve(), sys.argv[2]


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
    der = base64.encodebytes((STORED / "ML-DSA-44.certificate.der").read_bytes())
    certificates = [
        b"-----BEGIN %s-----\n%s-----END %s-----\n" % (label, der, label)
        for label in (b"CERTIFICATE", b"TRUSTED CERTIFICATE")
    ]
    return [*blocks, b"".join(blocks[:4]), *certificates, b"".join(certificates)]


def edits():
    """For each target of differential.hpp: no change, a changed bit, and all ones."""
    return (
        bytes([i, *edit]) for i in range(64) for edit in ([2, 0, 0], [2, 9, 0, 1], [1, 0, 0, 255])
    )


# Each fuzzer's first inputs, and its longest input.
FUZZERS = {
    "schemes": (edits, 256),
    "freivalds": (edits, 256),
    "der": (der_seeds, 16384),
    "pem": (pem_seeds, 16384),
}


def fuzz(name):
    seeds, longest = FUZZERS[name]
    fuzzer, corpus = OUT / f"{name}_fuzzer", OUT / f"{name}-corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds()):
        (corpus / str(number)).write_bytes(seed)
    command = [fuzzer, corpus, f"-max_total_time={SECONDS}", f"-max_len={longest}", "-timeout=60"]
    result = subprocess.run(command, stderr=subprocess.PIPE, errors="replace", check=False, cwd=OUT)
    lines = result.stderr.splitlines()[-80 if result.returncode else -1 :]
    print(f"{name}:", "\n".join(lines), flush=True)
    return result.returncode


with ThreadPoolExecutor(os.cpu_count()) as pool:
    sys.exit(1 if any(list(pool.map(fuzz, FUZZERS))) else 0)
