// Compiled for the Cortex-M4, to show that reading and writing keys needs no heap or exceptions.
#include <ringfence/interop/key_file.hpp>

namespace rf = ringfence;

rf::Status read_public(rf::MlDsa65::PublicKey& pk, rf::Bytes der) { return rf::der::read(pk, der); }

rf::Status read_certified(rf::MlDsa65::PublicKey& pk, rf::Bytes file) {
  return rf::read_unverified_certificate(pk, file);
}

rf::Status rewrite_secret(rf::MutableBytes der, rf::Bytes file) {
  rf::MlKem512::PublicKey pk;
  rf::MlKem512::SecretKey sk;
  const rf::Status status = rf::read_key_file<rf::MlKem512>(pk, sk, file);
  return status == rf::Status::ok ? rf::der::write(der, sk, rf::der::Form::both) : status;
}
