// Reads an ML-KEM or ML-DSA key from the content of a file, whether that is PEM or DER.
#pragma once

#include "ringfence/interop/certificate_finder.hpp"
#include "ringfence/interop/der.hpp"
#include "ringfence/interop/key_finder.hpp"

namespace ringfence {

/// Reads the file's one public key of this parameter set.
template <class Format>
Status read_key_file(BasicPublicKey<Format>& pk, ByteView file) {
  KeyFinder finder;
  const Status status =
      finder.find(file, der::KeyKind::public_key, {&der::algorithm_of<BasicPublicKey<Format>>, 1});
  return wipe_unless_ok(status == Status::ok ? der::load(pk, finder.info()) : status, pk);
}

/// Reads the file's one private key of this parameter set, and derives its public key.
template <class Scheme>
Status read_key_file(typename Scheme::PublicKey& pk, typename Scheme::SecretKey& sk,
                     ByteView file) {
  KeyFinder finder;
  Status status = finder.find(file, der::KeyKind::secret_key,
                              {&der::algorithm_of<typename Scheme::SecretKey>, 1});
  if (status == Status::ok) status = der::load<Scheme>(pk, sk, finder.info());
  return wipe_unless_ok(status, pk, sk);
}

/// Reads the public key in an X.509 certificate, or in the first of a chain. It checks no chain,
/// signature, date, name or key usage, so the key deserves only the trust that the file does.
template <class Format>
Status read_unverified_certificate(BasicPublicKey<Format>& pk, ByteView file) {
  CertificateFinder finder;
  const Status status = finder.find(file, {&der::algorithm_of<BasicPublicKey<Format>>, 1});
  return wipe_unless_ok(status == Status::ok ? der::load(pk, finder.info()) : status, pk);
}

}  // namespace ringfence
