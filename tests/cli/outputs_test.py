"""What the tool may write, and what a failure leaves. Usage: outputs_test.py TOOL FAULTY_TOOL"""

import os
import resource

from harness import Case, faulty, main, read, snapshot, write

KEYGEN = "keygen ML-DSA-44 --out dsa.key --force"
CONVERT = "convert --key kem.key --out dsa.key --force"
SIGN = "sign --key dsa.key --in image --out"
ENCAPS = "encaps --key kem.pub --out ct --secret ss"


def mode(name):
    return os.stat(name).st_mode & 0o777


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
            pem.replace(b"PRIVATE KEY", b" PRIVATE  KEY "),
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
        for command in ("info dsa.pub", "verify --key dsa.pub --in image --signature sig"):
            with open("dsa.pub", "ab") as key:
                self.fails(command, "also an input", stdout=key)

    def test_a_missing_folder_leads_nowhere(self):
        os.symlink("missing/../dsa.key", "detour")
        for out in ("missing/../dsa.key", "missing/../new", "detour", "new/", "missing/.."):
            self.fails(f"{SIGN} {out} --force", "No such file")
        self.fails("keygen ML-DSA-44 --out missing/../dsa.key", "No such file")
        self.fails(f"{SIGN} image/../dsa.key --force", "Not a directory")

    def test_two_outputs_are_not_one(self):
        os.mkdir("folder")
        os.mkfifo("pipe")
        os.link("ct", "hard")
        for name, target in (("here", "."), ("soft", "ct"), ("dangling", "new")):
            os.symlink(target, name)
        for out, aliases in (
            ("new", ("./new", "here/new", "folder/../new", "dangling")),
            ("ct", ("ct", "hard", "soft", "here/ct")),
            ("pipe", ("pipe", "here/pipe")),
        ):
            for alias in aliases:
                self.fails(f"encaps --key kem.pub --out {out} --secret {alias}", "both", timeout=20)
        with open("ct", "ab") as ct:
            self.fails("encaps --key kem.pub --out hard --secret -", "both", stdout=ct)
        self.ok("encaps --key kem.pub --out new --secret folder/new")
        self.ok("encaps --key kem.pub --out /dev/null --secret /dev/null")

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

        for command in (KEYGEN, CONVERT, f"{SIGN} sig", f"{SIGN} new", ENCAPS):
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
        for call in "123":
            self.fails(ENCAPS, **faulty(NO_RENAME=call))
        self.fails("encaps --key kem.pub --out a --secret b", '"b"', **faulty(NO_RENAME="1"))
        self.fails("encaps --key kem.pub --out - --secret ss", '"ss"', **faulty(DISK_FULL="0"))
        before = snapshot()
        self.ok(ENCAPS, **faulty())
        self.ok(ENCAPS, **faulty(NO_LINKS="1"))
        changed = {str(name) for name, now in snapshot().items() if now != before.get(name)}
        self.assertEqual(changed, {"ct", "ss"})

    def test_faults_give_3(self):
        verify = "verify --key dsa.pub --in image --signature sig"
        decaps = "decaps --key kem.key --in ct --secret ss"
        for command in (verify, decaps, ENCAPS, f"{SIGN} sig", KEYGEN):
            for call in ("0", "9"):
                self.fails(command, "fault detected", "discarded", status=3, **faulty(GLITCH=call))
            if command not in (verify, decaps):
                self.fails(command, "random source", status=3, **faulty(NO_RANDOM="1"))
            self.ok(command, **faulty())


main()
