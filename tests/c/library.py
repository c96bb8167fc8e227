"""The shared C library through ctypes, with the types and constants that its header declares."""

import ctypes
import re
import sys
from pathlib import Path

HEADER = (Path(__file__).parents[2] / "include/ringfence/ringfence.h").read_text("utf-8")
LIBRARY = ctypes.CDLL(sys.argv[1])
Random = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)
SCALARS = {"size_t": ctypes.c_size_t, "uint64_t": ctypes.c_uint64, "uint32_t": ctypes.c_uint32}
SCALARS |= {"int": ctypes.c_int, "void": None, "const char*": ctypes.c_char_p}

CONSTANTS = {"OK": 0x5AC3A53C} | {
    name: int(value, 0)
    for name, value in re.findall(r"#define RINGFENCE_(\w+) (?:UINT32_C\()?(\w+)", HEADER)
}
STATUSES = {value: name for name, value in CONSTANTS.items() if value >> 16}
DECLARED = {
    name: (result, [p.strip().rpartition(" ")[0] for p in parameters.split(",") if p != "void"])
    for result, name, parameters in re.findall(
        r"^(uint32_t|void|const char\*) (ringfence_\w+)\((.*?)\);", HEADER, re.MULTILINE | re.DOTALL
    )
}


def function(name):
    result, parameters = DECLARED[name]
    found = getattr(LIBRARY, name)
    found.restype = SCALARS[result]
    found.argtypes = [SCALARS.get(parameter, ctypes.c_void_p) for parameter in parameters]
    return found


def room(size):
    """A buffer that is not zero, so that wiping shows."""
    return ctypes.create_string_buffer(b"\x55" * size, size)


def source(data, healthy=True):
    """A random function that hands out `data`, and its state."""
    left = bytearray(data)

    def fill(_state, out, size):
        ctypes.memmove(out, bytes(left[:size]).ljust(size, b"\1"), size)
        del left[:size]
        return healthy

    return Random(fill), None


SYSTEM = None, None


class Set:
    """`set.call(...)` gives the name of a status. Bytes are passed with their size."""

    def __init__(self, name):
        self.name = name
        self.signs = "DSA" in name
        macro = name.replace("-", "_")
        self.prefix = f"ringfence_{macro.lower()}_"
        self.pk_size = CONSTANTS[f"{macro}_PUBLIC_KEY_SIZE"]
        self.sk_size = CONSTANTS[f"{macro}_SECRET_KEY_SIZE"]
        self.size = CONSTANTS[f"{macro}_{'SIGNATURE' if self.signs else 'CIPHERTEXT'}_SIZE"]
        self.seed_size = CONSTANTS[f"{macro[:6]}_SEED_SIZE"]

    def __getattr__(self, call):
        def made(*arguments):
            flat = []
            for each in arguments:
                pair = (each, len(each)) if isinstance(each, bytes) else each
                flat += pair if isinstance(pair, tuple) else [each]
            return STATUSES.get(function(self.prefix + call)(*flat))

        return made

    def keys(self, seed=b"\7"):
        pk, sk = room(self.pk_size), room(self.sk_size)
        assert self.from_seed(pk, sk, seed.ljust(self.seed_size, b"\7")) == "OK"
        return pk.raw, sk.raw


NAMES = "ML-KEM-512", "ML-KEM-768", "ML-KEM-1024", "ML-DSA-44", "ML-DSA-65", "ML-DSA-87"
SETS = {s.name: s for s in map(Set, NAMES) if hasattr(LIBRARY, s.prefix + "generate")}
