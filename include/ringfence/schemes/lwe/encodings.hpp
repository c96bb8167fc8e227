// The conditions and encodings that plain LWE and Module-LWE share.
#pragma once

#include "ringfence/encode/serialize.hpp"

namespace ringfence::detail::lwe {

/// S and T have `KeyEntries` residues, U has `UEntries`, and V and the message have `Digits`.
template <u64 Q, u32 P, i32 Beta, size_t KeyEntries, size_t UEntries, size_t Digits>
struct Encodings {
  static_assert(Q > 256 && Q < (1U << 24), "q must be between 257 and 2^24 - 1, to be packed.");
  static_assert(P >= 2 && P <= 256, "p must be from 2 to 256, since a digit takes one byte.");
  static_assert(std::gcd(Q, u64{P}) == 1,
                "p and q must be coprime, or reducing mod p removes the noise: take a prime q.");
  static_assert(Beta >= 1 && Beta <= 127, "Beta must be from 1 to 127: with 0 there is no noise.");
  static_assert(
      u64{P} * Beta + P - 1 <= (Q - 1) / 2,
      "Even one noise term would wrap around q: take a larger q, or a smaller p or Beta.");

  using Residue = Exact<Q>;
  using SecretEntry = Offset<Beta, Beta>;
  using Short = Small<Beta>;
  using Noise = Small<Beta, static_cast<i32>(P)>;  ///< times p
  using MessageDigit = Digit<P>;

  static constexpr size_t t_size = encoded_size<Residue, KeyEntries>;
  static constexpr size_t u_size = encoded_size<Residue, UEntries>;
  static constexpr size_t v_size = encoded_size<Residue, Digits>;

  static constexpr size_t seed_size = 32 + 32;                                  ///< δ ‖ σ
  static constexpr size_t public_size = 32 + t_size;                            ///< δ ‖ T
  static constexpr size_t secret_size = encoded_size<SecretEntry, KeyEntries>;  ///< S
  static constexpr size_t ciphertext_size = u_size + v_size;                    ///< U ‖ V
  static constexpr size_t message_size = Digits;
  static constexpr u32 message_modulus = P;

  template <class Backend>
  static bool valid_public(Bytes pk) {
    return valid_fields<Backend, Residue, KeyEntries, Q>(pk.subspan(32));
  }
  template <class Backend>
  static bool valid_secret(Bytes sk) {
    return valid_fields<Backend, SecretEntry, KeyEntries, Q>(sk);
  }
  template <class Backend>
  static bool valid_ciphertext(Bytes c) {
    return valid_fields<Backend, Residue, std::gcd(UEntries, Digits), Q>(c);
  }
};

}  // namespace ringfence::detail::lwe
