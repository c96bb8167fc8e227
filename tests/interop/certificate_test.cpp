#include "support/der.hpp"

namespace certificate_test {

using namespace test;

using Dsa = compiled::MlDsa<44>;

Buffer bits(const auto&... parts) { return element(3, Buffer{0}, parts...); }
Buffer name(std::uint8_t letter) {
  return sequence(element(0x31, sequence(from_hex("0603550403"), element(12, Buffer{letter}))));
}
Buffer ed25519() { return sequence(from_hex("06032b6570")); }
Buffer foreign_key(std::size_t size) { return sequence(ed25519(), bits(Buffer(size, 7))); }

/// The fields of a certificate of version 3, for a test to change.
struct Fields {
  Buffer der() const {
    return sequence(sequence(version, integer(1), ed25519(), name(issuer), sequence(),
                             name(subject), key, rest),
                    ed25519(), signature);
  }
  std::string pem(std::string_view label = "CERTIFICATE") const { return pem_of(label, der()); }

  Buffer key;
  std::uint8_t subject = 'a';
  std::uint8_t issuer = 'b';
  Buffer version = element(0xA0, integer(2));
  Buffer rest = element(0xA3, sequence());
  Buffer signature = bits(Buffer(64, 1));
};

struct Files {
  /// Requires that success gives the right key, and that a failure gives none.
  Status read(rf::ByteView file) const {
    Dsa::PublicKey pk = other.pk;
    const Status status = rf::read_unverified_certificate(pk, file);
    REQUIRE((status == Status::ok ? pk == keys.pk : !pk.is_set() && all_zero(pk.bytes())));
    return status;
  }

  Status read_both_ways(const Fields& fields) const {
    const Status status = read(fields.der());
    CHECK(read(fields.pem()) == status);
    return status;
  }

  Fields changed(Buffer Fields::* field, Buffer value) const {
    Fields fields = leaf;
    fields.*field = std::move(value);
    return fields;
  }

  KeyPair<Dsa> keys{1};
  KeyPair<Dsa> other{2};
  Fields leaf{der_of(keys.pk), 'a', 'b'};
  Fields middle{der_of(other.pk), 'b', 'c'};
  Fields root{foreign_key(32), 'c', 'c'};
};

TEST_CASE_METHOD(Files, "certificates: every version, and signatures of any size") {
  Fields first_version = changed(&Fields::version, {});
  first_version.rest = {};
  for (const Fields& fields : {
           leaf,
           first_version,
           changed(&Fields::rest, join(element(0x81, Buffer{0}), element(0x82, Buffer{0}))),
           changed(&Fields::signature, bits(Buffer(70'000, 1))),
       }) {
    CHECK(read_both_ways(fields) == Status::ok);
    Dsa::PublicKey pk;
    CHECK(rf::read_key_file(pk, fields.der()) == Status::found_certificate);
    CHECK(rf::read_key_file(pk, fields.pem()) == Status::found_certificate);
  }
}

TEST_CASE("certificates: the key of every set is found") {
  for (const rf::der::Algorithm& algorithm : rf::der::algorithms) {
    const Buffer key(algorithm.public_size, 9);
    const Fields fields{sequence(sequence(element(6, algorithm.oid())), bits(key))};
    const std::string file = "\n\n" + fields.pem();
    rf::CertificateFinder finder;
    REQUIRE(finder.find(file, rf::der::algorithms) == Status::ok);
    CHECK(finder.info().algorithm == &algorithm);
    CHECK(std::ranges::equal(finder.info().public_key, key));
    CHECK(finder.block().line == 3);
    CHECK(finder.find(file, {}) == Status::wrong_algorithm);
    CHECK(finder.info().public_key.empty());
  }
}

TEST_CASE_METHOD(Files, "certificates: as they are saved") {
  const std::string pem = leaf.pem();
  const std::string secret = pem_of("PRIVATE KEY", der_of(other.sk, rf::der::Form::seed));
  const Buffer trust = sequence(element(12, Buffer{'x'}));
  for (const std::string& text : {
           "Certificate:\n    Data:\n" + pem + "---\n",
           secret + pem + pem_of("PUBLIC KEY", der_of(other.pk)),
           middle.pem("CERTIFICATE REQUEST") + pem,
           leaf.pem("X509 CERTIFICATE"),
           leaf.pem("X.509 CERTIFICATE"),
           leaf.pem("TRUSTED CERTIFICATE"),
           pem_of("TRUSTED CERTIFICATE", join(leaf.der(), trust)),
           "{\"pem\": \"" + pem + "\"}",
           "From -----BEGIN CERTIFICATE----- to -----END CERTIFICATE-----:\n" + pem,
           pem + "# -----BEGIN CERTIFICATE-----\n# MIIB\n# -----END CERTIFICATE-----\n",
           pem + std::string(rf::max_key_file_size - pem.size(), '\n'),
       }) {
    CAPTURE(text.substr(0, 80));
    CHECK(read(text) == Status::ok);
  }
  CHECK(read(pem_of("CERTIFICATE", join(leaf.der(), trust))) == Status::malformed_certificate);
  CHECK(read(std::string(rf::max_key_file_size + 1, ' ')) == Status::key_file_too_large);
}

TEST_CASE_METHOD(Files, "certificates: a chain gives its first key, and nothing else gives any") {
  const auto chain = [&](const auto&... links) {
    const Status status = read(join(links.der()...));
    CHECK(read((links.pem() + ...)) == status);
    return status;
  };
  CHECK(chain(leaf, middle, root) == Status::ok);
  CHECK(chain(leaf, leaf, middle) == Status::ok);
  CHECK(chain(middle, leaf) == Status::several_keys);
  CHECK(chain(leaf, root, middle) == Status::several_keys);
  CHECK(chain(leaf, Fields{middle.key, 'a', 'b'}) == Status::several_keys);
  CHECK(chain(Fields{leaf.key, 'a', 'a'}, Fields{middle.key, 'a', 'a'}) == Status::several_keys);
  // An issuer's key never stands in for one that does not fit, or is damaged.
  const Fields issuer{leaf.key, 'b', 'b'};
  CHECK(chain(Fields{foreign_key(32)}, issuer) == Status::wrong_algorithm);
  for (const char* before : {"", "\"pem\": \""}) {
    for (const std::size_t at : {28U, 40U, 900U}) {
      std::string damaged = Fields{middle.key}.pem();
      CHECK(read(before + damaged.erase(at, 4) + issuer.pem()) == Status::malformed_certificate);
      CHECK(read(before + damaged.insert(at + 8, "*") + issuer.pem()) == Status::malformed_pem);
    }
  }
  CHECK(read(leaf.pem() + middle.pem().substr(0, 200)) == Status::malformed_pem);

  const std::string file = leaf.pem() + middle.pem() + leaf.pem();
  rf::CertificateFinder finder;
  CHECK(finder.find(file, rf::der::algorithms) == Status::several_keys);
  CHECK(finder.count() == 3);
  CHECK(finder.block().text.size() + 1 == leaf.pem().size());
  CHECK(finder.block().text.data() == rf::ByteView(file).last(leaf.pem().size()).data());
}

TEST_CASE_METHOD(Files, "certificates: other things, and other keys") {
  const Buffer request =
      sequence(sequence(integer(0), name('a'), leaf.key, element(0xA0, Buffer())), ed25519(),
               leaf.signature);
  for (const Buffer& der : {Buffer(), leaf.key, der_of(keys.sk, rf::der::Form::both), request}) {
    CHECK(read(der) == Status::no_certificate_found);
    CHECK(read(pem_of("CERTIFICATE REQUEST", der)) == Status::no_certificate_found);
    CHECK(read(pem_of("CERTIFICATE", der)) == Status::malformed_certificate);
  }
  for (const Buffer& key :
       {foreign_key(32), foreign_key(9000), der_of(KeyPair<compiled::MlKem<512>>().pk)}) {
    CHECK(read_both_ways({key}) == Status::wrong_algorithm);
  }
  const Buffer oid = element(6, rf::der::algorithm_of<Dsa::PublicKey>.oid());
  for (const Buffer& key : {
           sequence(ed25519()),
           sequence(sequence(oid), bits(Buffer(1311))),
           sequence(sequence(oid), bits(Buffer(9000))),
           sequence(sequence(oid, Buffer{5, 0}), bits(keys.pk.bytes())),
           sequence(sequence(oid), bits(keys.pk.bytes()), integer(0)),
       }) {
    CHECK(read_both_ways({key}) == Status::malformed_certificate);
  }
}

TEST_CASE_METHOD(Files, "certificates: DER is strict") {
  const Buffer der = leaf.der();
  for (std::size_t size = 2; size < der.size(); size += size < 80 ? 1 : 37) {
    REQUIRE(read(rf::Bytes(der).first(size)) == Status::malformed_certificate);
  }
  CHECK(read(rf::Bytes(der).first(der.size() - 1)) == Status::malformed_certificate);
  CHECK(read(join(der, Buffer{'\n'})) == Status::malformed_certificate);
  for (const Fields& fields : {
           changed(&Fields::version, element(0xA0, integer(3))),
           changed(&Fields::version, element(0xA0, integer(2), integer(2))),
           changed(&Fields::version, element(0xA0, element(2, Buffer{0, 2}))),
           changed(&Fields::rest, join(leaf.rest, leaf.rest)),
           changed(&Fields::rest, Buffer{0xA3, 1}),
           changed(&Fields::rest, Buffer{0xA3, 0x80, 0, 0}),
           changed(&Fields::rest, Buffer{0xA3, 0x81, 1, 0}),
           changed(&Fields::rest, join(Buffer{0xA3, 0x82, 0, 0x80}, Buffer(128))),
           changed(&Fields::signature, {}),
           changed(&Fields::signature, join(leaf.signature, integer(0))),
       }) {
    CHECK(read(fields.pem()) == Status::malformed_certificate);
    CHECK(read(fields.der()) != Status::ok);
  }
}

}  // namespace certificate_test
