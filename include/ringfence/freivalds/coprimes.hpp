// Random numbers with no small factor, which are likely to be pairwise coprime (Bajard, Fukushima,
// Plantard and Sipasseuth, section 3).
#pragma once

#include "ringfence/core/integer.hpp"
#include "ringfence/core/random.hpp"
#include "ringfence/core/secret.hpp"
#include "ringfence/freivalds/coprimes/factors.hpp"

namespace ringfence {

/// Draws numbers that are coprime to M_k, the product of the first k primes. What it returns steers
/// no branch. Each draw takes 16 random bytes, and after a failure the output is wiped.
class CoprimeGenerator {
  using u64 = std::uint64_t;

 public:
  /// M_15 is the last such product below 2^64.
  static constexpr std::size_t max_k = detail::freivalds::first_primes.size();

  /// Unless 1 <= k <= `max_k`, every draw gives `out_of_range`.
  constexpr explicit CoprimeGenerator(AnyInteger k) noexcept
      : k_(k.clamped() <= max_k ? static_cast<std::size_t>(k.clamped()) : 0) {
    using detail::freivalds::first_primes;
    for (std::size_t i = 0; i < k_; ++i) {
      primorial_ *= first_primes[i];
      totient_ *= first_primes[i] - 1U;
    }
    for (std::size_t i = 0; i < k_; ++i) cofactors_[i] = primorial_ / first_primes[i];
  }

  /// M_k.
  constexpr u64 primorial() const noexcept { return primorial_; }
  /// φ(M_k), the number of possible outputs.
  constexpr u64 totient() const noexcept { return totient_; }

  /// BaseCop (Algorithm 1): uniform among the x < M_k that are coprime to M_k. That includes 1.
  template <RandomSource Random>
  Status base_cop(u64& x, Random&& random) const {
    using namespace detail::freivalds;
    Secret<detail::ByteArray<Fraction::size>> bytes;
    const Status status = k_ == 0 ? Status::out_of_range : draw(*bytes, random);
    Fraction fraction(*bytes);
    // The Chinese remainder theorem would first multiply each residue by an inverse of its
    // cofactor. That only permutes the non-zero residues, so it is left out.
    x = 0;
    for (std::size_t i = 0; i < k_; ++i) {
      const u64 residue = 1 + fraction.take_below(first_primes[i] - 1U);
      x = lift(x + detail::multiplicand(residue) * cofactors_[i] - primorial_, primorial_);
    }
    wipe(fraction);
    return wipe_unless_ok(status, x);
  }

  /// MersCop (Algorithm 2): uniform among the c < M_k for which `top` - c is coprime to M_k. `top`
  /// is a public integer of any type. Only `top` mod M_k matters, so 2^64 - M_k does for 2^64.
  template <RandomSource Random>
  Status mers_cop(u64& c, AnyInteger top, Random&& random) const {
    const Status status = base_cop(c, random);
    c = detail::freivalds::lift(top.modulo(primorial_) - c, primorial_);
    return wipe_unless_ok(status, c);
  }

  /// Fills `set` with outputs of BaseCop that are pairwise coprime, and above both `minimum` and 1.
  /// Gives `out_of_range` if 10,000 draws in a row do not fit: k is then too small for the request.
  template <RandomSource Random>
  Status coprime_set(std::span<u64> set, AnyInteger minimum, Random&& random) const {
    using namespace detail::freivalds;
    const auto bits = static_cast<int>(std::bit_width(primorial_));
    const u64 least = std::clamp<u64>(minimum.clamped(), 1, primorial_);
    int misses = 0;
    for (std::size_t i = 0; i < set.size();) {
      const Status status = misses < 10'000 ? base_cop(set[i], random) : Status::out_of_range;
      if (status != Status::ok) return wipe_unless_ok(status, set);
      const bool fits =
          detail::declassify(less_mask(least, set[i]) != 0, "a small draw is thrown away") &&
          detail::declassify(coprime_mask(set[i], set.first(i), bits) != 0,
                             "a draw that shares a factor is thrown away, and is never seen");
      misses = fits ? 0 : misses + 1;
      i += fits ? 1 : 0;
    }
    return Status::ok;
  }

 private:
  std::size_t k_;
  u64 primorial_ = 1;
  u64 totient_ = 1;
  std::array<u64, max_k> cofactors_{};
};

}  // namespace ringfence
