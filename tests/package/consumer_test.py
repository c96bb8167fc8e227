"""A project of two files builds by add_subdirectory, by FetchContent and by find_package."""

import tempfile
from pathlib import Path

from toolbox import CMAKE, COMPILER, PORTABLE, ROOT, Case, main, run

QUICKLY = f"-DCMAKE_CXX_FLAGS={PORTABLE}"


class Consumer(Case):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def configure(self, source, name, *options):
        build = self.folder / name
        compiler = f"-DCMAKE_CXX_COMPILER={COMPILER}"
        self.succeeded(run(CMAKE, "-S", source, "-B", build, compiler, *options))
        return build

    def consume(self, way, *options):
        source = ROOT / "tests" / "package" / "consumer"
        build = self.configure(source, way, f"-DWAY={way}", f"-DSOURCE={ROOT}", *options)
        self.succeeded(run(CMAKE, "--build", build))
        self.succeeded(run(build / "consumer"))
        self.assertEqual(
            len(list(build.rglob("*.cpp.o"))), 2, "it compiled more than its own files"
        )
        return build

    def install_and_move(self, build):
        self.succeeded(run(CMAKE, "--install", build, "--prefix", self.folder / "first"))
        return (self.folder / "first").rename(self.folder / "moved")

    def test_fetch_content(self):
        build = self.consume("fetch", QUICKLY)
        self.succeeded(run(CMAKE, "--install", build, "--prefix", self.folder / "prefix"))
        self.assertFalse((self.folder / "prefix").exists(), "it installed without being asked")

    def test_subdirectory_installed_with_its_parent(self):
        prefix = self.install_and_move(
            self.consume("subdirectory", "-DRINGFENCE_INSTALL=ON", QUICKLY)
        )
        self.assertTrue((prefix / "include" / "ringfence" / "ringfence.hpp").exists())
        self.assertTrue((prefix / "share" / "parent" / "parent.cmake").exists())

    def test_package_from_a_moved_prefix(self):
        # With this root, no package, header or library of the system is found.
        nothing = [f"-DCMAKE_FIND_ROOT_PATH={self.folder}"] + [
            f"-DCMAKE_FIND_ROOT_PATH_MODE_{kind}=ONLY" for kind in ("PACKAGE", "INCLUDE", "LIBRARY")
        ]
        prefix = self.install_and_move(self.configure(ROOT, "own", "-DBUILD_TESTING=OFF", *nothing))
        self.consume("package", f"-DCMAKE_PREFIX_PATH={prefix}")


main()
