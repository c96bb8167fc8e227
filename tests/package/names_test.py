"""Every public name is in the reference, and a program of tests/release uses it. It needs clang."""

import re

from toolbox import ROOT, Case, main, run

INCLUDE = ROOT / "include"
# These templates are named through their schemes.
UNUSED = {"BasicKem", "BasicPublicKey", "BasicSecretKey", "KeyBase", "MaskedKey", "PreparedKey"}
UNUSED |= {"MaskedKem", "UnstructuredPublicKey", "UnstructuredScheme", "UnstructuredSecretKey"}
# Clang lists the parameters of aliases and concepts as members of their namespace.
PARAMETERS = {
    "Backend",
    "Beta",
    "Columns",
    "Count",
    "Key",
    "Layers",
    "Levels",
    "Memory",
    "Name",
    "Pke",
    "Ring",
    "Root",
    "Rows",
}
PARAMETERS |= {"bytes", "ciphertext", "message", "pk", "random", "sk", "source", "stream"}


def public_names():
    headers = [*INCLUDE.glob("*/*.hpp"), *INCLUDE.glob("*/interop/*.hpp")]
    source = "".join(f'#include "{h}"\n' for h in [*headers, "ringfence/estimate/estimate.hpp"])
    flags = ["-std=c++20", f"-I{INCLUDE}", "-I/usr/include/eigen3", "-DRINGFENCE_PORTABLE_ONLY"]
    listed = run(
        "clang++-19", *flags, "-fsyntax-only", "-Xclang", "-ast-list", "-xc++", "-", input=source
    )
    spaces = "backend|checked|der|dynamic|estimate|hardened|masked|memory|moduli|pem|sample|suite"
    spaces += "|hpke"
    names = set(re.findall(rf"^ringfence::(?:(?:{spaces})::)*(\w+)$", listed.stdout, re.MULTILINE))
    return {name for name in names if len(name) > 1} - PARAMETERS - {"detail"}


class Names(Case):
    def test_each_is_documented_and_used(self):
        names = public_names()
        self.assertLessEqual({"Zq", "first_failure", "Gpv", "refresh", "never", "Status"}, names)
        self.assertIn("RnsRing", names)
        reference = (ROOT / "docs" / "reference.md").read_text("utf-8")
        programs = "".join(
            p.read_text("utf-8") for p in (ROOT / "tests" / "release").glob("api*.cpp")
        )
        quoted = " ".join(re.findall(r"`[^`]*`", reference))
        self.assertEqual(names - set(re.findall(r"\w+", quoted)), set(), "not in the reference")
        self.assertEqual(names - set(re.findall(r"\w+", programs)), UNUSED, "not used")


main()
