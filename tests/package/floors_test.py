"""The include floors hold, and their check can fail."""

import sys
import tempfile
from pathlib import Path

from toolbox import ROOT, Case, main, run

CHECK = (sys.executable, "-B", ROOT / "cmake" / "check_floors.py")


class Floors(Case):
    def test_the_library(self):
        self.succeeded(run(*CHECK))

    def test_violations(self):
        for files, message in [
            ({"core/a.hpp": '#include "ringfence/ring/zq.hpp"'}, "higher floor"),
            ({"ring/a.hpp": "#include <NTL/ZZ.h>"}, "bare metal"),
            ({"schemes/a.hpp": "x = _mm256_add_epi16(a, b);"}, "intrinsics"),
            (
                {
                    "ntt/a.hpp": '#include "ringfence/encode/b.hpp"',
                    "encode/b.hpp": '#include "ringfence/ntt/a.hpp"',
                },
                "include each other",
            ),
        ]:
            with self.subTest(message), tempfile.TemporaryDirectory() as folder:
                for name, text in files.items():
                    Path(folder, name).parent.mkdir()
                    Path(folder, name).write_text(text)
                result = run(*CHECK, folder)
                self.assertEqual(result.returncode, 1)
                self.assertIn(message, result.stdout)


main()
