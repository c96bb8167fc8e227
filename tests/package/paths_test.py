"""Every include path that the first release's manual or examples named is still there."""

from toolbox import PORTABLE, ROOT, Case, compile_text, in_parallel, main

RELEASED = [
    "arch/backend.hpp",
    "check/checked_ntt.hpp",
    "core/bytes.hpp",
    "core/require_ok.h",
    "core/status.hpp",
    "core/wipe.hpp",
    "estimate/estimate.hpp",
    "freivalds.hpp",
    "freivalds/coprime_count.hpp",
    "freivalds/fiat_shamir_trapdoor.hpp",
    "freivalds/linear_verifier.hpp",
    "freivalds/signatures.hpp",
    "freivalds/verifier.hpp",
    "interop/der.hpp",
    "interop/der/inspect.hpp",
    "interop/fmt.hpp",
    "interop/key_file.hpp",
    "interop/ntl.hpp",
    "interop/pem.hpp",
    "interop/pem/key_finder.hpp",
    "interop/zzx.hpp",
    "ringfence.hpp",
    "symmetric/sha3.hpp",
]
# Each header that lets one scheme sign, and the other libraries that it may include.
SIGNERS = {
    "gpv_trapdoor.hpp": ("Gpv", {"Eigen/Core"}),
    "fiat_shamir_trapdoor.hpp": ("FiatShamir", set()),
    "cocyclic_trapdoor.hpp": ("Cocyclic", {"Eigen/Core", "gmp.h"}),
}


def declare_secret_key(header):
    source = f"""#include <ringfence/freivalds/{header}>
        ringfence::{SIGNERS[header][0]}<64>::SecretKey key;"""
    return compile_text(source, "-fsyntax-only", "-H", PORTABLE)


class Paths(Case):
    def test_each_exists(self):
        missing = [path for path in RELEASED if not (ROOT / "include/ringfence" / path).is_file()]
        self.assertEqual(missing, [])

    def test_a_trapdoor_header_is_enough_for_its_scheme(self):
        for header, result in in_parallel(declare_secret_key, SIGNERS):
            with self.subTest(header):
                included = self.succeeded(result)
                libraries = {name for name in ("Eigen/Core", "gmp.h") if name in included}
                self.assertEqual(libraries, SIGNERS[header][1])


main()
