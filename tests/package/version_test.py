"""The version in the headers is that of the CMake package, in C and in C++."""

import re
from functools import cache
from pathlib import Path

from toolbox import CMAKE, COMPILER, ROOT, SCRATCH, WARNINGS, Case, main, run

INCLUDE = ROOT / "include" / "ringfence"
PROGRAM = """#include <ringfence/core/require_ok.h>
#include <stdio.h>
#if RINGFENCE_VERSION < 200
#error the number must work in the preprocessor
#endif
int main(void) {
  printf("%d.%d.%d " RINGFENCE_VERSION_STRING " %d", RINGFENCE_VERSION_MAJOR,
         RINGFENCE_VERSION_MINOR, RINGFENCE_VERSION_PATCH, RINGFENCE_VERSION);
  return 0;
}
"""
ASKING = """cmake_minimum_required(VERSION 3.25)
project(asking NONE)
foreach(wanted IN ITEMS 0.1 0.2 99)
  unset(ringfence_VERSION)
  find_package(ringfence ${wanted} QUIET)
  message("${wanted} finds [${ringfence_VERSION}]")
endforeach()
"""


@cache
def has_version(header):
    included = re.findall(r'^#include "ringfence/(.*)"', header.read_text("utf-8"), re.MULTILINE)
    return header.name == "version.h" or any(has_version(INCLUDE / name) for name in included)


class Version(Case):
    def test_the_headers_agree_with_the_package(self):
        folder = Path(SCRATCH.name)
        options = ["-DBUILD_TESTING=OFF", f"-DCMAKE_CXX_COMPILER={COMPILER}"]
        self.succeeded(run(CMAKE, "-S", ROOT, "-B", folder / "own", *options))
        self.succeeded(run(CMAKE, "--install", folder / "own", "--prefix", folder / "prefix"))
        (folder / "CMakeLists.txt").write_text(ASKING)
        prefix = f"-DCMAKE_PREFIX_PATH={folder}/prefix"
        output = self.succeeded(run(CMAKE, "-S", folder, "-B", folder / "asking", prefix))
        found = dict(re.findall(r"(\S+) finds \[(.*)\]", output))
        version = found["0.1"]
        self.assertEqual(found, {"0.1": version, "0.2": version, "99": ""})

        major, minor, patch = map(int, version.split("."))
        self.assertLess(max(minor, patch), 100, "the number has two digits for each")
        expected = f"{version} {version} {major * 10000 + minor * 100 + patch}"
        for language, standard in [("c", "c99"), ("c++", "c++20")]:
            with self.subTest(language):
                flags = [f"-std={standard}", *WARNINGS, f"-I{folder}/prefix/include"]
                program = folder / "program"
                self.succeeded(
                    run(COMPILER, "-x", language, *flags, "-", "-o", program, input=PROGRAM)
                )
                self.assertEqual(self.succeeded(run(program)), expected)

    def test_each_public_header_has_the_macros(self):
        headers = [*INCLUDE.glob("*.h*"), *INCLUDE.glob("*/*.h*")]
        self.assertGreater(len(headers), 40)
        lacking = {header.name for header in headers if not has_version(header)}
        self.assertEqual(lacking, set())


main()
