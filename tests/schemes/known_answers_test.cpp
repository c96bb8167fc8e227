#include "support/known_answers.hpp"

#include <ringfence/schemes/self_test.hpp>

#include "compiled/ml_dsa.hpp"
#include "compiled/ml_kem.hpp"
#include "support/test.hpp"

namespace known_answers_test {

namespace known = rf::detail::known_answers;
using test::derived::Dsa;

/// What is wrong with `Breakable`. Zero stands for nothing.
struct Defects {
  std::size_t forward_twiddle = 0;
  std::size_t inverse_twiddle = 0;
  std::size_t permutation = 0;  ///< which call of Keccak gets one bit wrong, from 1
  std::size_t permutations = 0;
} defects;

/// An engine with the standards' own loops, on a table of twiddles.
template <class Ring, int Layers, int Root>
struct Breakable {
  using Params = Ring;
  using Poly = typename Ring::Poly;
  using Residue = typename Poly::Coefficient;
  using Spectrum = rf::Spectrum<Ring>;

  struct Keccak {
    static void permute(rf::KeccakStates<1>& state) {
      rf::Keccak<>::permute(state);
      if (++defects.permutations == defects.permutation) state[0] ^= 1;
    }
  };

  static Residue twiddle(std::size_t i, std::size_t wrong) {
    static const auto table = [] {
      std::array<Residue, 1 << Layers> powers;
      for (std::size_t k = 0; k < powers.size(); ++k) {
        std::size_t reversed = 0;
        for (int bit = 0; bit < Layers; ++bit) reversed = 2 * reversed + ((k >> bit) & 1);
        powers[k] = Residue(Root).pow(reversed);
      }
      return powers;
    }();
    return table[i] + (i == wrong ? 1 : 0);
  }

  static void forward(Spectrum& out, const Poly& in) {
    Poly f = in;
    for (std::size_t half = 128, i = 1; half >= 256 >> Layers; half /= 2) {
      for (std::size_t start = 0; start < 256; start += 2 * half) {
        const Residue zeta = twiddle(i++, defects.forward_twiddle);
        for (std::size_t j = start; j < start + half; ++j) {
          const Residue t = zeta * f[j + half];
          f[j + half] = f[j] - t;
          f[j] += t;
        }
      }
    }
    out.load(f);
  }

  static void inverse(Poly& f, const Spectrum& s) {
    s.store(f);
    for (std::size_t half = 256 >> Layers, i = 1 << Layers; half <= 128; half *= 2) {
      for (std::size_t start = 0; start < 256; start += 2 * half) {
        const Residue zeta = twiddle(--i, defects.inverse_twiddle);
        for (std::size_t j = start; j < start + half; ++j) {
          const Residue t = f[j + half] - f[j];
          f[j] += f[j + half];
          f[j + half] = zeta * t;
        }
      }
    }
    f *= Residue(1 << Layers).pow(-1);
  }

  static void pointwise(Spectrum& out, const Spectrum& a, const Spectrum& b) {
    rf::NTT<Ring, Portable>::pointwise(out, a, b);
  }

  using Backend = Portable;
};

using BreakableKem = rf::MlKem<512, Breakable<rf::MlKemRing, 7, 17>>;
using BreakableDsa = rf::MlDsa<44, Breakable<rf::MlDsaRing, 8, 1753>>;

TEST_CASE("the self-tests' answers are those of the models") {
  CHECK(known::of_kem<rf::MlKem512> == test::derived::of_kem(2));
  CHECK(known::of_kem<rf::MlKem768> == test::derived::of_kem(3));
  CHECK(known::of_kem<rf::MlKem1024> == test::derived::of_kem(4));
  CHECK(known::of_verification == test::derived::of_verification());
  test::for_each<44, 65, 87>([]<int Name>() {
    const auto& signing = known::of_dsa<rf::MlDsa<Name>>;
    const auto& weak = known::weak_signature<rf::MlDsa<Name>::PublicKey::size>;
    const Dsa::Signing model_signing = Dsa::signing(Name);
    const Dsa::Weak model_weak = Dsa::weak(Name);
    CHECK(signing.seed == model_signing.seed);
    CHECK(signing.digest_of_keys == model_signing.digest_of_keys);
    CHECK(signing.digest == model_signing.digest);
    CHECK(weak.seed == model_weak.seed);
    CHECK(test::join(weak.c_tilde) == model_weak.c_tilde);
    CHECK(test::join(weak.hints, weak.hint_counts) == model_weak.hints);
  });
}

TEST_CASE("every set passes its self-test, on any engine and memory policy") {
  test::for_each<512, 768, 1024>([]<int Size>() {
    CHECK(rf::self_test<compiled::MlKem<Size>>() == Status::ok);
    CHECK(rf::self_test<compiled::CheckedMlKem<Size>>() == Status::ok);
  });
  test::for_each<44, 65, 87>([]<int Name>() {
    CHECK(rf::self_test<compiled::MlDsa<Name>>() == Status::ok);
    CHECK(rf::self_test<compiled::CheckedMlDsa<Name>>() == Status::ok);
    CHECK(rf::self_test_verification<compiled::MlDsa<Name>>() == Status::ok);
    CHECK(rf::self_test_verification<compiled::CheckedMlDsa<Name>>() == Status::ok);
  });
  using rf::memory::Low;
  CHECK(rf::self_test<compiled::MlKem<1024, rf::NTT<rf::MlKemRing>, Low>>() == Status::ok);
  CHECK(rf::self_test<compiled::MlDsa<87, rf::NTT<rf::MlDsaRing>, Low>>() == Status::ok);
}

TEST_CASE("a self-test fails with a wrong twiddle or a wrong Keccak") {
  for (const auto self_test : {rf::self_test<BreakableKem>, rf::self_test<BreakableDsa>,
                               rf::self_test_verification<BreakableDsa>}) {
    const auto with = [&](Defects chosen) {
      defects = chosen;
      return self_test();
    };
    REQUIRE(with({}) == Status::ok);
    const std::size_t permutations = defects.permutations;
    for (const std::size_t i : {1U, 6U, 127U}) {
      CHECK(with({.forward_twiddle = i}) == Status::fault_detected);
      CHECK(with({.inverse_twiddle = i}) == Status::fault_detected);
    }
    for (const std::size_t call : {std::size_t{1}, permutations / 3}) {
      CHECK(with({.permutation = call}) == Status::fault_detected);
    }
  }
}

/// Takes the ciphertext that it saw first for every later one.
struct NeverRejects : compiled::MlKem<512> {
  static Status decapsulate(rf::SharedSecret& secret, rf::ByteView c, const SecretKey& sk) {
    static const test::Buffer first = test::join(c);
    return compiled::MlKem<512>::decapsulate(secret, first, sk);
  }
};

template <Status Answer>
struct AlwaysAnswers : compiled::MlDsa<44> {
  static Status verify(const auto&... /*arguments*/) { return Answer; }
};

struct IgnoresRandom : compiled::MlDsa<44> {
  static Status sign(rf::MutableBytes out, rf::ByteView message, rf::ByteView context,
                     const SecretKey& sk, const auto& /*random*/) {
    return compiled::MlDsa<44>::sign(out, message, context, sk, rf::deterministic);
  }
};

TEST_CASE("a self-test fails for a scheme that only seems to work") {
  CHECK(rf::self_test<NeverRejects>() == Status::fault_detected);
  CHECK(rf::self_test<IgnoresRandom>() == Status::fault_detected);
  test::for_each<Status::ok, Status::invalid_signature>([]<Status Answer>() {
    CHECK(rf::self_test<AlwaysAnswers<Answer>>() == Status::fault_detected);
    CHECK(rf::self_test_verification<AlwaysAnswers<Answer>>() == Status::fault_detected);
  });
}

}  // namespace known_answers_test
