"""An instruction set that omits a trait, or states one that cannot work, does not compile."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "package"))
from toolbox import Case, compile_text, in_parallel, main, precompile

TRAITS = {
    "name": '"New"',
    "compiled": "true",
    "vector_bytes": "16UL",
    "registers": "32UL",
    "keccak_lanes": "2UL",
    "table_slack": "0UL",
    "frame_bytes": "2048UL",
    "has_ifma": "false",
    "shuffle_bytes": "16UL",
    "has_min_64": "false",
}
FLAGS = precompile("ringfence/core/detail/sets.hpp")


def first_error(changes, base=""):
    members = [f"static constexpr auto {k} = {v};" for k, v in (TRAITS | changes).items() if v]
    source = f"""using namespace ringfence::detail;
        struct New {base} {{ {" ".join(members)} }};
        SetList<portable::Isa, New> sets;"""
    output = compile_text(source, "-fsyntax-only", *FLAGS).stdout
    return next((line for line in output.splitlines() if "error: " in line), "")


class Traits(Case):
    def test_all_stated(self):
        self.assertEqual(first_error({}), "")

    def test_each_omitted(self):
        for trait, error in in_parallel(lambda name: first_error({name: None}), TRAITS):
            self.assertRegex(error, f"must state .*{trait}")

    def test_none_is_inherited_from_the_portable_set(self):
        self.assertIn("its own traits", first_error({"frame_bytes": None}, ": portable::Isa"))

    def test_values_that_cannot_work(self):
        self.assertIn("16, 32 or 64 bytes", first_error({"vector_bytes": "8UL"}))
        self.assertIn("16 or more vectors", first_error({"registers": "8UL"}))
        self.assertIn("keccak_lanes must be", first_error({"keccak_lanes": "4UL"}))
        self.assertIn("shuffle_bytes must be", first_error({"shuffle_bytes": "8UL"}))


main()
