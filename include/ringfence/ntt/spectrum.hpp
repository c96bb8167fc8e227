// A polynomial after the forward transform.
#pragma once

#include <span>

#include "ringfence/ntt/kernels/leaves_m4.hpp"
#include "ringfence/ntt/lanes.hpp"
#include "ringfence/ring/params.hpp"

#define RINGFENCE_KERNELS "ringfence/ntt/kernels/words.inl"
#include "ringfence/arch/instantiate.inl"

namespace ringfence {

/// The residues of a polynomial modulo the leaves of `Ring`. Entry d·j + k is the coefficient of
/// X^k in leaf j, and the leaves are in the bit-reversed order of FIPS 203 and FIPS 204.
/// It starts as zero, and is the same type for every engine and back end.
template <class Ring>
class Spectrum {
  static_assert(detail::require_transform<Ring>());
  static constexpr std::size_t n = Ring::n;
  static constexpr std::uint64_t q = Ring::q;

 public:
  using Params = Ring;
  using Coefficient = Zq<q>;
  using Word = detail::LaneWord<q>;
  /// No word's magnitude exceeds this between two calls.
  static constexpr std::uint64_t bound = detail::spectrum_bound<q>;

  static constexpr std::size_t size() noexcept { return n; }
  constexpr Coefficient operator[](std::size_t i) const { return words()[i]; }
  constexpr void set(std::size_t i, Coefficient value) {
    words()[i] = static_cast<Word>(value.value());
  }

  /// Sets or reads all entries.
  void load(std::span<const Coefficient, n> values) {
    run([&](auto isa) { widen_residues<q, n>(isa, words(), values.data()); });
  }
  void store(std::span<Coefficient, n> values) const {
    run([&](auto isa) { reduce_words<q, n>(isa, values.data(), words()); });
  }
  /// The same, with a polynomial as a mere array of residues.
  void load(const typename Ring::Poly& values) { load(std::span<const Coefficient, n>(values)); }
  void store(typename Ring::Poly& values) const { store(std::span<Coefficient, n>(values)); }

  /// For engines: the entries as signed words, congruent to their values and within `bound`.
  constexpr Word* words() { return storage_.data(); }
  constexpr const Word* words() const { return storage_.data(); }

  Spectrum& operator+=(const Spectrum& other) { return combine<false>(other); }
  Spectrum& operator-=(const Spectrum& other) { return combine<true>(other); }
  Spectrum& operator*=(Coefficient scalar) {
    for (std::size_t i = 0; i < n; ++i) set(i, (*this)[i] * scalar);
    return *this;
  }
  friend Spectrum operator+(const Spectrum& a, const Spectrum& b) {
    Spectrum result = a;
    result += b;
    return result;
  }
  friend Spectrum operator-(const Spectrum& a, const Spectrum& b) {
    Spectrum result = a;
    result -= b;
    return result;
  }
  friend Spectrum operator-(const Spectrum& a) { return Spectrum{} - a; }
  friend Spectrum operator*(const Spectrum& a, Coefficient scalar) {
    Spectrum result = a;
    result *= scalar;
    return result;
  }
  friend Spectrum operator*(Coefficient scalar, const Spectrum& a) { return a * scalar; }

  /// Compares values, not words, and reads all of them.
  friend bool operator==(const Spectrum& a, const Spectrum& b) {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < n; ++i) bits = detail::opaque(bits | (a[i] - b[i]).value());
    return bits == 0;
  }

  void wipe() noexcept { wipe_bytes(words(), n * sizeof(Word)); }

 private:
  template <class Kernel>
  static void run(Kernel kernel) {
    detail::dispatch<backend::Auto, detail::even_part(n) * sizeof(Word)>(kernel);
  }

  template <bool Subtract>
  Spectrum& combine(const Spectrum& other) {
    Word* sum = words();
    run([&](auto isa) { add_words<q, n, Subtract>(isa, sum, other.words()); });
    return *this;
  }

  detail::Storage<Word, n> storage_;
};

/// The operands on one side of a sum of `K` products.
template <class Ring, std::size_t K>
using Terms = std::array<const Spectrum<Ring>*, K>;

namespace detail {

/// The addresses of an array's elements. An array of pointers is returned as it is.
template <class T, size_t K>
constexpr auto addresses(const std::array<T, K>& items) noexcept {
  if constexpr (std::is_pointer_v<T>) {
    std::array<const std::remove_pointer_t<T>*, K> pointers;
    for (size_t i = 0; i < K; ++i) pointers[i] = items[i];
    return pointers;
  } else {
    std::array<const T*, K> pointers;
    for (size_t i = 0; i < K; ++i) pointers[i] = &items[i];
    return pointers;
  }
}

template <class Ring, size_t K>
auto words_of(const Terms<Ring, K>& terms) {
  std::array<const LaneWord<Ring::q>*, K> words;
  for (size_t i = 0; i < K; ++i) words[i] = terms[i]->words();
  return words;
}

}  // namespace detail
}  // namespace ringfence
