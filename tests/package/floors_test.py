"""The include floors hold, and their check can fail."""

import sys
import tempfile
from pathlib import Path

from toolbox import ROOT, Case, main, run

CHECK = (sys.executable, "-B", ROOT / "cmake" / "check_floors.py")


def check(files):
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text)
        return run(*CHECK, folder)


class Floors(Case):
    def test_the_library(self):
        self.succeeded(run(*CHECK))

    def test_a_sets_own_files(self):
        files = {
            "arch/arm/neon.inl": "x = vaddq_s16(a, b);",
            "ntt/kernels/a_neon.inl": "int16x8_t x;",
            "symmetric/kernels/x86.hpp": "#if RINGFENCE_X86",
        }
        self.succeeded(check(files))

    def test_public_and_internal_headers(self):
        internal = """// namespace ringfence { int in_a_comment; }
            #define OPEN \\
              namespace ringfence { int in_a_macro;
            namespace ringfence {
            template <class T> class DeclaredElsewhere;
            namespace detail::inner { struct A { char c = '}'; int n = 1'000; }; auto s = "};"; }
            }"""
        files = {
            "ring/detail/a.hpp": internal,
            "ring/kernels/a.inl": "int lanes;",
            "ring/b.hpp": internal + "namespace ringfence { void f() {} }",
            "ring/all.hpp": '#include "ringfence/ring/b.hpp"',
        }
        self.succeeded(check(files))

    def test_violations(self):
        for files, message in [
            ({"core/a.hpp": '#include "ringfence/ring/zq.hpp"'}, "higher floor"),
            ({"ring/a.hpp": "#include <NTL/ZZ.h>"}, "bare metal"),
            ({"schemes/a.hpp": "x = _mm256_add_epi16(a, b);"}, "intrinsics"),
            ({"arch/a.inl": "x = _mm256_add_epi16(a, b);"}, "all sets share"),
            ({"arch/a.inl": 'asm("" : "+v"(x));'}, "all sets share"),
            ({"ntt/kernels/a.inl": "__m128i x;"}, "all sets share"),
            ({"ntt/kernels/a_rows.inl": "x = vaddq_s16(a, b);"}, "all sets share"),
            ({"ring/detail/a.hpp": "namespace ringfence { struct A {}; }"}, "not: struct A"),
            ({"ring/x/a.hpp": "namespace ringfence { namespace detail {} int f(); }"}, "int f()"),
            ({"ring/a.inl": "namespace ringfence { int a; }"}, "is internal"),
            ({"ring/a.hpp": "namespace ringfence::detail { int a; }"}, "belongs in a subfolder"),
            ({"ntt/detail/a.hpp": "#if RINGFENCE_X86"}, "use the traits"),
            ({"arch/a.inl": "#if RINGFENCE_X86"}, "use the traits"),
            (
                {
                    "ntt/a.hpp": '#include "ringfence/encode/b.hpp"',
                    "encode/b.hpp": '#include "ringfence/ntt/a.hpp"',
                },
                "include each other",
            ),
        ]:
            with self.subTest(files):
                result = check(files)
                self.assertEqual(result.returncode, 1)
                self.assertIn(message, result.stdout)


main()
