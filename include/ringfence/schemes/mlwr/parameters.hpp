// The conditions on Module-LWR's parameters, and the formats that follow from them.
#pragma once

#include "ringfence/encode/serialize.hpp"

namespace ringfence::detail::mlwr {

/// The `Set` of `BasicPke`. It knows the ring but not the engine, so all engines share their keys.
template <size_t k, i32 eta, class Ring, u32 p, u32 t>
struct Parameters {
  static constexpr size_t n = Ring::n;
  static constexpr u64 q = Ring::q;
  static_assert(k >= 1 && k <= 15, "The rank k must be from 1 to 15.");
  static_assert(eta >= 1 && eta <= 7, "Eta must be from 1 to 7, to be drawn from four bits.");
  static_assert(Ring::shape == Shape::negacyclic && n >= 16 && n <= 4096,
                "Module-LWR needs an engine on Negacyclic<N, q>, with N from 16 to 4096.");
  static_assert(q > 256 && q < (1U << 24) && sizeof(LaneWord<q>) == sizeof(Zq<q>),
                "The matrix is sampled as spectra, which needs q between 2^8 and 2^14, or between "
                "2^16 and 2^24.");
  static_assert(p >= 2 && 2 * u64{p} <= q && p <= max_levels,
                "Rounding to p is the only noise, so p must be at most q/2; and from 2 to 8192.");
  static_assert(t >= 4 && 2 * u64{t} <= q && t <= max_levels,
                "c needs from 4 to 8192 levels, and at most q/2: take 16.");

  /// A coefficient x of s is stored as η - x.
  using SecretEntry = Offset<eta, eta>;
  static constexpr size_t b_size = k * encoded_size<Rounded<p>, n>;
  static constexpr size_t u_size = b_size;
  static constexpr size_t c_size = encoded_size<Rounded<t>, n>;

  static constexpr size_t seed_size = 32 + 64;                             ///< δ ‖ σ
  static constexpr size_t public_size = 32 + b_size;                       ///< δ ‖ b
  static constexpr size_t secret_size = k * encoded_size<SecretEntry, n>;  ///< s
  static constexpr size_t ciphertext_size = u_size + c_size;               ///< u ‖ c
  static constexpr size_t message_size = n / 8;                            ///< μ

  template <class Backend>
  static bool valid_public(Bytes pk) {
    return valid_fields<Backend, Rounded<p>, n, q>(pk.last(b_size));
  }
  template <class Backend>
  static bool valid_secret(Bytes sk) {
    return valid_fields<Backend, SecretEntry, n, q>(sk);
  }
  template <class Backend>
  static bool valid_ciphertext(Bytes ciphertext) {
    return valid_fields<Backend, Rounded<p>, n, q>(ciphertext.first(u_size)) &&
           valid_fields<Backend, Rounded<t>, n, q>(ciphertext.last(c_size));
  }
};

}  // namespace ringfence::detail::mlwr
