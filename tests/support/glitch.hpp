// Engines that count their calls, and go wrong in one of them.
#pragma once

#include "support/test.hpp"

namespace test {

struct Glitch {
  enum class Kind { output, operand, skip };

  /// Makes call number `call`, from now on, go wrong.
  static void arm(std::size_t call, Kind how = Kind::output) {
    calls = 0;
    target = call;
    kind = how;
  }
  static void disarm() { arm(~std::size_t{0}); }

  template <class Ring>
  static void disturb(rf::Spectrum<Ring>& s) {
    const std::size_t i = 37 * target % Ring::n;
    s.set(i, s[i] + 1 + target % (Ring::q - 1));
  }
  template <std::size_t N, std::uint64_t Q, rf::Shape S>
  static void disturb(rf::Poly<N, Q, S>& f) {
    f[37 * target % N] += 1 + target % (Q - 1);
  }

  /// Runs one call of an engine.
  template <class In>
  static void run(auto& out, const In& operand, auto call) {
    const bool now = calls++ == target;
    if (now && kind == Kind::operand) disturb(const_cast<In&>(operand));
    if (now && kind == Kind::skip) {
      rf::wipe(out);
    } else {
      call();
    }
    if (now && kind == Kind::output) disturb(out);
  }

  static inline std::size_t calls = 0;
  static inline std::size_t target = ~std::size_t{0};
  static inline Kind kind = Kind::output;
};

/// The three calls that every engine has.
template <class Ring>
struct Glitching {
  using Params = Ring;
  using Ntt = rf::NTT<Ring>;
  using Spectrum = rf::Spectrum<Ring>;

  static void forward(Spectrum& out, const typename Ring::Poly& f) {
    Glitch::run(out, f, [&] { Ntt::forward(out, f); });
  }
  static void inverse(typename Ring::Poly& out, const Spectrum& s) {
    Glitch::run(out, s, [&] { Ntt::inverse(out, s); });
  }
  static void pointwise(Spectrum& out, const Spectrum& a, const Spectrum& b) {
    Glitch::run(out, Glitch::target % 2 == 0 ? a : b, [&] { Ntt::pointwise(out, a, b); });
  }
};

/// With fused sums of products as well.
template <class Ring>
struct GlitchingFused : Glitching<Ring> {
  template <class Out, std::size_t K>
  static void dot(Out& out, const rf::Terms<Ring, K>& a, const rf::Terms<Ring, K>& b) {
    Glitch::run(out, *(Glitch::target % 2 == 0 ? a : b)[Glitch::target / 2 % K],
                [&] { rf::NTT<Ring>::dot(out, a, b); });
  }
};

/// Calls `attempt` once with no fault, and then once for each kind of fault in each call that the
/// engine made. `attempt` is told whether there is a fault. Returns the number of calls.
inline std::size_t glitch_every_call(const std::function<void(bool)>& attempt) {
  Glitch::disarm();
  attempt(false);
  const std::size_t calls = Glitch::calls;
  REQUIRE(calls > 0);
  for (const auto kind : {Glitch::Kind::output, Glitch::Kind::operand, Glitch::Kind::skip}) {
    for (std::size_t call = 0; call < calls; ++call) {
      INFO("call " << call << " of " << calls << ", kind " << static_cast<int>(kind));
      Glitch::arm(call, kind);
      attempt(true);
    }
  }
  Glitch::disarm();
  return calls;
}

inline void require_outcome(bool faulty, Status status, rf::Bytes output, rf::Bytes right) {
  REQUIRE(status == (faulty ? Status::fault_detected : Status::ok));
  REQUIRE((faulty ? all_zero(output) : std::ranges::equal(output, right)));
}

template <class Scheme>
void require_generation_covered(const auto& right) {
  glitch_every_call([&](bool faulty) {
    typename Scheme::PublicKey pk;
    typename Scheme::SecretKey sk;
    const Status status = Scheme::generate(pk, sk, Seeded());
    require_outcome(faulty, status, join(pk.bytes(), sk.bytes(), sk.seed()),
                    join(right.pk.bytes(), right.sk.bytes(), right.sk.seed()));
    REQUIRE((pk.is_set() != faulty && sk.is_set() != faulty));
  });
}

/// `pk()` and `sk()` give pointers to the keys of one attempt, which are those of `right`.
template <class Kem, template <class> class Pair, class Plain>
void require_exchange_covered(const Pair<Plain>& right, const auto& pk, const auto& sk) {
  typename Kem::Ciphertext c;
  rf::SharedSecret secret;
  REQUIRE(Plain::encapsulate(c, secret, right.pk, Seeded()) == Status::ok);
  glitch_every_call([&](bool faulty) {
    auto out = c;
    rf::SharedSecret k;
    const Status status = Kem::encapsulate(out, k, *pk(), Seeded());
    require_outcome(faulty, status, join(out, k.bytes()), join(c, secret.bytes()));
  });
  glitch_every_call([&](bool faulty) {
    rf::SharedSecret k;
    const Status status = Kem::decapsulate(k, c, *sk());
    require_outcome(faulty, status, k.bytes(), secret.bytes());
  });
}

}  // namespace test
