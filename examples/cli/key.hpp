// A key whose parameter set is known only at run time.
#pragma once

#include <functional>
#include <memory>

#include <ringfence/interop/der_inspect.hpp>

#include "buffer.hpp"

namespace cli {

namespace rf = ringfence;

/// A key pair, or only its public half.
class Key {
 public:
  virtual ~Key() = default;

  virtual const rf::der::Algorithm& algorithm() const = 0;
  virtual rf::Status generate() = 0;
  virtual rf::Status load(const rf::der::KeyInfo& info) = 0;

  virtual rf::Bytes public_bytes() const = 0;
  virtual rf::Bytes secret_bytes() const = 0;
  /// Empty if the key was loaded without it.
  virtual rf::Bytes seed() const = 0;
  virtual rf::Status public_der(Buffer& out) const = 0;
  virtual rf::Status secret_der(Buffer& out, rf::der::Form form) const = 0;
};

class KemKey : public Key {
 public:
  virtual std::size_t ciphertext_size() const = 0;
  virtual rf::Status encapsulate(Buffer& ciphertext, Buffer& secret) const = 0;
  virtual rf::Status decapsulate(Buffer& secret, rf::Bytes ciphertext) const = 0;
};

/// Gives the next piece of a message at each call, and nothing at its end.
using Pieces = std::function<rf::Bytes()>;

class DsaKey : public Key {
 public:
  virtual std::size_t signature_size() const = 0;
  virtual rf::Status sign(Buffer& signature, const Pieces& message, rf::Bytes context) const = 0;
  virtual rf::Status verify(rf::Bytes signature, const Pieces& message,
                            rf::Bytes context) const = 0;
};

std::unique_ptr<Key> make_kem_key(const rf::der::Algorithm& algorithm);
std::unique_ptr<Key> make_dsa_key(const rf::der::Algorithm& algorithm);

/// An empty `KemKey` or `DsaKey`, by the algorithm's family.
inline std::unique_ptr<Key> make_key(const rf::der::Algorithm& algorithm) {
  return algorithm.family == rf::der::Family::ml_kem ? make_kem_key(algorithm)
                                                     : make_dsa_key(algorithm);
}

}  // namespace cli
