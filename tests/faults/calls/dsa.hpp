// Signing and verifying.
#pragma once

#include <memory>

#include "faults/forgeries.hpp"
#include "keys.hpp"

namespace faults {

/// How the message and the key reach the library.
enum class Form : std::uint8_t { message, prepared, digest, mu, stream };

/// A key pair, a message, and an rnd with which FIPS 204 takes three attempts. It rejects the first
/// for z alone, and the second for r0 alone.
class Signing {
 public:
  Signing(Rig& rig, int set, Form form, u32 variant);

  Invocation signing(bool healthy = true) const;
  Invocation verification(const Buffer& signature, const Buffer& text) const;
  /// Signing, after a call with other inputs.
  WholeCall after_another() const;
  /// The same, with the signatures of later attempts taken as right.
  WholeCall target() const;

  /// Attempts count from 0.
  test::ModelSigner::Attempt attempt(std::size_t number) const;
  Buffer signature() const { return attempt(2).signature; }
  /// Made with no secret, for a verifier that takes c·t1 to be 0.
  Buffer forgery() const;
  Buffer forged(const Forgery& kind) const { return kind.make(set_, encoding_, mu_); }

  KeyPair keys;
  Buffer message;
  u32 rnd_seed;

 private:
  std::vector<Argument> message_and_key(const Buffer& text, const std::string& kind) const;
  Buffer representative(const Buffer& text) const;

  Rig& rig_;
  int set_;
  Form form_;
  Buffer context_;
  Buffer encoding_;
  test::ModelSigner model_;
  Buffer mu_;
};

}  // namespace faults
