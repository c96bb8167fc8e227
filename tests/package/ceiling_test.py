"""A scheme on a named back end holds no kernel of a higher one."""

import platform
import re
import unittest

from toolbox import ROOT, Case, compile_text, in_parallel, main

SOURCE = (ROOT / "tests" / "package" / "ceiling.cpp").read_text("utf-8")


@unittest.skipUnless(platform.machine() == "x86_64", "only x86-64 has two back ends")
class Ceiling(Case):
    def test_kernels(self):
        expected = {"-DALL_SCHEMES": set(), "-DCEILING=Avx2": {"4avx2"}}
        for flag, result in in_parallel(lambda f: compile_text(SOURCE, "-S", "-o-", f), expected):
            self.assertEqual(result.returncode, 0, result.stdout[:4000])
            found = set(re.findall(r"6detail(4avx2|6avx512|8avx512vl)", result.stdout))
            self.assertEqual(found, expected[flag], flag)

    def test_keccak_for_skylake(self):
        """Its region has no vector of 512 bits, and of AVX-512 only what F and VL give."""
        source = """#include <ringfence/symmetric/keccak.hpp>
            template void ringfence::Keccak<>::permute_some<1>(std::uint64_t*, std::size_t);
            template void ringfence::Keccak<>::permute_some<8>(std::uint64_t*, std::size_t);"""
        result = compile_text(source, "-O2", "-S", "-o-")
        self.assertEqual(result.returncode, 0, result.stdout[:4000])
        pattern = r"^_Z\w*6detail8avx512vl\w*:.*?\.cfi_endproc"
        code = "".join(re.findall(pattern, result.stdout, re.MULTILINE | re.DOTALL))
        self.assertIn("vpternlogq", code)
        self.assertNotIn("%zmm", code)
        allowed = r"vmov(q|[au]ps|dq[au](32|64)?)|vzeroupper"
        allowed += r"|vp(xor[qd]?|ro[lr]q|ternlogq|broadcastq)"
        used = set(re.findall(r"^\s+(v\w+)", code, re.MULTILINE))
        self.assertEqual({name for name in used if not re.fullmatch(allowed, name)}, set())


main()
