// Engines that count their calls, and go wrong in one of them. They need no framework.
#pragma once

#include <ringfence/check/checked_ntt.hpp>
#include <ringfence/symmetric/keccak.hpp>

#include "support/data.hpp"

namespace test {

struct Glitch {
  /// The last two change a factor once its product is made. Only a test of the factor itself sees
  /// that, and that test alone sees a factor that changed while it waited for the product.
  enum class Kind { output, operand, skip, left_afterwards, right_afterwards };

  /// Makes call number `call`, from now on, go wrong.
  static void arm(std::size_t call, Kind how = Kind::output) {
    calls = 0;
    target = call;
    kind = how;
    is_product.clear();
  }
  static void disarm() { arm(~std::size_t{0}); }

  template <class Ring>
  static void disturb(const rf::Spectrum<Ring>& s) {
    for (std::size_t j = 0; slight && j < Ring::n; j += Ring::leaf_degree) {
      const_cast<rf::Spectrum<Ring>&>(s).set(j, s[j] + 100);
    }
    if (slight) return;
    const std::size_t i = 37 * target % Ring::n;
    const_cast<rf::Spectrum<Ring>&>(s).set(i, s[i] + 1 + target % (Ring::q - 1));
  }
  template <std::size_t N, std::uint64_t Q, rf::Shape S>
  static void disturb(const rf::Poly<N, Q, S>& f) {
    const_cast<rf::Poly<N, Q, S>&>(f)[37 * target % N] += 1 + target % (Q - 1);
  }
  static void disturb(const rf::KeccakStates<1>& state) {
    const_cast<rf::KeccakStates<1>&>(state)[target % 25] ^= std::uint64_t{1} << target % 64;
  }

  /// Runs one call of an engine. A transform gives its one operand twice.
  template <class In>
  static void run(bool product, auto& out, const In& left, const In& right, auto call) {
    is_product.push_back(product);
    if (calls++ != target) return call();
    if (kind == Kind::skip) return rf::wipe(out);
    if (kind == Kind::operand) disturb(target % 2 == 0 ? left : right);
    call();
    if (kind == Kind::output) disturb(out);
    if (kind == Kind::left_afterwards) disturb(left);
    if (kind == Kind::right_afterwards) disturb(right);
  }

  static inline std::size_t calls = 0;
  static inline std::vector<bool> is_product;  ///< for each of those calls
  static inline std::size_t target = ~std::size_t{0};
  static inline Kind kind = Kind::output;
  static inline bool slight = false;  ///< a spectrum goes wrong by that of a small constant
  static inline bool fused = false;   ///< see `GlitchingEither`
};

/// The three calls that every engine has.
template <class Ring>
struct Glitching {
  using Params = Ring;
  using Ntt = rf::NTT<Ring>;
  using Spectrum = rf::Spectrum<Ring>;

  static void forward(Spectrum& out, const typename Ring::Poly& f) {
    Glitch::run(false, out, f, f, [&] { Ntt::forward(out, f); });
  }
  static void inverse(typename Ring::Poly& out, const Spectrum& s) {
    Glitch::run(false, out, s, s, [&] { Ntt::inverse(out, s); });
  }
  static void pointwise(Spectrum& out, const Spectrum& a, const Spectrum& b) {
    Glitch::run(true, out, a, b, [&] { Ntt::pointwise(out, a, b); });
  }
};

/// With fused sums of products as well.
template <class Ring>
struct GlitchingFused : Glitching<Ring> {
  template <class Out, std::size_t K>
  static void dot(Out& out, const rf::Terms<Ring, K>& a, const rf::Terms<Ring, K>& b) {
    const std::size_t term = Glitch::target / 2 % K;
    Glitch::run(true, out, *a[term], *b[term], [&] { rf::NTT<Ring>::dot(out, a, b); });
  }
};

/// One of those two, as `Glitch::fused` says, so that one copy of a scheme runs on both.
template <class Ring>
struct GlitchingEither : Glitching<Ring> {
  template <class Out, std::size_t K>
  static Status dot(Out& out, const rf::Terms<Ring, K>& a, const rf::Terms<Ring, K>& b) {
    using rf::detail::EngineCalls;
    return Glitch::fused ? EngineCalls<GlitchingFused<Ring>>::dot(out, a, b)
                         : EngineCalls<Glitching<Ring>>::dot(out, a, b);
  }
};

/// With a permutation whose calls count and go wrong among the others.
template <class Ring>
struct GlitchingAll : GlitchingEither<Ring> {
  struct Keccak {
    static void permute(rf::KeccakStates<1>& state) {
      Glitch::run(false, state, state, state, [&] { rf::Keccak<>::permute(state); });
    }
  };
};

template <class Ring>
using CheckedGlitching = rf::CheckedNTT<GlitchingEither<Ring>>;

}  // namespace test
