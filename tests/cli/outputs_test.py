"""What the tool may write, and what a failure leaves. Usage: outputs_test.py TOOL FAULTY_TOOL"""

import os
import resource
import sys
from pathlib import Path

from harness import Case, main, read, snapshot, write

FAULTY = Path(sys.argv[2]).resolve()
KEYGEN = "keygen ML-DSA-44 --out dsa.key --force"
SIGN = "sign --key dsa.key --in image --out"
ENCAPS = "encaps --key kem.pub --out ct --secret ss"


def mode(name):
    return os.stat(name).st_mode & 0o777


def faulty(**variables):
    return {"executable": FAULTY, "env": {**os.environ, **variables}}


class Outputs(Case):
    def setUp(self):
        super().setUp()
        self.addCleanup(os.umask, os.umask(0o002))
        self.make_files()

    def test_modes(self):
        self.assertEqual([mode(n) for n in ("dsa.key", "ss", "ct")], [0o600, 0o600, 0o664])
        for name in ("dsa.key", "ss", "sig"):
            os.chmod(name, 0o644)
        self.ok(KEYGEN)
        self.ok("decaps --key kem.key --in ct --secret ss")
        self.ok(f"{SIGN} sig")
        self.assertEqual([mode(n) for n in ("dsa.key", "ss", "sig")], [0o600, 0o600, 0o644])

    def test_no_command_replaces_a_private_key_unasked(self):
        pem = read("kem.key")
        for key in [
            pem,
            pem[:200],
            pem.decode().encode("utf-16"),
            pem.replace(b"PRIVATE", b"OPENSSH PRIVATE"),
            self.ok("keygen ML-KEM-768 --out - --format der --form seed"),
            self.ok("keygen ML-DSA-87 --out - --format der") + b"\n",
            self.ok("keygen ML-DSA-65 --out - --format raw"),
        ]:
            for command in [
                "keygen ML-DSA-44 --out",
                "pubkey --key dsa.key --out",
                SIGN,
                "encaps --key kem.pub --secret ss --out",
                "encaps --key kem.pub --out ct --secret",
                "decaps --key kem.key --in sent --secret",
            ]:
                write("old", key)
                self.ok("encaps --key kem.pub --out sent --secret /dev/null")
                self.fails(f"{command} old", '"old"', "private key", "--force")
                self.ok(f"{command} old --force")
                self.assertNotEqual(read("old"), key)
        self.fails("keygen ML-DSA-44 --out image", "exists", "--force")

    def test_no_output_is_an_input(self):
        os.symlink("image", "soft")
        os.link("image", "hard")
        for out in ("image", "./image", "soft", "hard", "dsa.key"):
            self.fails(f"{SIGN} {out} --force", "also an input")
        with open("image", "rb") as image:
            self.fails("sign --key dsa.key --in - --out image", "also an input", stdin=image)
        with open("image", "ab") as image:
            self.fails(f"{SIGN} -", "also an input", stdout=image)
        self.fails("decaps --key kem.key --in ct --secret ct", "also an input")
        self.fails("encaps --key kem.pub --out new --secret ./new", "both")

    def test_links_and_pipes_are_written_through(self):
        os.symlink("target", "link")
        self.ok("pubkey --key dsa.key --out link")
        self.assertEqual((read("target"), os.path.islink("link")), (read("dsa.pub"), True))
        os.mkfifo("pipe")
        with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
            self.ok("pubkey --key dsa.key --out pipe")
            self.assertEqual(pipe.read(), read("dsa.pub"))

    def test_a_write_that_fails_changes_nothing(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        for command in (KEYGEN, f"{SIGN} sig", f"{SIGN} new", ENCAPS):
            self.fails(command, "cannot write", preexec_fn=limit)
            self.fails(command, "No space left", **faulty(DISK_FULL="0"))
            self.fails(command, "cannot replace", **faulty(NO_RENAME="0"))
        self.fails("encaps --key kem.pub --out ct --secret no/ss", '"no/ss"', "No such file")
        self.fails(f"{SIGN} .", "directory")
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.fails("encaps --key kem.pub --out ct --secret -", "standard output", stdout=writer)

    def test_two_outputs_are_written_both_or_neither(self):
        self.fails(ENCAPS, '"ss"', **faulty(DISK_FULL="1"))
        for call in "12":
            self.fails(ENCAPS, **faulty(NO_RENAME=call))
        self.fails("encaps --key kem.pub --out a --secret b", '"b"', **faulty(NO_RENAME="1"))
        before = snapshot()
        self.ok(ENCAPS, **faulty())
        changed = {str(name) for name, now in snapshot().items() if now != before.get(name)}
        self.assertEqual(changed, {"ct", "ss"})

    def test_faults_give_3(self):
        verify = "verify --key dsa.pub --in image --signature sig"
        decaps = "decaps --key kem.key --in ct --secret ss"
        for command in (verify, decaps, ENCAPS, f"{SIGN} sig", KEYGEN):
            for call in ("0", "9"):
                self.fails(command, "fault detected", status=3, **faulty(GLITCH=call))
            if command not in (verify, decaps):
                self.fails(command, "random source", status=3, **faulty(NO_RANDOM="1"))
            self.ok(command, **faulty())


main()
