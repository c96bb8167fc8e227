"""Certificates, other forms of a key, and wrapped bytes. Usage: arrivals_test.py TOOL"""

import base64
import os
import shutil
from pathlib import Path

from harness import TOOL, Case, execute, main, read, write

STORED = Path(__file__).resolve().parents[1] / "release" / "stored"
FORMS = ["seed", "expanded", "both"]


def pem(label, der):
    return b"-----BEGIN %s-----\n%s-----END %s-----\n" % (label, base64.encodebytes(der), label)


class Stored(Case):
    def setUp(self):
        super().setUp()
        for name, stored in [
            ("dsa.key", "ML-DSA-44.both.der"),
            ("dsa.pub", "ML-DSA-44.pem"),
            ("dsa.crt", "ML-DSA-44.certificate.der"),
            ("kem.key", "ML-KEM-768.both.der"),
            ("kem.pub", "ML-KEM-768.pem"),
            ("kem.crt", "ML-KEM-768.chain.pem"),
        ]:
            shutil.copyfile(STORED / stored, name)
        write("image", b"firmware")
        self.ok("sign --key dsa.key --in image --out sig")


class Certificates(Stored):
    def noted(self, words, **options):
        result = execute(TOOL, words, **options)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertRegex(result.stderr, rb"\Aringfence: .*no chain.* is checked\n\Z")
        return result.stdout

    def test_each_command_that_takes_a_public_key(self):
        self.assertIn(b"valid", self.noted("verify --cert dsa.crt --in image --signature sig"))
        self.fails("verify --cert dsa.crt --in sig --signature sig", "does not verify", status=1)
        secret = self.noted("encaps --cert kem.crt --out ct --secret -")
        self.assertEqual(self.ok("decaps --key kem.key --in ct --secret -"), secret)
        for name, encoding in (("dsa", b"DER"), ("kem", b"PEM, from line 1")):
            key = self.noted("pubkey --cert - --out -", input=read(f"{name}.crt"))
            self.assertEqual(key, read(f"{name}.pub"))
            expected = self.ok(f"info {name}.pub").replace(
                b"PEM, from line 1", b"X.509 certificate in " + encoding
            )
            self.assertEqual(self.noted(f"info --cert {name}.crt"), expected)
        for command in ("verify", "encaps", "pubkey", "info"):
            self.assertRegex(self.ok(f"help {command}"), rb"(?s)--cert CERT.*No chain is checked")

    def test_the_note_spoils_no_result(self):
        result = execute(TOOL, "pubkey --cert dsa.crt --out /dev/stderr")
        self.assertEqual((result.returncode, result.stderr), (0, read("dsa.pub")))

    def test_usage(self):
        self.fails("verify --key dsa.crt --in image --signature sig", "not a key", "--cert")
        self.fails("sign --key dsa.crt --in image --out sig", "give the private key")
        self.fails("verify --in image --signature sig", "--key or --cert")
        self.fails("pubkey --key dsa.pub --cert dsa.crt --out x", "excludes")
        self.fails("pubkey --raw ML-DSA-44 --cert dsa.crt --out x", "excludes")
        self.fails("info dsa.pub --cert dsa.crt", "excludes")
        self.fails("pubkey --cert= --out x", "--cert: is empty")
        self.fails("pubkey --cert dsa.crt --out dsa.crt --force", "also an input")
        self.fails("verify --cert - --in - --signature sig", "standard input")

    def test_files_that_will_not_do(self):
        der, chain = read("dsa.crt"), read("kem.crt")
        text = pem(b"CERTIFICATE", der)
        after = text.count(b"\n") + 1
        for content, *parts in [
            (b"", "is empty"),
            (b"hello\n", "holds no certificate", "BEGIN CERTIFICATE"),
            (read("dsa.pub"), "a public key for ML-DSA-44, not a certificate", "without --cert"),
            (read("dsa.key"), "a private key for ML-DSA-44, not a certificate"),
            (chain, "the first certificate holds a public key for ML-KEM-768", "for ML-DSA"),
            (text + chain, f"line {after}: certificate 2 is not the issuer"),
            (der[:-1], "truncated"),
            (b"\n" + pem(b"CERTIFICATE", der[:-1]), "line 2", "truncated"),
            (text[:900], "no matching END"),
            (text[:900] + b"*" + text[901:], "not valid base64"),
            (text.replace(b"BEGIN ", b"BEGIN  "), "mistyped BEGIN line"),
            (text.decode().encode("utf-16"), "UTF-16"),
            (base64.b64encode(der), "is base64", "base64 -d"),
            (pem(b"X509 CRL", der), '"X509 CRL", and no certificate'),
            (text + b" " * (1 << 20), "1 MB"),
        ]:
            with self.subTest(parts):
                write("bad", content)
                self.fails("verify --cert bad --in image --signature sig", '"bad"', *parts)


class Conversions(Stored):
    def test_every_form_to_every_form(self):
        for name, size in (("ML-KEM-768", 64), ("ML-DSA-44", 32)):
            der = {form: read(STORED / f"{name}.{form}.der") for form in FORMS}
            raw = {"seed": der["seed"][-size:], "expanded": der["expanded"][28:]}
            sources = [(form, der[form], "") for form in FORMS]
            sources += [(form, raw[form], f"--raw {name}") for form in raw]
            for source, content, how in sources:
                with self.subTest(f"{name} {source} {how}"):
                    write("key", content)
                    convert = f"convert --key key {how} --out -"
                    self.assertEqual(self.ok(f"{convert} --format der"), der[source])
                    self.assertEqual(self.ok(f"{convert} --format raw"), raw["expanded"])
                    for form in FORMS:
                        if source == "expanded" != form:
                            self.fails(f"{convert} --form {form}", '"key"', "no seed")
                            continue
                        lines = self.ok(f"{convert} --form {form}").splitlines()
                        self.assertEqual(lines[0], b"-----BEGIN PRIVATE KEY-----")
                        self.assertEqual(base64.b64decode(b"".join(lines[1:-1])), der[form])
                    seed = f"{convert} --format raw --form seed"
                    if source == "expanded":
                        self.fails(seed, "no seed")
                    else:
                        self.assertEqual(self.ok(seed), raw["seed"])

    def test_a_new_raw_seed(self):
        self.ok("keygen ML-KEM-768 --format raw --form seed --out seed")
        self.assertEqual((len(read("seed")), os.stat("seed").st_mode & 0o777), (64, 0o600))
        secret = self.ok("encaps --key seed --raw ML-KEM-768 --out ct --secret -")
        self.ok("convert --key seed --raw ML-KEM-768 --form both --out key")
        self.assertEqual(self.ok("decaps --key key --in ct --secret -"), secret)
        for start in (b"\xff\xff", b"0\x81"):
            write("seed", start + bytes(62))
            self.fails("info seed", "raw seed", "--raw", "ML-KEM")

    def test_nothing_is_lost(self):
        self.ok("convert --key kem.key --out new")
        self.assertEqual(os.stat("new").st_mode & 0o777, 0o600)
        os.link("kem.key", "hard")
        os.symlink("kem.key", "soft")
        for out in ("kem.key", "hard", "soft"):
            self.fails(f"convert --key kem.key --form expanded --out {out} --force", "an input")
        self.fails("convert --key kem.key --out dsa.key", "private key", "--force")
        self.fails("convert --key kem.key --out image", "exists", "--force")
        self.fails("convert --key kem.pub --out dsa.key --force", "needs the private key")
        self.fails("convert --key kem.key --out x --format raw --form both", "--form")

    def test_a_raw_seed_is_not_replaced_unasked(self):
        for name in ("dsa", "kem"):
            self.ok(f"convert --key {name}.key --format raw --form seed --out {name}.seed")
            self.fails(f"sign --key dsa.key --in image --out {name}.seed", "raw seed", "--force")
        self.fails("encaps --key kem.pub --out ct --secret kem.seed", "raw seed")
        self.ok("sign --key dsa.key --in image --out kem.seed --force")
        write("note", b"x" * 32)
        self.ok("sign --key dsa.key --in image --out note")


class Wrappings(Stored):
    def test_each_is_named_and_its_remedy_works(self):
        self.ok("encaps --key kem.pub --out ct --secret ss")
        for name, command, status in (
            ("sig", "verify --key dsa.pub --in image --signature FILE", 1),
            ("ct", "decaps --key kem.key --in FILE --secret ss", 2),
        ):
            raw = read(name)
            for content, wrapping in [
                (base64.b64encode(raw), "base64,"),
                (base64.encodebytes(raw).replace(b"\n", b"\r\n"), "base64,"),
                (b"\xef\xbb\xbf" + base64.b64encode(raw), "base64,"),
                (pem(b"SIGNATURE", raw).replace(b"\n", b"\r\n"), 'PEM with the label "SIGNATURE"'),
                (base64.urlsafe_b64encode(raw), "base64url"),
                (raw.hex().encode() + b"\n", "hex"),
                (raw.hex(":").upper().encode(), "hex"),
                (raw.hex().encode("utf-16"), "UTF-16"),
                (b"SHAKE256(image)= " + raw.hex().encode(), "text"),
                (read("dsa.pub"), 'PEM with the label "PUBLIC KEY"'),
                (pem(b"CMS", raw), "CMS"),
            ]:
                with self.subTest(f"{name} {content[:30]}"):
                    write("FILE", content)
                    self.fails(command, f"is {wrapping}", f"{len(raw)} raw bytes", status=status)
                    remedy = execute(TOOL, command).stderr.partition(b"decode it with: ")[2]
                    if remedy and (b"xxd" not in remedy or shutil.which("xxd")):
                        execute("sh", "-c", remedy)
                        self.assertEqual(read("RAW"), raw)
                        os.remove("RAW")

    def test_a_key_in_digits(self):
        seed = self.ok("convert --key kem.key --format raw --form seed --out -")
        for content, wrapping in ((seed.hex().encode(), "hex"), (base64.b64encode(seed), "base64")):
            write("bad", content)
            self.fails("info bad", f"is {wrapping};")
            self.fails("info bad --raw ML-KEM-768", f"is {wrapping};")
        self.fails("info kem.key --raw ML-KEM-768", "leave out --raw")


main()
