"""The key readers need no heap on a Cortex-M4."""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "package"))
from toolbox import ROOT, WARNINGS, Case, main, run  # noqa: E402


class Hygiene(Case):
    def compile(self, compiler, source, *flags):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        out = Path(folder.name, "out")
        common = ["-std=c++20", "-I", ROOT / "include", *WARNINGS, "-o", out]
        self.succeeded(run(compiler, *common, *flags, Path(__file__).with_name(source)))
        return out

    def test_bare_metal(self):
        flags = ["-mcpu=cortex-m4", "-mthumb", "-Os", "-fno-exceptions", "-fno-rtti", "-c"]
        compiled = self.compile("arm-none-eabi-g++", "bare_metal.cpp", *flags)
        needed = self.succeeded(run("arm-none-eabi-nm", "--undefined-only", "-C", compiled))
        self.assertIn("memset", needed)
        self.assertNotRegex(needed, r"alloc|operator new|throw|__cxa")


main()
