"""Mixing the kinds of shares, or reading one by accident, does not compile."""

import re
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "package"))
from toolbox import Case, compile_text, main

PRELUDE = """#include <ringfence/schemes/masked_nttru.hpp>
using namespace ringfence::masked;
using Value = std::array<std::uint64_t, 1>;
extern Boolean<Value> b, other;
extern Arithmetic<Value> a;
extern Value plain;
extern Masks masks;
extern NttruSha3::SecretKey key;
extern ringfence::SharedSecret secret;
extern ringfence::SystemRandom source;
"""

# Each mistake, and beside it the nearest thing that must compile.
MISTAKES = {
    "bit_and(b, b, a, masks);": "bit_and(b, b, other, masks);",
    "add(b, a, b, masks);": "add(b, other, b, masks);",
    "to_boolean(b, other, masks);": "to_boolean(b, a, masks);",
    "to_arithmetic(b, a, masks);": "to_arithmetic(a, b, masks);",
    "b = std::move(a);": "b = std::move(other);",
    "b = other;": "b.wipe();",
    "b = plain;": "mask(b, plain, masks);",
    "plain = b;": "(void)unmask(plain, b, masks);",
    "(void)(b == other);": "",
    "(void)b[0];": "",
    "(void)b.shares_;": "",
    "add_public(b, other, masks);": "add_public(b, plain, masks);",
    "(void)key.bytes();": "(void)key.is_set();",
    "(void)ringfence::NttruSha3::decapsulate(secret, {}, key);": "",
    "(void)NttruSha3::decapsulate(secret, {}, key);": "",
    "(void)Nttru::decapsulate(secret, {}, key, source);": "",
}
LINEAR = "linear([](Value&, Value&) {}, masks, b, %s);"


def check(statements):
    """Statement i gets a function of its own, on line i + 1 of the file `cases`."""
    functions = "".join(f"void f{i}() {{ {text} }}\n" for i, text in enumerate(statements))
    limit = "-ferror-limit=0" if "clang" in sys.argv[2] else "-fmax-errors=0"
    source = f'{PRELUDE}#line 1 "cases"\n{functions}'
    return compile_text(source, "-fsyntax-only", limit, "-DRINGFENCE_PORTABLE_ONLY")


class Misuse(Case):
    def test_the_right_calls_compile(self):
        self.succeeded(check([*MISTAKES.values(), LINEAR % "other"]))

    def test_each_mistake_is_an_error(self):
        output = check([*MISTAKES, LINEAR % "a"]).stdout
        lines = {int(line) for line in re.findall(r"^cases:(\d+):\d+: error", output, re.MULTILINE)}
        self.assertEqual([text for i, text in enumerate(MISTAKES, 1) if i not in lines], [])
        self.assertRegex(output, "error: .*Boolean and arithmetic shares do not mix")


main()
