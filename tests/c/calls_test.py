"""What the C library does with good and bad input. Usage: calls_test.py LIBRARY LEVEL

The sets share their code, so this takes the library's first of each family.
"""

import ctypes
import re
import subprocess
import sys
import unittest

from library import CONSTANTS, DECLARED, SETS, SYSTEM, function, room, source

KEM = next(s for s in SETS.values() if not s.signs)
DSA = next(s for s in SETS.values() if s.signs)
PEM, DER, CAPACITY = (CONSTANTS[name] for name in ("PEM", "DER", "KEY_FILE_CAPACITY"))


def changed(data, at, *values):
    return data[:at] + bytes(values or [data[at] ^ 1]) + data[at + max(len(values), 1) :]


class Case(unittest.TestCase):
    def ok(self, status):
        self.assertEqual(status, "OK")

    def fails(self, cause, call, sizes, *inputs):
        outputs = [room(size) for size in sizes]
        self.assertEqual(call(*outputs, *inputs), cause)
        self.assertEqual([output.raw for output in outputs], [bytes(size) for size in sizes])


class Library(Case):
    def symbols(self, which):
        listed = subprocess.check_output(["nm", "-D", which, sys.argv[1]], text=True)
        return {line.split()[-1] for line in listed.splitlines()}

    def test_it_has_its_level(self):
        self.assertEqual(function("ringfence_level")().decode(), sys.argv[2])

    def test_it_exports_only_the_header(self):
        prefixes = tuple(s.prefix for s in SETS.values())
        wanted = {name for name in DECLARED if "_ml_" not in name or name.startswith(prefixes)}
        self.assertEqual(self.symbols("--defined-only"), wanted)

    def test_it_needs_no_heap_and_no_cpp_library(self):
        needed = self.symbols("--undefined-only")
        self.assertTrue(any("getrandom" in name for name in needed))
        self.assertEqual([n for n in needed if re.search("alloc|^free|^_Z|CXX|Unwind", n)], [])


class Keys(Case):
    def test_a_seed_gives_the_generated_keys(self):
        for s in KEM, DSA:
            drawn = bytes(range(s.seed_size))
            pk, sk, seed = room(s.pk_size), room(s.sk_size), room(s.seed_size)
            self.ok(s.generate(pk, sk, source(drawn)))
            self.ok(s.generate_seed(seed, source(drawn)))
            self.assertEqual((seed.raw, s.keys(drawn)), (drawn, (pk.raw, sk.raw)))

    def test_a_null_function_is_the_system(self):
        seeds = [room(KEM.seed_size) for _ in range(2)]
        for seed in seeds:
            self.ok(KEM.generate_seed(seed, SYSTEM))
        self.assertEqual(len({seed.raw[i : i + 8] for seed in seeds for i in range(0, 64, 8)}), 16)

    def test_failures(self):
        for s in KEM, DSA:
            pk, sk = s.keys()
            both = s.pk_size, s.sk_size
            self.fails("RANDOM_FAILURE", s.generate, both, source(b"", healthy=False))
            self.fails("RANDOM_FAILURE", s.generate_seed, [s.seed_size], source(b"", healthy=False))
            self.fails("WRONG_LENGTH", s.from_seed, both, bytes(s.seed_size + 1))
            self.fails("WRONG_LENGTH", s.public_key, [s.pk_size], pk)
            self.fails("INVALID_KEY", s.public_key, [s.pk_size], changed(sk, 300, 255, 255))
            self.assertEqual(s.validate(s.keys(b"other")[1][:384] + sk[384:]), "INVALID_KEY")
            self.assertEqual(s.validate((None, 0)), "WRONG_LENGTH")

    def test_a_key_that_changes_during_a_hardened_call(self):
        pk = ctypes.create_string_buffer(KEM.keys()[0], KEM.pk_size)

        def fill(_state, out, size):
            pk[-1] = bytes([pk.raw[-1] ^ 1])
            ctypes.memset(out, 1, size)
            return True

        random = type(source(b"")[0])(fill), None
        status = KEM.encapsulate(room(KEM.size), room(32), (pk, len(pk)), random)
        self.assertEqual(status, "FAULT_DETECTED" if sys.argv[2] == "hardened" else "OK")


class Kem(Case):
    def test_exchange(self):
        pk, sk = KEM.keys()
        c, sent, received = room(KEM.size), room(32), room(33)
        self.ok(KEM.encapsulate(c, sent, pk, SYSTEM))
        self.ok(KEM.decapsulate(ctypes.addressof(received) + 1, c.raw, sk))  # of any alignment
        self.assertEqual(received.raw, b"\x55" + sent.raw)
        self.ok(KEM.decapsulate(received, changed(c.raw, 9), sk))
        self.assertNotEqual(received.raw[:32], sent.raw)

    def test_failures(self):
        pk, sk = KEM.keys()
        c, both = bytes(KEM.size), (KEM.size, 32)
        self.fails("WRONG_LENGTH", KEM.encapsulate, both, pk + b"\0", SYSTEM)
        self.fails("INVALID_KEY", KEM.encapsulate, both, changed(pk, 300, 255, 255), SYSTEM)
        self.fails("RANDOM_FAILURE", KEM.encapsulate, both, pk, source(b"", healthy=False))
        self.fails("WRONG_LENGTH", KEM.decapsulate, [32], c[1:], sk)
        self.fails("WRONG_LENGTH", KEM.decapsulate, [32], c, sk[:-1])
        self.fails("INVALID_KEY", KEM.decapsulate, [32], c, changed(sk, len(sk) - 33))
        self.fails("INVALID_KEY", KEM.decapsulate, [32], c, changed(sk, 300, 255, 255))


class Dsa(Case):
    def setUp(self):
        self.pk, self.sk = DSA.keys()
        self.sigma = room(DSA.size)

    def stream(self, start, key, *pieces):
        stream = room(640)
        self.ok(start(stream, b"context", key))
        for piece in pieces:
            DSA.absorb(stream, piece)
        return stream

    def test_every_form_signs_alike(self):
        self.ok(DSA.sign_deterministic(self.sigma, b"message", b"context", self.sk))
        stream = self.stream(DSA.start_signing, self.sk, b"me", (None, 0), b"ssage")
        mu = room(64)
        self.ok(DSA.mu(mu, stream))
        for sign, message in [
            (DSA.sign, (b"message", b"context")),
            (DSA.sign_stream, (stream,)),
            (DSA.sign_mu, (mu.raw,)),
        ]:
            again = room(DSA.size)
            self.ok(sign(again, *message, self.sk, source(bytes(32))))
            self.assertEqual(again.raw, self.sigma.raw)

    def test_refusals(self):
        self.ok(DSA.sign(self.sigma, b"message", b"context", self.sk, SYSTEM))
        good = self.sigma.raw, b"message", b"context", self.pk
        self.ok(DSA.verify(*good))
        for i, argument in enumerate(good):
            wrong = [*good[:i], changed(argument, 0), *good[i + 1 :]]
            self.assertEqual(DSA.verify(*wrong), "INVALID_SIGNATURE")
        self.assertEqual(DSA.verify(good[0][:-1], *good[1:]), "WRONG_LENGTH")
        self.assertEqual(DSA.verify(*good[:3], self.pk[:-1]), "WRONG_LENGTH")
        self.assertEqual(DSA.verify(*good[:2], bytes(256), self.pk), "CONTEXT_TOO_LONG")
        self.assertEqual(DSA.verify_mu(good[0], bytes(63), self.pk), "WRONG_LENGTH")

    def test_digests(self):
        sha_256, digest = CONSTANTS["SHA_256"], bytes(range(32))
        self.ok(DSA.sign_digest(self.sigma, sha_256, digest, b"context", self.sk, SYSTEM))
        for status, *message in [
            ("OK", sha_256, digest, b"context"),
            ("INVALID_SIGNATURE", CONSTANTS["SHA3_256"], digest, b"context"),
            ("WRONG_LENGTH", CONSTANTS["SHA_512"], digest, b"context"),
            ("CONTEXT_TOO_LONG", sha_256, digest, bytes(256)),
            *(("OUT_OF_RANGE", no_hash, digest, b"context") for no_hash in (0, 13, 256 + sha_256)),
        ]:
            self.assertEqual(DSA.verify_digest(self.sigma.raw, *message, self.pk), status)
        self.fails("OUT_OF_RANGE", DSA.sign_digest, [DSA.size], 0, digest, b"", self.sk, SYSTEM)

    def test_failures_of_signing(self):
        for cause, context, key, random in [
            ("CONTEXT_TOO_LONG", bytes(256), self.sk, SYSTEM),
            ("WRONG_LENGTH", b"", self.pk, SYSTEM),
            ("INVALID_KEY", b"", changed(self.sk, 300, 255, 255), SYSTEM),
            ("RANDOM_FAILURE", b"", self.sk, source(b"", healthy=False)),
        ]:
            self.fails(cause, DSA.sign, [DSA.size], (None, 0), context, key, random)

    def test_streams(self):
        self.ok(DSA.sign(self.sigma, b"message", b"context", self.sk, SYSTEM))
        sigma, (other_pk, other_sk) = self.sigma.raw, DSA.keys(b"other")
        stream = self.stream(DSA.start_verifying, self.pk, b"mess")
        copy = ctypes.create_string_buffer(stream.raw, 640)
        DSA.absorb(copy, b"age")
        self.ok(DSA.verify_stream(sigma, copy, self.pk))
        self.assertEqual(DSA.verify_stream(sigma, stream, self.pk), "INVALID_SIGNATURE")
        self.assertEqual(DSA.verify_stream(sigma, copy, other_pk), "INVALID_SIGNATURE")
        self.fails("INVALID_KEY", DSA.sign_stream, [DSA.size], copy, other_sk, SYSTEM)
        self.assertEqual(DSA.has_absorbed(copy, 7 + (1 << 32)), "WRONG_LENGTH")
        self.assertEqual(DSA.agree(stream, copy), "FAULT_DETECTED")
        DSA.end(copy)
        self.assertEqual(copy.raw, bytes(640))
        DSA.absorb(copy, b"message")
        self.assertEqual(DSA.verify_stream(sigma, copy, self.pk), "NOT_STARTED")

    def test_a_stream_keeps_the_cause_of_its_failed_start(self):
        for cause, context, key in [
            ("WRONG_LENGTH", b"", self.pk),
            ("CONTEXT_TOO_LONG", bytes(256), self.sk),
        ]:
            stream = room(640)
            self.assertEqual(DSA.start_signing(stream, context, key), cause)
            DSA.absorb(stream, b"message")
            self.fails(cause, DSA.sign_stream, [DSA.size], stream, self.sk, SYSTEM)

    def test_a_null_piece_ends_the_stream(self):
        stream = self.stream(DSA.start_signing, self.sk, (None, 5))
        self.fails("NOT_STARTED", DSA.sign_stream, [DSA.size], stream, self.sk, SYSTEM)


class Mistakes(Case):
    def test_each_pointer_of_each_function_null(self):
        tried = 0
        for name, (result, parameters) in DECLARED.items():
            if not name.startswith((KEM.prefix, DSA.prefix)):
                continue
            buffers = [i for i, kind in enumerate(parameters) if kind.endswith("*")]
            for null in buffers[:-1] if "ringfence_random" in parameters else buffers:
                rooms = {i: ctypes.create_string_buffer(8192) for i in buffers if i != null}
                other = [
                    1 if kind in ("size_t", "uint64_t", "uint32_t", "int") else None
                    for kind in parameters
                ]
                status = function(name)(*(rooms.get(i, value) for i, value in enumerate(other)))
                wanted = None if result == "void" else CONSTANTS["NULL_POINTER"]
                self.assertEqual(status, wanted, f"argument {null} of {name}")
                tried += 1
        self.assertGreater(tried, 70)

    def test_an_overlap_damages_no_input(self):
        pk = KEM.keys()[0]
        both, secret = ctypes.create_string_buffer(pk, 4096), room(32)
        end = ctypes.addressof(both) + len(pk)
        self.assertEqual(
            KEM.encapsulate(end - 1, secret, (both, len(pk)), SYSTEM), "BUFFERS_OVERLAP"
        )
        self.assertEqual((both.raw[: len(pk)], secret.raw), (pk, bytes(32)))
        self.ok(KEM.encapsulate(end, secret, (both, len(pk)), SYSTEM))
        self.assertEqual(KEM.encapsulate(end, end + 5, pk, SYSTEM), "BUFFERS_OVERLAP")


class KeyFiles(Case):
    def write(self, call, form, key, capacity=CAPACITY, cause="OK"):
        file, size = room(capacity), ctypes.c_size_t(99)
        self.assertEqual(call(file, capacity, ctypes.byref(size), form, key), cause)
        if cause != "OK":
            self.assertEqual((size.value, file.raw), (0, bytes(capacity)))
        return file.raw[: size.value]

    def test_the_longest_of_each_set_fits_and_reads_back(self):
        for s in SETS.values():
            keys, pk, sk = s.keys(), room(s.pk_size), room(s.sk_size)
            file = self.write(s.write_secret_key, PEM, keys[1])
            self.ok(s.read_secret_key(pk, sk, b"Our key:\r\n" + file.replace(b"\n", b"\r\n")))
            self.assertEqual((pk.raw, sk.raw), keys)

    def test_failures_of_writing(self):
        pk, sk = KEM.keys()
        size = len(self.write(KEM.write_public_key, DER, pk))
        self.write(KEM.write_public_key, DER, pk, size)
        self.write(KEM.write_public_key, DER, pk, size - 1, "WRONG_LENGTH")
        self.write(KEM.write_public_key, PEM, pk, size, "WRONG_LENGTH")
        self.write(KEM.write_public_key, 0, pk, cause="OUT_OF_RANGE")
        self.write(KEM.write_public_key, PEM, changed(pk, 300, 255, 255), cause="INVALID_KEY")
        self.write(KEM.write_secret_key, PEM, pk, cause="WRONG_LENGTH")
        mixed = KEM.keys(b"other")[1][:384] + sk[384:]
        self.write(KEM.write_secret_key, PEM, mixed, cause="INCONSISTENT_KEY")

    def test_failures_of_reading(self):
        public = self.write(KEM.write_public_key, PEM, KEM.keys()[0])
        self.fails("WRONG_ALGORITHM", DSA.read_public_key, [DSA.pk_size], public)
        self.fails("MALFORMED_PEM", KEM.read_public_key, [KEM.pk_size], public[:-40])
        self.fails("NO_KEY_FOUND", KEM.read_public_key, [KEM.pk_size], (None, 0))
        self.fails("FOUND_PUBLIC_KEY", KEM.read_secret_key, [KEM.pk_size, KEM.sk_size], public)
        self.fails("NO_CERTIFICATE_FOUND", KEM.read_unverified_certificate, [KEM.pk_size], public)


unittest.main(argv=sys.argv[:1])
