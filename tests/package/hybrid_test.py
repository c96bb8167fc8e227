"""The target ringfence::hybrid brings libcrypto, and says in one sentence what cannot work."""

import tempfile
from pathlib import Path

from toolbox import CMAKE, COMPILER, PORTABLE, ROOT, Case, compile_text, main, run

HEADER = "#include <ringfence/hybrid.hpp>\n"
NO_LIBCRYPTO = "-DRINGFENCE_CRYPTO_LIBRARY=OFF"


def errors(source, *flags):
    output = compile_text(source, "-fsyntax-only", PORTABLE, *flags).stdout
    return [line for line in output.splitlines() if "error: " in line]


class Hybrid(Case):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.build = self.folder / "build"

    def configure(self, *options, source=ROOT / "tests/package/hybrid", build=None):
        compiler = f"-DCMAKE_CXX_COMPILER={COMPILER}"
        return run(CMAKE, "-S", source, "-B", build or self.build, compiler, *options)

    def consume(self, *options):
        self.succeeded(self.configure(*options))
        self.succeeded(run(CMAKE, "--build", self.build))
        self.succeeded(run(self.build / "consumer"))

    def test_fetch_content(self):
        self.consume(f"-DSOURCE={ROOT}")
        self.assertIn("missing::install-OpenSSL-3", self.configure(NO_LIBCRYPTO).stdout)

    def test_find_package(self):
        own, prefix = self.folder / "own", self.folder / "prefix"
        self.succeeded(self.configure("-DBUILD_TESTING=OFF", source=ROOT, build=own))
        self.succeeded(run(CMAKE, "--install", own, "--prefix", prefix))
        refusal = self.configure(f"-DCMAKE_PREFIX_PATH={prefix}", NO_LIBCRYPTO)
        self.assertIn('"hybrid" needs OpenSSL 3.0', " ".join(refusal.stdout.split()))
        self.consume("-DOWN_OPENSSL=ON")

    def test_what_it_needs(self):
        (self.folder / "openssl").mkdir()
        (self.folder / "openssl/opensslv.h").write_text("#define OPENSSL_VERSION_NUMBER 0x1010117f")
        for flag, sentence in (f"-I{self.folder}", "OpenSSL 3.0"), ("-U__unix__", "hosted system"):
            with self.subTest(sentence):
                (error,) = errors(HEADER, flag)
                self.assertIn(sentence, error)

    def test_what_cannot_work_does_not_compile(self):
        source = """using namespace ringfence;
            BasicXWing<MlKem1024> wrong_size;
            hpke::Suite<X25519MlKem768> only_for_tls;
            hpke::Suite<XWing, hpke::Aead{4}> no_cipher;
            Status f(std::vector<std::uint8_t>& bytes, MlKem512::SecretKey& sk) {
              return hpke::open(bytes, bytes, {}, sk);
            }"""
        found = "\n".join(errors(HEADER + source))
        for sentence in "takes ML-KEM-768", "take this KEM", "no such cipher", "take this key":
            self.assertIn(sentence, found)


main()
