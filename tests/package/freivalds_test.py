"""The target brings its packages, a verifier needs none, and unsound policies do not compile."""

import tempfile
from pathlib import Path

from toolbox import CMAKE, COMPILER, PORTABLE, ROOT, Case, compile_text, in_parallel, main, run

REJECTED = {
    "FreivaldsVerifier<Cocyclic<1280>, moduli::Coprimes<>>": "Composite moduli are unsound",
    "FreivaldsVerifier<Cocyclic<1280>, moduli::ModQ<>>": "has an odd prime q",
    "LinearVerifier<power_of_two, moduli::ModQ<>>": "has an odd prime q",
    "FreivaldsVerifier<Gpv<1152>, moduli::Coprimes<2, 8>>": "too few or too small",
    "Gpv<512>": "use 1152, or 64",
    "Gpv<64>::SecretKey": "include <ringfence/freivalds.hpp>",
}


def declare(type_name: str) -> str:
    source = f"""#include <ringfence/freivalds/verifier.hpp>
        using namespace ringfence;
        constexpr LinearRelation power_of_two{{"", 4, 4, 65536, 15, 1, 1, 1}};
        {type_name} x;"""
    return compile_text(source, "-fsyntax-only", "-Wfatal-errors", PORTABLE).stdout


class Freivalds(Case):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.build = Path(folder.name, "build")
        self.prefix = Path(folder.name, "prefix")
        self.consumer = ["-S", ROOT / "tests/package/freivalds", "-B", self.build]
        self.compiler = f"-DCMAKE_CXX_COMPILER={COMPILER}"

    def consume(self, program: str, target: str, *options: str) -> None:
        choice = [f"-DPROGRAM={program}", f"-DLINK=ringfence::{target}", self.compiler]
        self.succeeded(
            run(CMAKE, *self.consumer, *choice, f"-DCMAKE_CXX_FLAGS={PORTABLE}", *options)
        )
        self.succeeded(run(CMAKE, "--build", self.build))
        self.succeeded(run(self.build / "consumer"))

    def test_fetch_content(self) -> None:
        self.consume("signer", "freivalds", f"-DSOURCE={ROOT}")

    def test_find_package(self) -> None:
        own = self.prefix.with_name("own")
        self.succeeded(run(CMAKE, "-S", ROOT, "-B", own, self.compiler, "-DBUILD_TESTING=OFF"))
        self.succeeded(run(CMAKE, "--install", own, "--prefix", self.prefix))
        self.consume("signer", "freivalds", f"-DCMAKE_PREFIX_PATH={self.prefix}")

    def test_where_no_package_is_found(self) -> None:
        modes = [f"-DCMAKE_FIND_ROOT_PATH_MODE_{kind}=ONLY" for kind in ("INCLUDE", "LIBRARY")]
        nothing = [f"-DCMAKE_FIND_ROOT_PATH={self.prefix}", *modes]
        self.consume("verifier", "ringfence", f"-DSOURCE={ROOT}", *nothing)
        refusal = run(CMAKE, *self.consumer, "-DLINK=ringfence::freivalds")
        self.assertRegex(refusal.stdout, "missing::install-(Eigen|NTL)")

    def test_what_cannot_work_does_not_compile(self) -> None:
        for type_name, output in in_parallel(declare, REJECTED):
            with self.subTest(type_name):
                errors = [line for line in output.splitlines() if "error: " in line]
                self.assertIn(REJECTED[type_name], errors[0] if errors else "it compiled")


main()
