"""Fuzzes the DER and PEM readers under ASan and UBSan, starting from keys that the tool makes.

Usage: run.py TOOL SECONDS. An input that fails is left in the current folder.
"""

import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
TOOL, SECONDS = sys.argv[1:]
FLAGS = [
    *("-std=c++20", "-O1", "-gline-tables-only", "-DRINGFENCE_PORTABLE_ONLY"),
    *("-fsanitize=fuzzer,address,undefined", "-fno-sanitize-recover=all"),
    f"-I{HERE.parent.parent / 'include'}",
]


def make_corpus(corpus, encoding):
    def tool(name, *words):
        subprocess.run([TOOL, *words, "--format", encoding, "--out", corpus / name], check=True)

    for algorithm in ("ML-KEM-512", "ML-DSA-44"):
        for form in ("seed", "expanded", "both"):
            tool(f"{algorithm}.{form}", "keygen", algorithm, "--form", form)
        tool(f"{algorithm}.pub", "pubkey", "--key", corpus / f"{algorithm}.seed")
    (corpus / "two").write_bytes(b"".join(path.read_bytes() for path in corpus.glob("*.seed")))


def fuzz(encoding):
    with tempfile.TemporaryDirectory() as folder:
        fuzzer, corpus = Path(folder, "fuzzer"), Path(folder, "corpus")
        source = HERE / f"{encoding}_fuzzer.cpp"
        subprocess.run(["clang++-19", *FLAGS, source, "-o", fuzzer], check=True)
        corpus.mkdir()
        make_corpus(corpus, encoding)
        command = [fuzzer, corpus, f"-max_total_time={SECONDS}", "-max_len=16384", "-timeout=20"]
        result = subprocess.run(command, stderr=subprocess.PIPE, errors="replace", check=False)
    print(f"{encoding}:", *result.stderr.splitlines()[-80 if result.returncode else -1 :], sep="\n")
    return result.returncode


with ThreadPoolExecutor() as pool:
    sys.exit(1 if any(list(pool.map(fuzz, ["der", "pem"]))) else 0)
