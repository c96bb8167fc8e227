// Known-answer tests of ML-KEM and ML-DSA, for firmware to call at power-on.
#pragma once

#include "ringfence/schemes/self_test/steps.hpp"

namespace ringfence {

/// `ok` if `Scheme` gives the known answers, and else `fault_detected`. It is any set of ML-KEM or
/// ML-DSA, at any level of protection and on any engine.
///
/// ML-KEM generates keys, encapsulates, decapsulates and rejects an altered ciphertext. ML-DSA
/// generates keys, signs in two attempts, verifies and refuses an altered signature.
template <class Scheme>
RINGFENCE_INLINE Status self_test() {
  namespace known = detail::known_answers;
  static_assert(known::IsKem<Scheme> || known::IsDsa<Scheme>,
                "There are known answers for ML-KEM and ML-DSA only: name a set such as MlKem768.");
  known::Transcript transcript;
  if constexpr (known::IsKem<Scheme>) {
    known::exchange<Scheme>(transcript);
    return transcript.verdict(known::of_kem<Scheme>);
  } else if constexpr (known::IsDsa<Scheme>) {
    known::sign_and_verify<Scheme>(transcript);
    return transcript.verdict(known::of_dsa<Scheme>.digest);
  } else {
    return Status::fault_detected;
  }
}

/// The same for a boot loader, which links neither key generation nor signing: ML-DSA loads a key,
/// verifies a signature and refuses an altered one.
template <class Scheme>
RINGFENCE_INLINE Status self_test_verification() {
  namespace known = detail::known_answers;
  static_assert(known::IsDsa<Scheme>, "Only ML-DSA verifies: name a set such as MlDsa65.");
  known::Transcript transcript;
  if constexpr (known::IsDsa<Scheme>) known::load_and_verify<Scheme>(transcript);
  return transcript.verdict(known::of_verification);
}

}  // namespace ringfence
