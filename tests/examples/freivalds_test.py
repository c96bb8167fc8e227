"""The Freivalds example, through its files. Usage: freivalds_test.py SIGNER VERIFIER"""

import hashlib
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SIGNER, VERIFIER = sys.argv[1:3]


class Files(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        (self.folder / "message").write_bytes(bytes(range(256)) * 1000)
        self.printed = self.call(0, SIGNER, "keygen sk pk")
        self.call(0, SIGNER, "sign sk pk message signature")

    def call(self, status: int, program: str, words: str) -> str:
        result = subprocess.run(
            [program, *words.split()], cwd=self.folder, capture_output=True, text=True, check=False
        )
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stderr if status == 2 else result.stdout

    def contents(self) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}

    def test_only_the_compressed_key_is_needed(self) -> None:
        self.assertIn(hashlib.shake_256(self.contents()["pk"]).hexdigest(32), self.printed)
        self.assertEqual(self.call(0, VERIFIER, "compress pk small"), self.printed)
        for name in ("sk", "small"):
            self.assertEqual((self.folder / name).stat().st_mode & 0o077, 0)
        (self.folder / "pk").unlink()
        (self.folder / "sk").unlink()
        self.call(0, VERIFIER, "verify small message signature")
        (self.folder / "message").write_bytes(self.contents()["message"][:-1])
        self.call(1, VERIFIER, "verify small message signature")

    def test_mistakes_are_named_and_change_no_file(self) -> None:
        self.call(0, VERIFIER, "compress pk small")
        self.call(0, SIGNER, "keygen sk2 pk2")
        before = self.contents()
        for program, words, cause in [
            (SIGNER, "keygen new pk", "pk: File exists"),
            (SIGNER, "sign sk pk message sk", "sk: File exists"),
            (SIGNER, "sign sk pk2 message new", "not the public key of sk"),
            (SIGNER, "sign pk pk message new", "pk: wrong length"),
            (SIGNER, "sign sk pk /dev/zero new", "at most 64 MB"),
            (SIGNER, "", "usage"),
            (VERIFIER, "compress /dev/zero new", "wrong length"),
            (VERIFIER, "compress . new", "Is a directory"),
            (VERIFIER, "verify pk message signature", "pk: invalid key"),
            (VERIFIER, "verify small message /dev/zero", "wrong length"),
            (VERIFIER, "verify small missing signature", "missing: No such file"),
        ]:
            with self.subTest(words):
                self.assertIn(cause, self.call(2, program, words))
                self.assertEqual(self.contents(), before)


unittest.main(argv=sys.argv[:1])
