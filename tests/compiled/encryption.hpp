// The encryption schemes, to be linked: behind one interface on bytes, and some under `FoKem`.
#pragma once

#include <string>
#include <variant>

#include <ringfence/estimate/schemes.hpp>
#include <ringfence/schemes/fo_kem.hpp>
#include <ringfence/schemes/lwe.hpp>
#include <ringfence/schemes/mlwe.hpp>
#include <ringfence/schemes/mlwr.hpp>

#include "compiled/calls.hpp"
#include "support/glitching.hpp"

namespace test {

using GlitchingMlwr = rf::Mlwr<4, 4, rf::CheckedNTT<GlitchingFused<rf::MlDsaRing>>>;

struct Keys {
  Buffer pk, sk;
  friend bool operator==(const Keys&, const Keys&) = default;
};

/// Keys are loaded from their bytes in each call. One that does not load is then used all the same.
struct AnyPke {
  Keys keys(std::uint64_t seed) const;
  Buffer message(Seeded& random) const;
  /// These two throw unless they succeed.
  Buffer encrypted(const Buffer& message, const Buffer& pk, const Buffer& coins) const;
  Buffer decrypted(const Buffer& ciphertext, const Buffer& sk) const;

  std::string name;
  std::variant<rf::estimate::LweSet, rf::estimate::MlwrSet> set;
  rf::estimate::Sizes sizes;
  std::size_t seed_size, message_size;
  std::uint32_t modulus;
  Status (*generate)(Keys&, const Buffer& random);
  Status (*load_public)(const Buffer&);
  Status (*load_secret)(const Buffer&);
  Status (*encrypt)(Buffer& ciphertext, const Buffer& message, const Buffer& pk,
                    const Buffer& coins);
  Status (*decrypt)(Buffer& message, const Buffer& ciphertext, const Buffer& sk);
};

/// `Lwe640`, `Mlwe768`, and `MlwrP1` to `MlwrP4`.
const std::vector<AnyPke>& named_schemes();
/// Other engines and parameters.
const std::vector<AnyPke>& scheme_variants();
/// Sets that fail to decrypt often enough to measure it.
const std::vector<AnyPke>& noisy_schemes();
/// Checked schemes on an engine that `Glitch` controls.
const std::vector<AnyPke>& glitching_schemes();

}  // namespace test
