// Keys from stored certificates, and the version macros. Usage: api_certificates FOLDER
//
// OpenSSL made the certificates for the stored keys. One is of version 1 and signs itself. The
// other is of version 3, and is followed by that of its issuer, the stored ML-DSA-87 key.
#include <fstream>
#include <iterator>
#include <string>

#include <ringfence/interop/key_file.hpp>

#include "expect.hpp"

#if RINGFENCE_VERSION < 200
#error "The version has gone back."
#endif

namespace {

std::string content(const std::string& path) {
  std::ifstream in(path, std::ios::binary);
  EXPECT(in.is_open());
  return {std::istreambuf_iterator<char>(in), {}};
}

}  // namespace

int main(int argc, char** argv) {
  EXPECT(argc == 2);
  const std::string folder = argv[1];
  const std::string signer = content(folder + "/ML-DSA-44.certificate.der");
  const std::string chain = content(folder + "/ML-KEM-768.chain.pem");

  rf::MlDsa44::PublicKey pk, stored;
  EXPECT_OK(rf::read_key_file(stored, content(folder + "/ML-DSA-44.pem")));
  EXPECT_OK(rf::read_unverified_certificate(pk, signer));
  EXPECT(pk == stored);
  EXPECT(rf::read_key_file(pk, signer) == rf::Status::found_certificate);
  EXPECT(rf::read_unverified_certificate(pk, chain) == rf::Status::wrong_algorithm);
  EXPECT(rf::read_unverified_certificate(pk, "text") == rf::Status::no_certificate_found);
  EXPECT(rf::read_unverified_certificate(pk, signer + '\n') == rf::Status::malformed_certificate);
  EXPECT(rf::read_unverified_certificate(pk, chain + chain) == rf::Status::several_keys);

  rf::CertificateFinder finder;
  rf::KeyFinder keys;
  const std::string recipient = content(folder + "/ML-KEM-768.pem");
  EXPECT_OK(keys.find(recipient, rf::der::KeyKind::public_key, rf::der::algorithms));
  EXPECT_OK(finder.find(chain, rf::der::ml_kem_algorithms));
  EXPECT(finder.info().algorithm->name == "ML-KEM-768");
  EXPECT(std::ranges::equal(finder.info().public_key, keys.info().public_key));
  EXPECT(finder.count() == 2 && finder.block().line == 1);

  EXPECT(RINGFENCE_VERSION_STRING == std::to_string(RINGFENCE_VERSION_MAJOR) + '.' +
                                         std::to_string(RINGFENCE_VERSION_MINOR) + '.' +
                                         std::to_string(RINGFENCE_VERSION_PATCH));
}
