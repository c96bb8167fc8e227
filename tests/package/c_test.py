"""The manual's C program builds outside the checkout: by pkg-config, find_package and FetchContent.

The tests of the calls have the hardened library. Here it is plain and checked, with two sets.
"""

import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

from toolbox import CMAKE, COMPILER, PORTABLE, ROOT, WARNINGS, Case, main, run

PAGE = (ROOT / "docs/c.md").read_text("utf-8")
SETS = "-DRINGFENCE_C_SETS=ML-KEM-512;ml-dsa-65"


def sample(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


class CLibrary(Case):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.source = shutil.copytree(ROOT / "tests/package/c", self.folder / "source")
        (self.source / "main.c").write_text(sample("c"), "utf-8")

    def configure(self, source, name, *options):
        compiler = f"-DCMAKE_CXX_COMPILER={COMPILER}"
        return run(CMAKE, "-S", source, "-B", self.folder / name, compiler, *options)

    def build(self, source, name, *options):
        self.succeeded(self.configure(source, name, *options))
        self.succeeded(run(CMAKE, "--build", self.folder / name))
        return self.folder / name

    def install(self, *options):
        own = self.build(ROOT, "own", "-DBUILD_TESTING=OFF", *options)
        self.succeeded(run(CMAKE, "--install", own, "--prefix", self.folder / "first"))
        return (self.folder / "first").rename(self.folder / "moved")

    def pkg_config(self, prefix, name):
        folders = os.pathsep.join(map(str, prefix.rglob("pkgconfig")))
        environment = os.environ | {"PKG_CONFIG_LIBDIR": folders}
        return self.succeeded(
            run("pkg-config", "--cflags", "--libs", name, env=environment)
        ).split()

    def runs_with_one_set(self, program):
        self.succeeded(run(program))
        names = self.succeeded(run("nm", "-C", program))
        self.assertIn("ml_dsa::", names)
        self.assertNotIn("ml_kem", names)

    def test_installed_static_library(self):
        """It is built as by a user who sets no flags: optimised, and with every back end."""
        prefix = self.install("-DRINGFENCE_C=ON", "-DRINGFENCE_C_LEVEL=plain", SETS)
        program, flags = self.folder / "program", self.pkg_config(prefix, "ringfence")
        strict = ["-std=c99", *WARNINGS, "-Wstrict-prototypes"]
        self.succeeded(run("cc", *strict, self.source / "main.c", "-o", program, *flags))
        self.runs_with_one_set(program)
        found = self.build(self.source, "found", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.runs_with_one_set(found / "consumer")

        library = self.folder / "libringfence.so"
        whole = [
            "-Wl,--whole-archive",
            next(prefix.rglob("libringfence.a")),
            "-Wl,--no-whole-archive",
        ]
        exports = f"-Wl,--version-script={ROOT}/cmake/c-exports.map"
        self.succeeded(run("cc", "-shared", *whole, exports, "-o", library))
        self.succeeded(run(sys.executable, "-B", ROOT / "tests/c/calls_test.py", library, "plain"))

    def test_fetched_shared_library(self):
        options = "-DRINGFENCE_C_SHARED=ON", "-DRINGFENCE_C_LEVEL=Checked", SETS
        flags = f"-DCMAKE_CXX_FLAGS=-O0 {PORTABLE}"
        built = self.build(self.source, "fetched", f"-DSOURCE={ROOT}", flags, *options)
        self.succeeded(run(built / "consumer"))
        library = next(built.rglob("libringfence.so.0"))
        self.succeeded(
            run(sys.executable, "-B", ROOT / "tests/c/calls_test.py", library, "checked")
        )
        environment = os.environ | {"LD_LIBRARY_PATH": str(library.parent)}
        self.succeeded(run(sys.executable, "-c", sample("python"), env=environment))

    def test_the_headers_alone(self):
        prefix = self.install()
        self.assertEqual(list(prefix.rglob("libringfence*")), [])
        flags = [*self.pkg_config(prefix, "ringfence-headers"), "-std=c++20", "-fsyntax-only"]
        source = "#include <ringfence/ringfence.h>\n#include <ringfence/core/status.hpp>\n"
        self.succeeded(run(COMPILER, *flags, *WARNINGS, "-xc++", "-", input=source))
        refusal = self.configure(self.source, "found", f"-DCMAKE_PREFIX_PATH={prefix}").stdout
        self.assertIn("-DRINGFENCE_C=ON", " ".join(refusal.split()))

    def test_options_that_cannot_work(self):
        for option, words in ("LEVEL=strong", "checked or hardened"), ("SETS=Kyber", "ML-KEM-768"):
            result = self.configure(
                self.source, option, f"-DSOURCE={ROOT}", f"-DRINGFENCE_C_{option}"
            )
            self.assertNotEqual(result.returncode, 0)
            self.assertIn(words, " ".join(result.stdout.split()))


main()
