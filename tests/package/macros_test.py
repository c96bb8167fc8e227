"""The headers follow other libraries' macros, or stop with one sentence."""

import re

from toolbox import ROOT, Case, compile_text, in_parallel, main

INCLUDE = ROOT / "include"
# A name with a bracket is that of a macro with arguments.
MACROS = {
    "<complex.h>": "I",
    "<termios.h>, <sys/*.h>": "B0 ECHO major( minor( direct linux unix",
    "Arduino": "abs( bit( constrain( degrees( max( min( radians( round( sq( word( F( PI HIGH LOW "
    "INPUT OUTPUT DEFAULT CHANGE DEC HEX BIN A0 A1 B1 B10 interrupts( yield(",
    "Xlib": "Bool True False None Success Always Above Below Complex Convex Opposite Window",
    "Qt": "signals slots emit foreach forever",
    "CMSIS": "RNG AES HASH CRC SHA",
}
ENTRIES = ["ringfence.hpp", "freivalds.hpp", "freivalds/verifier.hpp", "estimate/estimate.hpp"]
ENTRIES += ["dynamic.hpp", "hybrid.hpp"]
ENTRIES += [f"interop/{header.name}" for header in (INCLUDE / "ringfence/interop").glob("*.hpp")]


def names_in(source):
    code = re.sub(r'//.*|/\*.*?\*/|#include.*|"(?:\\.|[^"\\\n])*"', "", source)
    return {*re.findall(r"\w+", code), *(f"{name}(" for name in re.findall(r"(\w+)\s*\(", code))}


def errors(header, *flags):
    source = f"#include <ringfence/{header}>\n"
    output = compile_text(source, "-fsyntax-only", "-I/usr/include/eigen3", *flags).stdout
    return [line for line in output.splitlines() if "error: " in line]


class Macros(Case):
    def test_no_header_of_any_target_uses_their_names(self):
        taken = set(" ".join(MACROS.values()).split())
        sample = "template <int I> int f() { Poly bit (0); return (std::min)(I, 1); }  // None"
        self.assertEqual(names_in(sample) & taken, {"I", "bit("})
        found = {
            str(path): names_in(path.read_text("utf-8")) & taken for path in INCLUDE.rglob("*.*")
        }
        self.assertEqual({name: clashes for name, clashes in found.items() if clashes}, {})

    def test_the_standard_headers_survive_arduino_and_its_macros_survive_them(self):
        source = """#include <complex.h>
            #include <math.h>
            #include <stdlib.h>
            #define min(a, b) ((a) < (b) ? (a) : (b))
            #define max(a, b) ((a) > (b) ? (a) : (b))
            #define abs(x) ((x) > 0 ? (x) : -(x))
            #define round(x) ((long)((x) + 0.5))
            #include <ringfence/ringfence.hpp>
            #include <ringfence/interop/key_file.hpp>
            #include <ringfence/freivalds/verifier.hpp>
            #include <ringfence/dynamic.hpp>
            static_assert(max(min(1, 2), round(abs(-2.6))) == 3);
        """
        self.succeeded(compile_text(source, "-std=gnu++20", "-fsyntax-only"))

    def test_one_sentence(self):
        cases = [(header, "-std=c++17", "needs C++20") for header in ENTRIES]
        cases += [(header, "-DStatus=int", "#undef Status") for header in ENTRIES]
        cases += [
            ("ringfence.hpp", "-Dverify(x)=x", "verify"),
            ("ringfence.hpp", "-DPoly=3", "Poly"),
            ("dynamic.hpp", "-fno-exceptions", "need exceptions"),
            ("dynamic.hpp", "-U__unix__", "need a hosted system"),
        ]
        for (header, flag, sentence), found in in_parallel(lambda c: errors(*c[:2]), cases):
            with self.subTest(header=header, flag=flag):
                self.assertEqual(len(found), 1, found)
                self.assertIn(sentence, found[0])

    def test_gcc_for_cygwin_gets_no_vectors(self):
        source = "#include <ringfence/core/detail/config.hpp>\nstatic_assert(!RINGFENCE_X86);\n"
        self.succeeded(compile_text(source, "-fsyntax-only", "-D__CYGWIN__", "-U__clang__"))


main()
