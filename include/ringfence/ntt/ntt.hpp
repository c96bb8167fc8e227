// The number-theoretic transform.
#pragma once

#include "ringfence/core/secret.hpp"
#include "ringfence/ntt/detail/crt.hpp"
#include "ringfence/ntt/detail/transform.hpp"
#include "ringfence/ntt/kernels/transform_m4.hpp"
#include "ringfence/ntt/kernels/triples_m4.hpp"
#include "ringfence/ntt/spectrum.hpp"

namespace ringfence::detail {

/// Leaves of higher degree than this are multiplied on the portable path.
inline constexpr size_t max_vector_leaf = 8;

/// The widest vectors, in bytes, for a ring's transforms and for its leaf products.
template <class Ring>
inline constexpr size_t transform_bytes =
    suits_vectors(Ring::q) ? even_part(Ring::n) / 2 * sizeof(LaneWord<Ring::q>) : 0;
template <class Ring>
inline constexpr size_t leaf_bytes =
    Ring::leaf_degree <= max_vector_leaf
        ? std::min<size_t>(Ring::leaves * sizeof(LaneWord<Ring::q>), transform_bytes<Ring>)
        : 0;

/// Whether q splits the ring finely enough for its own transform to beat helper primes. A ring that
/// cannot exist counts too, since `NTT` adds no error to the one that it has given.
template <class P>
inline constexpr bool has_fast_transform =
    !is_ring(P::shape, P::n, P::q) || (P::q > 2 && is_prime(P::q) && RingOf<P>::layers > 0 &&
                                       RingOf<P>::leaf_degree <= max_vector_leaf);

/// A product of leaves is quadratic in their degree, so large ones are not multiplied one by one.
/// Bare metal has no heap for the other way's scratch space.
template <class Ring>
inline constexpr bool multiplies_whole =
    hosted && TransformOf<Ring>::exists && Ring::leaf_degree > max_vector_leaf;

/// f·g by the method of `*`, in little of the stack, which it wipes. `out` may be either.
template <class Backend, class P>
RINGFENCE_NOINLINE void whole_product(P& out, const P& f, const P& g) {
  const auto product = [&]<class Transformed>(auto& steps, std::type_identity<Transformed>) {
    SecretScratch<std::array<Transformed, 2>, 8> spectra;
    steps.forward(spectra->front(), f);
    steps.forward(spectra->back(), g);
    using One = std::array<const Transformed*, 1>;
    steps.dot(out, One{&spectra->front()}, One{&spectra->back()});
  };
  if constexpr (has_fast_transform<P>) {
    const NTT<RingOf<P>, Backend> engine;
    product(engine, std::type_identity<Spectrum<RingOf<P>>>{});
  } else {
    CrtPipeline<P, 1, Backend> steps;
    product(steps, std::type_identity<typename decltype(steps)::Transformed>{});
    steps.wipe();
  }
}

}  // namespace ringfence::detail

#define RINGFENCE_KERNELS "ringfence/ntt/kernels/leaves.inl"
#include "ringfence/arch/instantiate.inl"

namespace ringfence {

/// The library's engine. Outputs come first, and may alias inputs of their type.
template <class Ring, class BackendTag = backend::Auto>
class NTT {
  static_assert(sizeof(detail::TransformOf<Ring>) != 0);

 public:
  using Params = Ring;
  using Backend = BackendTag;
  using Poly = typename Ring::Poly;
  using Spectrum = ringfence::Spectrum<Ring>;
  /// Says whose fused operations these are: see `detail::offers_extras`.
  using Self = NTT;

  static void forward(Spectrum& out, const Poly& f) { forward_words(out.words(), f); }

  static void inverse(Poly& out, const Spectrum& s) {
    Workspace work(out);
    run<detail::transform_bytes<Ring>>([&](auto isa) {
      inverse_transform<Ring>(isa, out.data(), work.words(), s.words(), false);
    });
  }

  /// The spectrum of the product.
  static void pointwise(Spectrum& out, const Spectrum& a, const Spectrum& b) {
    dot(out, Terms<Ring, 1>{&a}, Terms<Ring, 1>{&b});
  }

  /// The spectrum of Σ a[i]·b[i], from arrays of spectra or of pointers to them.
  template <class A, class B, std::size_t K>
  static void dot(Spectrum& out, const std::array<A, K>& a, const std::array<B, K>& b) {
    if constexpr (detail::multiplies_whole<Ring>) {
      whole_dot(out, a, b);
    } else if constexpr (K > detail::batch_terms) {
      long_dot(out, a, b);
    } else {
      Word* words = out.words();
      run<detail::leaf_bytes<Ring>>([&](auto isa) {
        multiply_leaves<Ring, true>(isa, words, detail::words_of(detail::addresses(a)),
                                    detail::words_of(detail::addresses(b)));
      });
    }
  }

  /// The same sum as a polynomial, faster than `dot` and then `inverse`.
  template <class A, class B, std::size_t K>
  static void dot(Poly& out, const std::array<A, K>& a, const std::array<B, K>& b) {
    if constexpr (detail::multiplies_whole<Ring>) {
      whole_dot(out, a, b);
    } else if constexpr (K > detail::batch_terms) {
      long_dot(out, a, b);
    } else {
      Workspace work(out);
      finish_product(out, work.words(), detail::words_of(detail::addresses(a)),
                     detail::words_of(detail::addresses(b)));
    }
  }

  static void multiply(Poly& out, const Poly& f, const Poly& g) {
    if constexpr (detail::multiplies_whole<Ring>) {
      detail::whole_product<Backend>(out, f, g);
    } else {
      multiply_within<1>(out, f, g);
    }
  }

 private:
  template <std::size_t N, std::uint64_t Q, Shape S>
  friend ringfence::Poly<N, Q, S> operator*(const ringfence::Poly<N, Q, S>&,
                                            const ringfence::Poly<N, Q, S>&);

  using Word = typename Spectrum::Word;
  using Words = std::array<Word, Ring::n>;
  /// Whether the memory of a polynomial can hold its spectrum. Kernels access it as bytes.
  static constexpr bool in_place = sizeof(Word) == sizeof(typename Poly::Coefficient);

  /// Room for the words of an inverse transform: its output's own memory, if that will do.
  class Workspace {
   public:
    explicit Workspace(Poly& out) : out_(out) {}
    Word* words() {
      if constexpr (in_place) return reinterpret_cast<Word*>(out_.data());
      if constexpr (!in_place) return own_->data();
    }

   private:
    struct Nothing {};
    Poly& out_;
    std::conditional_t<in_place, Nothing, detail::Scratch<Words, 2>> own_;
  };

  /// `multiply`, with one part in `Parts` of the stack's limit.
  template <std::size_t Parts>
  static void multiply_within(Poly& out, const Poly& f, const Poly& g) {
    detail::ProductRoom<Ring, Parts> room;
    auto* f_hat = room.first(out);
    auto* g_hat = room.second();
    if constexpr (detail::multiplies_fused<Ring>) {
      const auto unwatched = [](auto... /*block*/) {};
      run<detail::transform_bytes<Ring>>([&](auto isa) {
        fused_product<Ring>(isa, out.data(), f_hat, g_hat, f.data(), g.data(), unwatched);
      });
    } else {
      forward_words(g_hat, g);  // first, since `out` may be `g`
      forward_words(f_hat, f);
      finish_product<1>(out, f_hat, {f_hat}, {g_hat});
    }
  }

  template <class Value>
  static void long_dot(Value& out, const auto& a, const auto& b) {
    detail::SecretScratch<std::array<Spectrum, 2>, 8> room;
    Spectrum& sum = room->front();
    sum.wipe();
    detail::for_each_batch(a, b, [&](const auto& left, const auto& right) {
      dot(room->back(), left, right);
      detail::accumulate<Backend>(sum, room->back());
    });
    if constexpr (std::same_as<Value, Poly>) inverse(out, sum);
    if constexpr (std::same_as<Value, Spectrum>) out = sum;
  }

  /// Large leaves mean few layers, so the way back to coefficients costs little.
  template <class Value, class A, class B, std::size_t K>
  static void whole_dot(Value& out, const std::array<A, K>& a, const std::array<B, K>& b) {
    detail::SecretScratch<std::array<Poly, (K > 1 ? 3 : 2)>, 8> room;
    Poly& sum = room->front();
    Poly& factor = room->back();
    for (std::size_t i = 0; i < K; ++i) {
      Poly& term = (*room)[i == 0 ? 0 : 1];
      inverse(term, *detail::addresses<1>(a, i)[0]);
      inverse(factor, *detail::addresses<1>(b, i)[0]);
      multiply(term, term, factor);
      if (i > 0) detail::accumulate<Backend>(sum, term);
    }
    if constexpr (K == 0) sum.wipe();
    if constexpr (std::same_as<Value, Poly>) out = sum;
    if constexpr (std::same_as<Value, Spectrum>) forward(out, sum);
  }

  template <std::size_t MaxVectorBytes, class Kernel>
  static void run(Kernel kernel) {
    if constexpr (detail::TransformOf<Ring>::exists)
      detail::dispatch<Backend, MaxVectorBytes>(kernel);
  }

  static void forward_words(Word* out, const Poly& f) {
    run<detail::transform_bytes<Ring>>(
        [&](auto isa) { forward_transform<Ring>(isa, out, f.data()); });
  }

  /// Sets may differ in the radix of 64-bit words, so it is left to the inverse transform only if
  /// one set does both steps.
  template <std::size_t K>
  static void finish_product(Poly& out, Word* work, const std::array<const Word*, K>& a,
                             const std::array<const Word*, K>& b) {
    using detail::Sets;
    constexpr bool exact =
        sizeof(Word) == 8 && Sets::best(Backend::level, detail::leaf_bytes<Ring>) !=
                                 Sets::best(Backend::level, detail::transform_bytes<Ring>);
    run<detail::leaf_bytes<Ring>>([&](auto isa) { multiply_leaves<Ring, exact>(isa, work, a, b); });
    run<detail::transform_bytes<Ring>>(
        [&](auto isa) { inverse_transform<Ring>(isa, out.data(), work, work, !exact); });
  }
};

}  // namespace ringfence
