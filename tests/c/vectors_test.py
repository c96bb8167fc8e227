"""NIST's vectors through the C library. Usage: vectors_test.py LIBRARY STEP [FOLDER]

It takes one record in every STEP.
"""

import re
import sys
import unittest
from pathlib import Path

from library import CONSTANTS, SETS, room, source

if len(sys.argv) < 4:
    print("SKIPPED: RINGFENCE_VECTORS names no folder")
    sys.exit()


class Record(dict):
    def __getattr__(self, name):
        return bytes.fromhex(self[name].strip("-"))

    def message(self):
        """The end of the name of the call that takes this record, and its arguments."""
        if self["mode"] == "prehash":
            name = self["hash"].replace("SHA2", "SHA").replace("SHAKE", "SHAKE_")
            return "_digest", [CONSTANTS[re.sub("[-/]", "_", name)], self.digest, self.ctx]
        return ("", [self.msg, self.ctx]) if self["mode"] == "pure" else ("_mu", [self.mu])


class Vectors(unittest.TestCase):
    def records(self, name):
        lines = Path(sys.argv[3], f"{name}.txt").read_text("utf-8").splitlines()
        blocks = "\n".join(line for line in lines if not line.startswith("#")).split("\n\n")
        found = [Record(line.split(" = ", 1) for line in b.split("\n") if line) for b in blocks]
        chosen = [(SETS[r["set"]], r) for r in found if r][:: int(sys.argv[2])]
        self.assertEqual(len({s.name for s, _ in chosen}), 3)
        return chosen

    def gives(self, call, inputs, *wanted):
        outputs = [room(len(each)) for each in wanted]
        self.assertEqual((call(*outputs, *inputs), *(o.raw for o in outputs)), ("OK", *wanted))

    def test_ml_kem(self):
        for s, r in self.records("ml-kem-keygen"):
            self.gives(s.generate, [source(r.d + r.z)], r.ek, r.dk)
        for s, r in self.records("ml-kem-encaps"):
            self.gives(s.encapsulate, [r.ek, source(r.m)], r.c, r.k)
        for s, r in self.records("ml-kem-decaps"):
            self.gives(s.decapsulate, [r.c, r.dk], r.k)
        for s, r in self.records("ml-kem-keycheck"):
            if r["check"] == "ek":
                status = s.encapsulate(room(s.size), room(32), r.key, source(b""))
            else:
                status = s.decapsulate(room(32), bytes(s.size), r.key)
            self.assertEqual(status == "OK", r["result"] == "pass")

    def test_ml_dsa(self):
        for s, r in self.records("ml-dsa-keygen"):
            self.gives(s.from_seed, [r.seed], r.pk, r.sk)
        for s, r in self.records("ml-dsa-sign"):
            form, message = r.message()
            self.gives(getattr(s, f"sign{form}"), [*message, r.sk, source(r.rnd)], r.sig)
        for s, r in self.records("ml-dsa-verify"):
            form, message = r.message()
            status = getattr(s, f"verify{form}")(r.sig, *message, r.pk)
            self.assertEqual(status == "OK", r["result"] == "pass")


unittest.main(argv=sys.argv[:1])
