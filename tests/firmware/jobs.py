"""Has records.cpp work through test vectors. Usage: jobs.py [--all|--few] COMMAND...

NIST's records come from the folder RINGFENCE_VECTORS: every tenth, or all of them.
Masked ML-KEM gets all of its own, and so does NTTRU.
Unoptimised code is slow, so --few has it sign only a dozen times, and take a quarter of those.
"""

import os
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

COMMAND = [word for word in sys.argv[1:] if word not in ("--all", "--few")]
SETS = ["ML-KEM-512", "ML-KEM-768", "ML-KEM-1024", "ML-DSA-44", "ML-DSA-65", "ML-DSA-87"]
NTTRU = ["nttru", "nttru checked", "nttru-sha3", "nttru-sha3 checked"]
NTTRU += ["nttru masked", "nttru-sha3 masked", "nttru-sha3 masked and checked"]
SETS += [*NTTRU, "ML-KEM-768 hardened", "ML-DSA-65 hardened"]
MASKED = [f"{name} masked" for name in SETS[:3]] + ["ML-KEM-768 masked and checked"]
SETS += MASKED
OWN_STEP = 4 if "--few" in sys.argv else 1


def records(name, step=10):
    text = Path(os.environ["RINGFENCE_VECTORS"], f"{name}.txt").read_text()
    for block in text.split("\n\n")[1 :: 1 if "--all" in sys.argv else step]:
        if block.strip():
            record = dict(line.split(" = ") for line in block.splitlines())
            yield record
            if (hardened := f"{record.get('set')} hardened") in SETS:
                yield record | {"set": hardened}


def job(record, command, inputs, outputs):
    def value(name):
        return name if isinstance(name, bytes) else bytes.fromhex(record[name].strip("-"))

    fields = [
        bytes([SETS.index(record["set"]), ord(command)]),
        *map(value, inputs),
        bytes([record.get("result") != "fail"]) + b"".join(map(value, outputs)),
    ]
    return b"".join(struct.pack("<H", len(field)) + field for field in fields)


def message(record):
    if record["mode"] == "pure":
        return b"\0", "msg", "ctx"
    if record["mode"] == "prehash":
        return bytes.fromhex(record["oid"])[-1:], "digest", "ctx"
    return b"\xff", "mu", b""


def jobs():
    for r in records("ml-kem-keygen"):
        yield job(r, "g", [bytes.fromhex(r["d"] + r["z"])], ["ek", "dk"])
    for r in records("ml-kem-encaps"):
        yield job(r, "e", ["ek", "m"], ["c", "k"])
    for r in records("ml-kem-decaps"):
        yield job(r, "d", ["dk", "c"], ["k"])
    for r in records("ml-kem-decaps", OWN_STEP):
        for name in MASKED:
            if name.split()[0] == r["set"]:
                yield job(r | {"set": name}, "d", ["dk", "c"], ["k"])
    for r in records("ml-kem-keycheck"):
        yield job(r, "p" if r["check"] == "ek" else "k", ["key"], [])
    for r in records("ml-dsa-keygen"):
        yield job(r, "g", ["seed"], ["pk", "sk"])
    for r in records("ml-dsa-sign", 37 if "--few" in sys.argv else 10):
        yield job(r, "s", ["sk", "rnd", *message(r)], ["sig"])
    for r in records("ml-dsa-verify"):
        yield job(r, "v", ["pk", "sig", *message(r)], [])
    for name in NTTRU:
        for r in records(name.split()[0], OWN_STEP):
            r |= {"set": name, "result": "pass" if r["kind"] == "accept" else "fail"}
            yield job(r, "d", ["sk", "ct"], ["ss"])
            if r["kind"] == "accept" and "masked" not in name:
                yield job(r, "g", ["keygen_coins"], ["pk", "sk"])
                yield job(r, "e", ["pk", "encaps_coins"], ["ct", "ss"])


if not os.environ.get("RINGFENCE_VECTORS"):
    print("SKIPPED: RINGFENCE_VECTORS is not set")
    sys.exit()
with tempfile.TemporaryDirectory() as folder:
    work = list(jobs())
    # The last job expects a wrong key, so the count shows both that all pass and that one can fail.
    wrong = work[0][:-1] + bytes([work[0][-1] ^ 1])
    Path(folder, "jobs.bin").write_bytes(b"".join([*work, wrong]))
    passed = subprocess.check_output(COMMAND, cwd=folder, stderr=subprocess.STDOUT, timeout=1200)
print(f"{int(passed)} of {len(work)} records passed.")
sys.exit(int(passed) != len(work))
