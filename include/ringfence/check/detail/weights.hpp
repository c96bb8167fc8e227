// The tables of the check. It shares none with the engine, so no bad table can mislead both.
//
// With the ring written as Z_q[X]/F(X^d), the checksum of f at u is f mod (X^d - u):
//   from coefficients   c[k] = Σ_j f[dj + k]·u^j
//   from the spectrum   c[k] = Σ_j s[dj + k]·w_j,   w_j = F(u) / (F'(γ_j)·(u - γ_j))
#pragma once

#include "ringfence/check/detail/point.hpp"
#include "ringfence/ntt/detail/tables.hpp"

namespace ringfence::detail {

enum class Weighing {
  coefficients,  ///< u^j
  spectrum,      ///< w_j
  wrapped,       ///< w_j·γ_j, for the terms of a leaf product that pass X^d
};

/// Sums are stored plus this, so that zeroed memory is not the checksum of zero.
inline constexpr u32 checksum_bias = 1;

/// The words of type `T` that a checksum weighs: a polynomial's or a spectrum's.
template <class Ring, class T>
struct Summand {
  static constexpr bool spectral = std::is_same_v<T, LaneWord<Ring::q>>;
  static constexpr Weighing weighing = spectral ? Weighing::spectrum : Weighing::coefficients;
  static constexpr u64 largest = spectral ? spectrum_bound<Ring::q> : Ring::q - 1;
  static constexpr i64 lowest = spectral ? -static_cast<i64>(largest) : 0;
};

/// Weight j, times 2^RadixBits and centred, stands `Repeat` times from entry Repeat·j on.
/// `Paired` exchanges the middle two of every four entries.
template <class Ring, size_t Point, Weighing What, size_t Repeat, int RadixBits,
          bool Paired = false>
struct Weights {
  using Z = Zq<Ring::q>;
  using Word = LaneWord<Ring::q>;
  static constexpr size_t size = Repeat * Ring::leaves;
  static constexpr Z u = check_point<Ring, Point>;

  constexpr void fill() noexcept {
    put(0, radix<Ring::q, RadixBits>);
    if constexpr (What == Weighing::coefficients) {
      for (size_t j = 1; j < Ring::leaves; ++j) put(j, get(j - 1) * u);
    } else {
      for (size_t layer = 0; layer < Ring::layers; ++layer) split(layer);
    }
    NodeConstants<Ring> gamma(Ring::layers, false, false);
    for (size_t j = 0; j < Ring::leaves; ++j) {
      const Z weight = What == Weighing::wrapped ? get(j) * gamma.next() : get(j);
      const auto word = static_cast<Word>(weight.centered());
      for (size_t k = 0; k < Repeat; ++k) words[Repeat * j + k] = word;
    }
    for (size_t i = 0; Paired && i + 4 <= size; i += 4) std::swap(words[i + 1], words[i + 2]);
  }

  alignas(alignment_for<Word>(sizeof(Word) * size)) Word words[size];

 private:
  constexpr Z get(size_t j) const noexcept {
    return Z::from_canonical(static_cast<u64>(words[Repeat * j]));
  }
  constexpr void put(size_t j, Z value) noexcept {
    words[Repeat * j] = static_cast<Word>(value.value());
  }

  /// A node with children Y - l and Y - r is worth left·(y - r)/(l - r) + right·(l - y)/(l - r) at
  /// Y = y. So its weight splits between them in those shares, which needs no inversion per leaf.
  constexpr void split(size_t layer) noexcept {
    const size_t span = Ring::leaves >> (layer + 1);
    const Z y = u.pow(span);
    constexpr Z half = (Ring::q + 1) / 2;
    const Z half_y = half * y;
    NodeConstants<Ring> inverses(layer + 1, true, true);
    for (size_t j = 0; j < Ring::leaves; j += 2 * span) {
      const Z inverse = inverses.next();
      Z share = half + half_y * inverse;  // r = -l
      if (Ring::shape == Shape::trinomial && layer == 0) {
        share = (y - inverse) * (1 - inverse - inverse).inverse();  // r = 1/l = 1 - l
      }
      const Z left = get(j) * share;
      put(j + span, get(j) - left);
      put(j, left);
    }
  }
};

/// The words of a table, which the compiler must really read: it may not fold them into the code.
template <class Ring, size_t Point, Weighing What, size_t Repeat, int RadixBits,
          bool Paired = false>
RINGFENCE_INLINE const LaneWord<Ring::q>* weights() noexcept {
  return opaque(
      &table_for<Weights<Ring, Point, What, Repeat, RadixBits, Paired>, Ring::n>().words[0]);
}

/// No weight is zero. A table that reads as zeros would make every sum zero and every check pass.
template <class Word>
RINGFENCE_INLINE u32 reads_as_zero(const Word* table, size_t size) noexcept {
  return static_cast<u32>(table[0] == 0) | static_cast<u32>(table[size - 1] == 0);
}

}  // namespace ringfence::detail
