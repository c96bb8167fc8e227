"""The tool against OpenSSL 3.5 or later: RINGFENCE_OPENSSL, or else the one on the path."""

import os
import shutil
import sys

from harness import DSAS, KEMS, TOOL, Case, execute, main, read, write

OPENSSL = shutil.which(os.environ.get("RINGFENCE_OPENSSL", "openssl"))
FORMS = {"seed": "seed-only", "expanded": "priv-only", "both": "seed-priv"}


class OpenSsl(Case):
    def openssl(self, words, *more):
        result = execute(OPENSSL, words, *more)
        self.assertEqual(result.returncode, 0, f"{words}: {result.stderr}")
        return result.stdout

    def rewritten(self, key, name, form, encoding):
        choice = f"{name[:6].lower()}.output_formats={FORMS.get(form, form)}"
        return self.openssl(f"pkey -in {key} -provparam {choice} -outform {encoding}")

    def use_both_ways(self, name, encoding):
        """With the private key in the file `key`."""
        self.ok(f"pubkey --key key --out pub --format {encoding}")
        self.assertEqual(read("pub"), self.openssl(f"pkey -in key -pubout -outform {encoding}"))
        if name in KEMS:
            self.ok("encaps --key pub --out ct --secret ours")
            self.openssl("pkeyutl -decap -inkey key -in ct -secret theirs")
            self.assertEqual(read("ours"), read("theirs"))
            self.openssl("pkeyutl -encap -pubin -inkey pub -out ct -secret theirs")
            self.assertEqual(self.ok("decaps --key key --in ct --secret -"), read("theirs"))
            return
        message, context = (b"", "") if encoding == "der" else (os.urandom(300_000), "boot")
        write("image", message)
        option = f"-pkeyopt context-string:{context}" if context else ""
        self.ok("sign --key key --in image --out sig --context", context)
        self.openssl(f"pkeyutl -verify -pubin -inkey pub -in image -sigfile sig {option}")
        self.openssl(f"pkeyutl -sign -inkey key -in image -out sig {option}")
        self.ok("verify --key pub --in image --signature sig --context", context)
        self.fails("verify --key pub --in image --signature sig --context other", status=1)

    def test_every_set_form_and_encoding(self):
        for name in KEMS + DSAS:
            self.openssl(f"genpkey -algorithm {name} -out made")
            for form in FORMS:
                for encoding in ("pem", "der"):
                    with self.subTest(f"{name} {form} {encoding}"):
                        write("key", self.rewritten("made", name, form, encoding))
                        self.assertIn(f"form: {form}", self.ok("info key").decode())
                        self.use_both_ways(name, encoding)
                        self.ok(
                            f"keygen {name} --out key --force --form {form} --format {encoding}"
                        )
                        self.assertEqual(read("key"), self.rewritten("key", name, form, encoding))
                        self.use_both_ways(name, encoding)

    def test_the_older_layouts(self):
        for name in KEMS + DSAS:
            self.openssl(f"genpkey -algorithm {name} -out made")
            for layout, encoding in (
                ("bare-seed", "pem"),
                ("bare-priv", "pem"),
                ("oqskeypair", "der"),
            ):
                with self.subTest(f"{name} {layout} {encoding}"):
                    write("key", self.rewritten("made", name, layout, encoding))
                    form = "seed" if layout == "bare-seed" else "expanded"
                    self.assertIn(f"form: {form}", self.ok("info key").decode())
                    self.use_both_ways(name, encoding)
                    self.fails("pubkey --key made --out key", "holds a private key")
            pair = read("key")
            write("key", pair[:-1] + bytes([pair[-1] ^ 1]))
            self.fails("pubkey --key key --out pub", "parts disagree")

    def test_the_default_form_is_the_same(self):
        self.ok("keygen ML-DSA-65 --out key")
        self.assertEqual(read("key"), self.openssl("pkey -in key"))

    def test_text_and_other_blocks_around_a_key(self):
        self.openssl("genpkey -algorithm ML-DSA-44 -text -out key")
        certificate = self.openssl("req -x509 -new -key key -subj /CN=x -text -config", os.devnull)
        write("bundle", certificate + self.openssl("genpkey -algorithm ED25519") + read("key"))
        self.assertEqual(
            self.ok("pubkey --key bundle --out -"), self.openssl("pkey -in key -pubout")
        )

    def test_certificates_of_any_issuer(self):
        issuers = ["ED25519", "EC -pkeyopt group:P-256", "ML-DSA-87", "SLH-DSA-SHAKE-256f"]
        for name, issuer in zip(KEMS + DSAS, issuers[:2] + issuers, strict=True):
            self.openssl(f"genpkey -algorithm {issuer} -out ca.key")
            self.openssl(f"req -x509 -new -key ca.key -subj /CN=ca -out ca -config {os.devnull}")
            self.ok(f"keygen {name} --out key --force")
            self.ok("pubkey --key key --out pub")
            self.openssl("x509 -new -force_pubkey pub -subj /CN=x -CA ca -CAkey ca.key -out crt")
            for content in [
                read("key") + read("crt") + read("ca"),
                self.openssl("x509 -in crt -outform DER"),
                self.openssl("x509 -in crt -text -addtrust serverAuth -setalias x"),
            ]:
                with self.subTest(f"{name} {issuer} {content[:20]}"):
                    result = execute(TOOL, "pubkey --cert - --out -", input=content)
                    self.assertEqual(result.stdout, read("pub"), result.stderr)
        self.fails("info --cert ca", "holds a public key for SLH-DSA")
        self.openssl("pkey -in key -pubout -outform DER -out der")
        digest = self.openssl("dgst -sha3-256 der").split()[-1]
        self.assertIn(b"fingerprint: " + digest, self.ok("info key"))

    def test_containers_are_named(self):
        self.ok("keygen ML-DSA-44 --out key")
        request = f"req -new -key key -subj /CN=x -config {os.devnull}"
        self.openssl(f"{request} -x509 -out crt")
        for command, *parts in [
            (request, "a certificate request,", "openssl req"),
            (f"{request} -outform DER", "a certificate request or", "openssl req"),
            ("crl2pkcs7 -nocrl -certfile crt", "PKCS#7", "-print_certs"),
            ("crl2pkcs7 -nocrl -certfile crt -outform DER", "PKCS#7", "-inform DER"),
            ("pkcs12 -export -in crt -inkey key -passout pass:x", "PKCS#12", "-nokeys"),
        ]:
            write("other", self.openssl(command))
            self.fails("info --cert other", *parts)
        sign = "cms -sign -binary -md sha512 -signer crt -inkey key -in crt -outform"
        for how in ("DER", "DER -stream", "PEM", "SMIME", "SMIME -nodetach"):
            write("sig", self.openssl(f"{sign} {how}"))
            verify = "verify --key key --in crt --signature sig"
            self.fails(verify, "is CMS", f"-inform {how.split()[0]}", status=1)

    def test_other_things_are_named(self):
        self.openssl("genpkey -algorithm ML-DSA-87 -out key")
        self.openssl("genpkey -algorithm RSA -out rsa")
        self.openssl("genpkey -algorithm EC -pkeyopt group:P-256 -out ec")
        request = f"req -new -key key -subj /CN=x -config {os.devnull}"
        for command, *parts in [
            ("pkcs8 -topk8 -in key -passout pass:x", "encrypted", "openssl pkey"),
            (f"{request} -x509", "certificate", "openssl x509"),
            (request, "certificate"),
            ("pkcs8 -topk8 -nocrypt -in rsa", "private key for RSA", "keygen"),
            ("pkey -in ec -pubout", "public key for EC"),
            ("rsa -in rsa -traditional", "RSA"),
            ("ec -in ec", "EC"),
            ("genpkey -algorithm ED25519", "Ed25519"),
            ("genpkey -algorithm SLH-DSA-SHA2-128f", "SLH-DSA"),
        ]:
            for encoding in ("PEM", "DER"):
                with self.subTest(f"{command} {encoding}"):
                    write("other", self.openssl(f"{command} -outform {encoding}"))
                    self.fails("pubkey --key other --out pub", '"other"', *parts)


if OPENSSL and b"ML-DSA-65" in execute(OPENSSL, "list -signature-algorithms").stdout:
    OPENSSL = os.path.abspath(OPENSSL)
    main()
else:
    print("SKIPPED: there is no OpenSSL 3.5 or later; set RINGFENCE_OPENSSL to one")
    sys.exit(0)
