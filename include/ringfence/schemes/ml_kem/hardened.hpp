// What the passes of hardened encapsulation and decapsulation do: see docs/hardened.md.
#pragma once

#include "ringfence/compose/hardened.hpp"
#include "ringfence/compose/policies/riding.hpp"
#include "ringfence/compose/policies/witnessed.hpp"
#include "ringfence/schemes/ml_kem/keys.hpp"

namespace ringfence::detail::ml_kem {

/// The plan of encapsulation. Both passes are `Algorithms::encaps`.
template <class Algorithms>
class Encapsulation : public Plan {
  using Ops = typename Rider<typename Algorithms::Ops>::Ops;

 public:
  void begin(size_t pass, const auto& key, const auto&... /*others*/) {
    if constexpr (requires { key.bytes(); }) {
      if (pass == 1) rider_.book(H, key.bytes());
    }
  }

  Status first(auto&&... arguments) { return encapsulate(0, arguments...); }
  Status second(auto&&... arguments) { return encapsulate(1, arguments...); }
  u32 flaws() const { return rider_.flaws(); }

 private:
  RINGFENCE_NOINLINE Status encapsulate(size_t pass, const auto& key, auto c, auto K,
                                        auto& random) {
    require_frame_below(this);
    return run<Ops>([&](Ops& ops) {
      rider_.run(pass, ops, [&] { Algorithms::encaps(ops, K, c, material(key), random); });
    });
  }

  [[no_unique_address]] Rider<typename Algorithms::Ops> rider_;
};

/// Whether û is Âᵀ∘ŷ, told without Â.
///
/// As t = A·s + e, the right u has sᵀu - tᵀy = -eᵀy. That is small: q/4 is over 24 of its standard
/// deviations. An error in one leaf of û spreads over 128 coefficients or more, of every size. It
/// is missed only if that leaf of ŝ is zero, as it is once in q² keys. An error that is
/// a small polynomial passes too: see `WitnessedOps::multiply_twice`.
RINGFENCE_NOINLINE bool is_product(auto& ops, const auto& u_hat, const auto& y_hat,
                                   const auto& s_hat, const auto& t_hat) {
  auto noise_hat = ops.multiply(dot(s_hat, u_hat));
  // Each is out of line, so that its stack is that which the line above has just used.
  [&]() __attribute__((noinline)) { noise_hat -= ops.multiply(dot(t_hat, y_hat)); }();
  return [&]() __attribute__((noinline)) {
    return ops.passes(norm_below<MlKemRing::q / 4>(ops.inverse_ntt(noise_hat)));
  }();
}

/// The plan of decapsulation. Both passes are `Algorithms::decaps`.
template <ParameterSet P, class Algorithms>
class Decapsulation : public Plan {
  using Witnessed = WitnessedOps<typename Algorithms::Ops>;
  using Ops = typename Rider<Witnessed>::Ops;

 public:
  void begin(size_t pass, const auto& key, Bytes c, auto /*K*/) {
    if (pass == 1) rider_.book(J, parts_of<P>(material(key)).z, c);
  }

  Status first(const auto& key, auto c, auto K) { return decapsulate(0, K, c, material(key)); }

  Status second(const auto& key, auto c, auto K) {
    // A loaded key whose parts disagree fails the test too. Then the matrix is sampled after all.
    bool vouched = false;
    Status status = Status::ok;
    if constexpr (requires { key.bytes(); }) status = with_product(vouched, K, c, key.bytes());
    return vouched ? status : decapsulate(1, K, c, material(key));
  }

  u32 flaws() const { return mismatch((*reencrypted_)[0], (*reencrypted_)[1]) | rider_.flaws(); }

 private:
  static auto with_matrix(const auto& key, auto matrix) {
    return DecapsulationKey{key.s_hat, k_pke::EncryptionKey{key.ek_pke.t_hat, matrix}, key.h,
                            key.z};
  }

  RINGFENCE_INLINE void decaps(size_t pass, Ops& ops, auto K, auto c, const auto& key) {
    rider_.run(pass, ops, [&] { Algorithms::decaps(ops, K, c, key); });
  }

  RINGFENCE_NOINLINE Status decapsulate(size_t pass, auto K, auto c, const auto& dk) {
    require_frame_below(this);
    return run<Ops>(
        [&](Ops& ops) {
          const auto& key = parts_of<P>(dk);
          if constexpr (requires { dk.size(); }) {
            const auto A = noting(key.ek_pke.A_hat_transposed, byte_encode<12>(u_hat_));
            decaps(pass, ops, K, c, with_matrix(key, A));
          } else {
            decaps(pass, ops, K, c, key);  // a prepared key stores its matrix
          }
        },
        (*reencrypted_)[pass]);
  }

  RINGFENCE_NOINLINE Status with_product(bool& vouched, auto K, auto c,
                                         FixedBytes<P.dk_size()> dk) {
    require_frame_below(this);
    return run<Ops>(
        [&](Ops& ops) {
          const auto key = parts_of<P>(dk);
          const auto u_hat = in_ntt_domain(byte_decode<12>(std::as_const(u_hat_)));
          const auto test = [&](const auto& y_hat) {
            vouched = is_product(ops, u_hat, y_hat, key.s_hat, key.ek_pke.t_hat);
          };
          decaps(1, ops, K, c, with_matrix(key, recalled(u_hat, test)));
        },
        (*reencrypted_)[1]);
  }

  String<Ops, 384 * P.k> u_hat_;
  Secret<std::array<Tag, 2>> reencrypted_;
  [[no_unique_address]] Rider<Witnessed> rider_;
};

}  // namespace ringfence::detail::ml_kem
