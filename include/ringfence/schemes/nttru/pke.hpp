// The encryption scheme inside NTTRU.
#pragma once

#include "ringfence/check/checked_ntt.hpp"
#include "ringfence/compose/detail/validation.hpp"
#include "ringfence/ntt/detail/invert_leaves.hpp"
#include "ringfence/schemes/nttru/codec.hpp"

namespace ringfence::detail::nttru {

/// The arithmetic of one operation. `steps.status()` is its outcome.
///
/// `encrypt` and `multiply` are linear in their secret operands, so they serve shares one by one.
/// A value that was decoded, and each result, must be released after its last read.
template <class E>
struct Pke {
  static_assert(std::same_as<typename E::Params, Ring>,
                "NTTRU needs an engine whose Params is NttruRing.");
  using Backend = typename BackendOf<E>::Type;
  using Codec = nttru::Codec<Backend>;
  using Steps = Pipeline<E>;
  using Coefficients = typename Steps::Coefficients;
  using Transformed = typename Steps::Transformed;

  /// A ciphertext or f̂.
  void decode(Transformed& out, FixedBytes<spectrum_size> in) {
    Codec::unpack13(out.value, in);
    steps.adopt(out);
  }

  /// ĥ, without the factor that it is stored with.
  void decode_public_key(Transformed& h, FixedBytes<spectrum_size> pk) {
    Codec::template unpack13<key_unscale>(h.value, pk);
    steps.adopt(h);
  }

  /// Encodes a value, and releases it.
  void encode(std::span<u8, spectrum_size> out, const Transformed& s) {
    Codec::pack13(out, s.value);
    steps.release(s);
  }

  /// ĉ = NTT(r)∘ĥ + NTT(m). This consumes `m` and `r`, each a `Poly` or `Coefficients`.
  void encrypt(Transformed& c, const Transformed& h, const auto& m, const auto& r,
               Transformed& spare) {
    steps.forward(spare, r);
    steps.dot(c, std::array{&spare}, std::array{&h});
    steps.release(spare);
    steps.forward(spare, m);
    steps.add(c, spare);
  }

  /// w = INTT(ĉ∘f̂).
  void multiply(Coefficients& w, const Transformed& f, const Transformed& c) {
    steps.dot(w, std::array{&f}, std::array{&c});
  }

  /// m = c·f, centred mod q and reduced mod 3.
  void decrypt(Coefficients& m, const Transformed& f, const Transformed& c, Coefficients& spare) {
    multiply(spare, f, c);
    Codec::reduce_mod_3(m.value, spare.value);
    steps.release(spare);
    steps.adopt(m);
  }

  /// Makes both keys from the noise of f and of g. False if f has no inverse.
  RINGFENCE_NOINLINE bool generate(std::span<u8, spectrum_size> f_out,
                                   std::span<u8, spectrum_size> pk,
                                   FixedBytes<2 * noise_size> noise) {
    struct Work {
      Poly sampled;
      Transformed f, g, inverse, h;
    };
    SecretScratch<Work> work;
    auto& [sampled, f, g, inverse, h] = *work;
    Codec::template sample<3>(sampled, part<noise_size>(noise, 0));
    sampled[0] += 1;
    steps.forward(f, sampled);
    Codec::template sample<3 * key_scale % q>(sampled, part<noise_size>(noise, 1));
    steps.forward(g, sampled);

    const u32 singular = invert_leaves<Backend>(inverse.value, f.value);
    if (declassify(singular != 0, "a seed that gives no key is thrown away")) {
      steps.release(f);
      return false;
    }
    steps.dot(h, std::array{&g}, std::array{&inverse});
    if constexpr (Steps::checked) {  // no checksum follows an inversion, so test that f·h = g
      Secret<typename Steps::Sum> product;
      product->template predict<Backend>(Terms<Ring, 1>{&f.value}, Terms<Ring, 1>{&h.value});
      steps.expect(*product, g.value);
    }
    steps.release(g);
    encode(f_out, f);
    encode(pk, h);
    return true;
  }

  /// Whether `generate` can have made these keys: f - 1 and f·h must be three times a ternary.
  RINGFENCE_NOINLINE Status compare_keys(FixedBytes<spectrum_size> f_in,
                                         FixedBytes<spectrum_size> pk) {
    struct Work {
      Transformed f, h;
      Coefficients product;
      Poly third;
    };
    SecretScratch<Work> work;
    const auto is_tripled = [&](Z offset) {
      constexpr Z one_third = Z{3}.inverse();
      work->third = work->product.value;
      steps.release(work->product);
      work->third[0] -= offset;
      for (Z& x : work->third) x *= one_third;
      return is_small<1>(work->third);
    };
    decode(work->f, f_in);
    decode_public_key(work->h, pk);
    steps.inverse(work->product, work->f);
    const bool f_fits = is_tripled(1);
    multiply(work->product, work->f, work->h);
    const bool g_fits = is_tripled(0);
    steps.release(work->f);
    steps.release(work->h);
    return key_status(steps.status(), f_fits && g_fits);
  }

  Steps steps;
};

}  // namespace ringfence::detail::nttru
