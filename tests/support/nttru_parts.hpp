// NTTRU's kernels against their definitions. It needs no framework, so firmware runs it too.
#pragma once

#include <ringfence/schemes/nttru.hpp>

namespace test {

/// Each call is true if the kernel of `Backend` is right on all its inputs.
template <class Backend>
class NttruParts {
  using Ring = ringfence::NttruRing;
  template <class Coding>
  using Packing = ringfence::detail::Packing<Ring, Backend, Coding>;
  using Pack13 = Packing<ringfence::detail::nttru::Pack13<>>;
  using Z = Ring::Coefficient;
  using Spectrum = ringfence::Spectrum<Ring>;
  static constexpr std::size_t n = Ring::n;
  static constexpr int q = Ring::q;
  static constexpr int bound = Spectrum::bound;

 public:
  bool samples() { return samples_times<1>() && samples_times<4583>(); }

  /// All 7,681 residues.
  bool reduces_mod_3() {
    for (std::size_t first = 0; first < q; first += n - 1) {
      for (std::size_t i = 0; i < n; ++i) f_[i] = first + i;
      ringfence::detail::centred_mod_3<Ring, Backend>(g_, f_);
      for (std::size_t i = 0; i < n; ++i) {
        if (g_[i] != (f_[i].centered() + 3841) % 3 - 1) return false;
      }
    }
    return true;
  }

  bool packs_messages() {
    for (int round = 0; round < 6; ++round) {
      for (Z& c : f_) c = round < 3 ? round - 1 : next(3) - 1;
      Packing<ringfence::detail::nttru::Pack2>::encode(bytes<192>(), f_);
      for (std::size_t i = 0; i < n; ++i) {
        const std::size_t bit = 256 * (i / 128) + 16 * (i % 16) + 2 * (i / 16 % 8);
        if (((bytes<192>()[bit / 8] >> (bit % 8)) & 3) != (f_[i] + 1).value()) return false;
      }
    }
    return true;
  }

  /// Every word that a spectrum may hold.
  bool packs_spectra() {
    for (int first = -bound; first <= bound; first += int{n}) {
      for (std::size_t i = 0; i < n; ++i) set_word(5 * i % n, (std::min)(first + int(i), bound));
      Pack13::encode(bytes<1248>(), s_);
      Pack13::decode(t_, bytes<1248>());
      Packing<ringfence::detail::nttru::Pack13<900>>::decode(u_, bytes<1248>());
      for (std::size_t i = 0; i < n; ++i) {
        if (field(bytes<1248>(), i) != s_[i].value() || t_[i] != s_[i] || u_[i] != s_[i] * 900) {
          return false;
        }
      }
      if (Pack13::flaws(bytes<1248>()) != 0) return false;
    }
    return true;
  }

  /// The least and the greatest value that is too large, in each entry.
  bool finds_flaws() {
    for (std::size_t i = 0; i < n; ++i) set_field(bytes<1248>(), i, q - 1);
    for (std::size_t i = 0; i < n; ++i) {
      for (const unsigned value : {7681U, 8191U, 7680U}) {
        set_field(bytes<1248>(), i, value);
        if ((Pack13::flaws(bytes<1248>()) != 0) != (value >= q)) return false;
      }
    }
    return true;
  }

  /// Random and widest words, in place too, and a leaf that is 0 or ±q in each position.
  bool inverts() {
    using ringfence::detail::invert_leaves;
    for (int round = 0; round < 8; ++round) {
      for (std::size_t i = 0; i < n; ++i) {
        set_word(i, round < 4 ? (2 * next(2) - 1) * bound : next(2 * bound + 1) - bound);
      }
      t_ = s_;
      if (invert_leaves<Backend>(t_, round % 2 == 0 ? s_ : t_) != 0) return false;
      ringfence::NTT<Ring, ringfence::backend::Portable>::pointwise(u_, s_, t_);
      for (std::size_t i = 0; i < n; ++i) {
        if (u_[i] != (i % 3 == 0 ? 1 : 0) || std::abs(t_.words()[i]) > bound) return false;
      }
    }
    u_ = s_;
    for (std::size_t leaf = 0; leaf < Ring::leaves; ++leaf, s_ = u_) {
      for (std::size_t k = 0; k < 3; ++k) set_word(3 * leaf + k, (next(3) - 1) * q);
      if (invert_leaves<Backend>(t_, s_) == 0) return false;
    }
    return true;
  }

  /// Entry `i` of a Pack13 encoding, read or written bit by bit.
  static unsigned field(ringfence::Bytes encoding, std::size_t i) {
    unsigned value = 0;
    for (std::size_t k = 0; k < 13; ++k) {
      value |= ((unsigned{encoding[bit_of(i, k) / 8]} >> (bit_of(i, k) % 8)) & 1U) << k;
    }
    return value;
  }
  static void set_field(ringfence::MutableBytes encoding, std::size_t i, unsigned value) {
    const unsigned change = value ^ field(encoding, i);
    for (std::size_t k = 0; k < 13; ++k) {
      encoding[bit_of(i, k) / 8] ^=
          static_cast<std::uint8_t>(((change >> k) & 1U) << (bit_of(i, k) % 8));
    }
  }

 private:
  static std::size_t bit_of(std::size_t entry, std::size_t k) {
    const std::size_t b = entry / 96 * 96 + 16 * (entry % 6) + entry % 96 / 6;
    const std::size_t in_column = 13 * (b % 256 / 16) + k;
    return 8 * (416 * (b / 256) + 32 * (in_column / 16) + 2 * (b % 16)) + in_column % 16;
  }

  /// Every byte.
  template <std::uint64_t Scale>
  bool samples_times() {
    constexpr int values[16] = {0, 1, 0, 1, 0, -1, -1, -1, -1, -1, 1, 0, 1, 0, 1, 0};
    const auto noise = bytes<384>();
    for (std::size_t i = 0; i < 384; ++i) noise[i] = static_cast<std::uint8_t>(37 * i + i / 256);
    Packing<ringfence::detail::nttru::Nibbles<Scale>>::decode(f_, noise);
    for (std::size_t i = 0; i < n; ++i) {
      if (f_[i] != Z{values[(noise[i / 2] >> (i % 2 * 4)) & 15]} * Scale) return false;
    }
    return true;
  }

  /// At an odd address.
  template <std::size_t Size>
  std::span<std::uint8_t, Size> bytes() {
    return std::span(memory_).template last<Size>();
  }
  void set_word(std::size_t i, int word) { s_.words()[i] = static_cast<std::int16_t>(word); }
  int next(int limit) {
    state_ = state_ * 1664525U + 1013904223U;
    return static_cast<int>(state_ >> 8) % limit;
  }

  Ring::Poly f_, g_;
  Spectrum s_, t_, u_;
  std::uint32_t state_ = 0;
  std::array<std::uint8_t, 1249> memory_{};
};

}  // namespace test
