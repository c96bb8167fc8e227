"""The tool's commands, formats and messages. Usage: commands_test.py TOOL COMPILER"""

import hashlib
import os
import re
import sys

from harness import DSAS, KEMS, Case, execute, main, read, write

VERIFY = "verify --key dsa.pub --in image --signature"


class Commands(Case):
    def setUp(self):
        super().setUp()
        self.make_files()

    def test_every_set_in_every_format(self):
        for name in KEMS + DSAS:
            for number, how in enumerate(["--form seed", "--format DER", "--format raw"]):
                with self.subTest(f"{name} {how}"):
                    key = f"{name}.{number}"
                    raw = f"--raw {name}" if "raw" in how else ""
                    self.ok(f"keygen {name.lower()} --out {key} {how}")
                    self.assertIn(f"{name} private key", self.ok(f"info {key} {raw}").decode())
                    self.ok(f"pubkey --key {key} {raw} --out pub")
                    if name in DSAS:
                        self.ok(f"sign --key {key} {raw} --in image --out sig")
                        self.ok("verify --key pub --in image --signature sig")
                    else:
                        self.ok("encaps --key pub --out ct --secret ss")
                        secret = self.ok(f"decaps --key {key} {raw} --in ct --secret -")
                        self.assertEqual((secret, len(secret)), (read("ss"), 32))

    def test_what_does_not_verify_gives_1(self):
        signature = read("sig")
        flipped = bytes([signature[0] ^ 1]) + signature[1:]
        for bad in (flipped, signature[:-1] + b"\xff", signature[:-1], signature + b"\n", b""):
            write("bad", bad)
            self.fails(f"{VERIFY} bad", '"bad"', status=1)
        self.fails(f"{VERIFY} /dev/zero", "too many", status=1)
        self.fails(f"{VERIFY} sig --context x", "does not verify", status=1)
        self.ok("verify --key dsa.key --in image --signature sig")
        write("image", read("image")[:-1] + b"?")
        self.fails(f"{VERIFY} sig", '"sig"', '"image"', status=1)

    def test_contexts(self):
        for context in ("", "boot é", "x" * 255):
            self.ok("sign --key dsa.key --in image --out sig --context", context)
            self.ok(f"{VERIFY} sig --context", context)
        self.fails(f"{VERIFY} sig", status=1)
        self.fails(f"{VERIFY} sig --context {'x' * 256}", "--context", "255")

    def test_an_empty_value_does_not_take_the_next_word(self):
        self.ok("sign --key dsa.key --in image --out sig --context= --force")
        self.ok(f"{VERIFY} sig")
        self.ok("verify --context= --key dsa.pub --in image --signature sig")
        self.ok(f"{VERIFY} sig --context=")
        for context in ("--out=", "--context=", "--force=", "--context", "--", "a="):
            self.ok(f"sign --context {context} --key dsa.key --in - --out=sig")
            self.ok(f"verify --key dsa.pub --in - --signature sig --context={context}")
        for command in [
            "keygen ML-DSA-44 --out=x --format=der --form=seed --force=true",
            "pubkey --key=dsa.key --out=x --format=c --name=n",
            "sign --key=dsa.key --in=image --out=x --force=true",
            "verify --key=dsa.pub --in=image --signature=sig",
            "encaps --key=kem.pub --out=x --secret=y",
            "decaps --key=kem.key --in=ct --secret=x",
        ]:
            for option in re.findall(r"--\w+=\S+", command):
                name = option.partition("=")[0]
                self.fails(command.replace(option, f"{name}="), f"ringfence: {name}")
                self.fails(command.replace(option, f"{name}= --force"))
        self.fails("info --raw= dsa.key", '"": unknown algorithm')

    def test_standard_streams(self):
        signature = self.ok("sign --key dsa.key --in - --out -", input=read("image"))
        self.ok(f"{VERIFY} -", input=signature)
        self.assertEqual(self.ok("pubkey --key - --out -", input=read("dsa.key")), read("dsa.pub"))
        self.assertIn(b"ML-DSA-65", self.ok("info -", input=self.ok("keygen mldsa65 --out -")))
        self.fails("sign --key - --in - --out x", "standard input")
        self.fails("encaps --key kem.pub --out - --secret -", "standard output")

    def test_info(self):
        self.assertRegex(self.ok("info").decode(), r"ringfence \d+\.\d+\.\d+\nback end: \w+")
        digest = hashlib.sha3_256(self.ok("pubkey --key dsa.key --out - --format der")).hexdigest()
        self.assertEqual(
            self.ok("info dsa.pub").decode(),
            f"ML-DSA-44 public key\n  encoding: PEM, from line 1\n  fingerprint: {digest}\n",
        )
        write("all", read("dsa.key") + read("kem.key") + read("kem.pub"))
        self.assertEqual(
            re.findall(r"(?m)^\S.*", self.ok("info all").decode()),
            ["ML-DSA-44 private key", "ML-KEM-512 private key", "ML-KEM-512 public key"],
        )

    def test_version_and_help(self):
        self.assertEqual(self.ok("--version"), self.ok("info").splitlines(keepends=True)[0])
        self.assertEqual(self.ok("help"), self.ok("--help"))
        for command in "keygen convert pubkey sign verify encaps decaps info help".split():
            self.assertEqual(self.ok(f"help {command}"), self.ok(f"{command} --help"))
            self.assertIn(f"Usage: ringfence {command} ", self.ok(f"help {command}").decode())
        self.assertIn(b"fingerprint is SHA3-256", self.ok("help info"))
        self.fails("help frobnicate", '"frobnicate"', "keygen")
        for name in ("help", "convert"):
            write(name, read("dsa.pub"))
            self.assertEqual(self.ok(f"info {name}"), self.ok("info dsa.pub"))

    def test_c_array_compiles_to_the_raw_key(self):
        self.ok("pubkey --key dsa.pub --out key.h --format c --name boot_key")
        body = "int main(void) { return !fwrite(boot_key, sizeof boot_key, 1, stdout); }\n"
        write("main.c", f'#include <stdio.h>\n#include "key.h"\n{body}'.encode())
        built = execute(sys.argv[2], "-x c -std=c99 -Wall -Wpedantic -Werror main.c -o main")
        self.assertEqual(built.returncode, 0, built.stderr)
        raw = self.ok("pubkey --key dsa.key --out - --format raw")
        self.assertEqual((execute("./main", "").stdout, len(raw)), (raw, 1312))
        for name in ("", "1a", "a-b", "a[1]; int b", "a\nb", "é", "int", "class"):
            self.fails("pubkey --key dsa.pub --out x --format c --name", "--name", more=[name])

    def test_keys_that_will_not_do(self):
        key = read("dsa.key")
        der = self.ok("keygen ML-DSA-44 --out - --format der")
        for content, *parts in [
            (b"", "is empty"),
            (b"hello\n", "holds no key"),
            (read("dsa.pub"), "a public key for ML-DSA-44", "needs the private key"),
            (read("kem.key"), "ML-KEM-512", "needs a key for ML-DSA"),
            (key + self.ok("keygen ML-DSA-87 --out -"), "2 private keys", "keep one"),
            (b"\n\n" + key[:900], "line 3", "no matching END"),
            (key[:900] + b"*" + key[901:], "base64"),
            (key.decode().encode("utf-16"), "UTF-16"),
            (key.replace(b"PRIVATE KEY", b"PRIVATE  KEY"), "mistyped BEGIN line"),
            (key.replace(b"\n", b"").replace(b"KEY-----", b"KEY ", 1), "too long to show"),
            (der[:-1], "truncated"),
            (der + b"\n", "trailing"),
            (der[:40] + bytes([der[40] ^ 1]) + der[41:], "seed disagrees"),
            (b"\xff" * 2560, "--raw ML-DSA-44"),
            (key + b" " * (1 << 20), "1 MB"),
        ]:
            with self.subTest(parts):
                write("bad", content)
                self.fails("sign --key bad --in image --out sig", '"bad"', *parts)
        self.fails("info /dev/zero", "1 MB")
        self.fails("info dsa.pub --raw ML-DSA-44", "1312 bytes")
        self.fails("encaps --key dsa.pub --out ct --secret ss", "needs a key for ML-KEM")
        self.fails("encaps --key dsa.pub --raw ML-DSA-44 --out ct --secret ss", "no raw")

    def test_a_damaged_raw_key_is_not_used(self):
        for name, command, places in (
            (DSAS[0], "sign --in image --out", (0, 70, 130, 600, 2559)),
            (KEMS[0], "decaps --in ct --secret", (0, 400, 800, 1540, 1570)),
        ):
            key = self.ok(f"keygen {name} --out - --format raw")
            for at in places:
                write("bad", key[:at] + bytes([key[at] ^ 1]) + key[at + 1 :])
                self.fails(f"{command} new --key bad --raw {name}", '"bad"', "damaged")

    def test_bad_usage(self):
        self.fails("", "name a command")
        self.fails("frobnicate", "frobnicate")
        self.fails("sign --key dsa.key --in image", "--out")
        self.fails("keygen Kyber768 --out x", "Kyber768", "ML-KEM-768")
        self.fails("keygen ML-DSA-44 --out x --format c", "--format", "pem")
        self.fails("keygen ML-DSA-44 --out x --format raw --form both", "--form")
        self.fails("pubkey --key dsa.key --out x --name n", "--format c")
        self.fails("sign --key dsa.key --in missing --out sig", '"missing"', "No such file")
        self.fails("sign --key dsa.key --in . --out sig", "directory")
        self.fails("decaps --key kem.key --in sig --secret ss", '"sig"', "768")
        self.assertIn(b"--context", self.ok("sign --help"))

    def test_a_name_stays_text(self):
        name = os.fsdecode(b"{}%n\n\x1b[2J\xc3\xa9\xff")
        self.fails("info", r"{}%n\n\x1b[2Jé\xff", more=[name])
        self.fails("info dsa.key", r"\n\x1b[2J", more=[name])


main()
