"""Each header compiles alone, with a bare -I and no warning."""

from toolbox import ROOT, WARNINGS, Case, compile_text, in_parallel, main


class Headers(Case):
    def test_each_alone(self):
        include = ROOT / "include"
        headers = sorted(path.relative_to(include) for path in include.rglob("*.hpp"))
        self.assertGreater(len(headers), 40)
        for header, result in in_parallel(
            lambda name: compile_text(f"#include <{name}>\n", "-fsyntax-only", *WARNINGS), headers
        ):
            with self.subTest(header):
                self.succeeded(result)

    def test_intrinsics_can_be_left_out(self):
        source = "#include <ringfence/ringfence.hpp>\n"
        self.assertNotIn(
            "immintrin", self.succeeded(compile_text(source, "-M", "-DRINGFENCE_PORTABLE_ONLY"))
        )


main()
