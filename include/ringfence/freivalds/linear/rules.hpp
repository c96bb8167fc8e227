// How each policy of moduli.hpp draws its moduli, and knows them again in a saved key.
#pragma once

#include "ringfence/freivalds/moduli.hpp"
#include "ringfence/sample/source.hpp"

namespace ringfence::detail::freivalds {

/// What a verifier needs of a policy: its `count` of moduli, their `largest`, its `code` in a saved
/// key, how to `draw` them, and whether a loaded one `fits` those before it.
template <class Policy, const LinearRelation& R>
struct Rules;

template <size_t D, const LinearRelation& R>
struct Rules<moduli::SecretPrimes<D>, R> {
  static constexpr size_t count = D;
  static constexpr u64 largest = (u64{1} << 61) - 1;
  static constexpr ByteArray<2> code{1, 0};
  static constexpr bool takes_quotients = R.q != 0;

  static Status draw(std::span<u64, D> set, SeededRandom& random) {
    NumberStream<SeededRandom> numbers(random);
    for (size_t i = 0; i < D; i += fits(set[i], set.first(i)) ? size_t{1} : 0) {
      set[i] = (numbers.template next<8>() & largest) | (u64{1} << 60) | 1;
    }
    return Status::ok;
  }

  static bool fits(u64 candidate, std::span<const u64> earlier) {
    u64 flaws = ((candidate >> 60) ^ 1) | (~candidate & 1);
    for (const u64 other : earlier) flaws |= zero_mask(candidate ^ other);
    return declassify(flaws == 0, "a modulus that is refused is never used") &&
           is_secret_prime(candidate);
  }
};

template <size_t D, size_t K, const LinearRelation& R>
struct Rules<moduli::Coprimes<D, K>, R> {
  static_assert(K >= 3 && K <= CoprimeGenerator::max_k, "Coprimes needs a K from 3 to 15.");
  static_assert(R.entry_bits <= 64,
                "Composite moduli are unsound for entries this large, as in the co-cyclic scheme, "
                "since every small prime can divide the error: use moduli::SecretPrimes.");
  static constexpr CoprimeGenerator generator{K};
  static constexpr size_t count = D;
  static constexpr u64 largest = generator.primorial() - 1;
  static constexpr ByteArray<2> code{2, K};
  static constexpr bool takes_quotients = R.q != 0;

  static Status draw(std::span<u64, D> set, SeededRandom& random) {
    return generator.coprime_set(set, generator.primorial() / 2, random);
  }

  static bool fits(u64 candidate, std::span<const u64> earlier) {
    constexpr auto bits = static_cast<int>(std::bit_width(largest));
    constexpr std::array<u64, 1> primorial{generator.primorial()};
    const u64 in_range = less_mask(primorial[0] / 2, candidate) & less_mask(candidate, largest + 1);
    const u64 coprime = coprime_mask(candidate, earlier, bits) &
                        coprime_mask(candidate, primorial, bits) & top_bit_mask(candidate << 63);
    return declassify((in_range & coprime & ~top_bit_mask(candidate)) != 0,
                      "a modulus that is refused is never used");
  }
};

template <size_t Alpha, const LinearRelation& R>
struct Rules<moduli::ModQ<Alpha>, R> {
  static_assert(R.q > 2 && is_prime(R.q),
                "The mod-q variant is unsound unless the relation has an odd prime q: use "
                "moduli::SecretPrimes.");
  static constexpr size_t count = Alpha;
  static constexpr u64 largest = R.q;
  static constexpr ByteArray<2> code{3, 0};
  static constexpr bool takes_quotients = false;

  static Status draw(std::span<u64, Alpha> set, SeededRandom& /*random*/) {
    std::ranges::fill(set, R.q);
    return Status::ok;
  }

  static bool fits(u64 candidate, std::span<const u64> /*earlier*/) {
    return declassify(candidate == R.q, "q is public");
  }
};

}  // namespace ringfence::detail::freivalds
