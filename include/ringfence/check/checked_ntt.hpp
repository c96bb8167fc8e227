// The decorator that makes any engine detect faults.
#pragma once

#include "ringfence/check/detail/pipeline.hpp"
#include "ringfence/check/detail/watched_product.hpp"

namespace ringfence {

/// A base for an engine that wraps engine `E`. It passes on the `Keccak` of `E`, if that has one.
template <class E>
struct InheritKeccak {};
template <class E>
  requires requires { typename E::Keccak; }
struct InheritKeccak<E> {
  using Keccak = typename E::Keccak;
};

/// Engine `E`, with every result held against checksums at `Points` points. A fault in one value is
/// always caught. One that spreads is missed about once in q^Points times.
///
/// Every call returns `Status::ok`, `Status::fault_detected`, or a failure of the engine's own, and
/// wipes its output unless that is `ok`. Polynomials and spectra may be bare or `Carried`.
template <class E, std::size_t Points>
class CheckedNTT : public InheritKeccak<E> {
  using Calls = detail::EngineCalls<E>;
  using Steps = detail::Pipeline<CheckedNTT>;

 public:
  using Params = typename E::Params;
  using Backend = typename detail::BackendOf<E>::Type;
  using Poly = typename Params::Poly;
  using Spectrum = ringfence::Spectrum<Params>;
  using Checksum = ringfence::Checksum<Params, Points>;
  using CarriedPoly = Carried<Poly, Params, Points>;
  using CarriedSpectrum = Carried<Spectrum, Params, Points>;
  using Self = CheckedNTT;
  static_assert(sizeof(Checksum) != 0);

 private:
  template <class T>
  static constexpr bool is_poly = std::same_as<T, Poly> || std::same_as<T, CarriedPoly>;
  template <class T>
  static constexpr bool is_spectrum = std::same_as<T, Spectrum> || std::same_as<T, CarriedSpectrum>;

 public:
  /// Gives a polynomial or a spectrum its first checksum.
  template <class Value>
  static Carried<Value, Params, Points> carry(const Value& value) {
    Carried<Value, Params, Points> carried{value, {}};
    Steps::take(carried.checksum, value);
    return carried;
  }

  /// Whether a value still has the checksum that it carries.
  template <class Value>
  static Status verify(const Carried<Value, Params, Points>& carried) {
    Steps steps;
    steps.release(carried);
    return steps.status();
  }

  template <class Out, class In>
    requires is_spectrum<Out> && is_poly<In>
  RINGFENCE_INLINE static Status forward(Out& out, const In& f) {
    return transform(out, f, [](auto& to, const auto& from) { return Calls::forward(to, from); });
  }

  template <class Out, class In>
    requires is_poly<Out> && is_spectrum<In>
  RINGFENCE_INLINE static Status inverse(Out& out, const In& s) {
    return transform(out, s, [](auto& to, const auto& from) { return Calls::inverse(to, from); });
  }

  template <class Out, class A, class B>
    requires is_spectrum<Out> && is_spectrum<A> && is_spectrum<B>
  RINGFENCE_VERDICT static Status pointwise(Out& out, const A& a, const B& b) {
    detail::Witness<Out> output(out);
    detail::Witness<const A> first(a);
    detail::Witness<const B> second(b);
    return sum_products(bare(out), terms_of(std::array{&a}), terms_of(std::array{&b}), output,
                        std::array{&*first}, std::array{&*second});
  }

  /// Σ a[i]·b[i] as a spectrum or a polynomial, from arrays of spectra or of pointers to them.
  template <class Out, class A, class B, std::size_t K>
    requires is_spectrum<Out> || is_poly<Out>
  RINGFENCE_VERDICT static Status dot(Out& out, const std::array<A, K>& a,
                                      const std::array<B, K>& b) {
    using detail::addresses;
    detail::Witness<Out> output(out);
    if constexpr (K > detail::batch_terms) {
      return long_dot(bare(out), a, b, output);
    } else {
      detail::Witness<const std::array<A, K>> first(a);
      detail::Witness<const std::array<B, K>> second(b);
      return sum_products(bare(out), terms_of(addresses(a)), terms_of(addresses(b)), output,
                          addresses(*first), addresses(*second));
    }
  }

  template <class Out, class F, class G>
    requires is_poly<Out> && is_poly<F> && is_poly<G>
  RINGFENCE_VERDICT static Status multiply(Out& out, const F& f, const G& g) {
    detail::Witness<Out> output(out);
    detail::Witness<const F> first(f);
    detail::Witness<const G> second(g);
    constexpr bool fused =
        Points == 1 && detail::multiplies_fused<Params> && std::same_as<E, NTT<Params, Backend>>;
    Steps steps(fused ? 1 : 3);
    detail::touch(&steps);
    Secret<Checksum> sum;
    if constexpr (fused) {
      detail::ProductRoom<Params, 1> room;
      Secret<Checksum> f_sum = checksum_of(*first);
      Secret<Checksum> g_sum = checksum_of(*second);
      steps.inputs_taken();
      detail::WatchedProduct<Params, Backend>::predict(
          *sum, *f_sum, *g_sum, [&](auto isa, auto& watch) {
            fused_product<Params>(isa, bare(out).data(), room.first(bare(out)), room.second(),
                                  bare(f).data(), bare(g).data(), watch);
            steps.note(Status::ok);
          });
    } else {
      // What is here is wiped before the last sum, which sees a wipe that a fault sends to `out`.
      detail::Scratch<std::array<Spectrum, 2>> spectra;
      auto& [f_hat, g_hat] = *spectra;
      detail::Witness<const Spectrum> left(f_hat);
      detail::Witness<const Spectrum> right(g_hat);
      const Secret<Checksum> f_sum = checksum_of(*first);
      const Secret<Checksum> g_sum = checksum_of(*second);
      steps.inputs_taken();
      steps.note(Calls::forward(f_hat, bare(f)));
      steps.note(Calls::forward(g_hat, bare(g)));
      sum->template predict<Backend>(Terms<Params, 1>{&*left}, Terms<Params, 1>{&*right});
      steps.note(Calls::dot(bare(out), Terms<Params, 1>{&f_hat}, Terms<Params, 1>{&g_hat}));
      steps.expect(*f_sum, *left);
      steps.expect(*g_sum, *right);
    }
    return conclude(steps, *output, *sum);
  }

 private:
  template <class T>
  static constexpr bool is_carried = requires(T& x) { x.checksum; };

  template <class T>
  static auto& bare(T& x) {
    if constexpr (is_carried<T>) return x.value;
    if constexpr (!is_carried<T>) return x;
  }

  template <class T>
  static void get_checksum(Checksum& sum, const T& x) {
    if constexpr (is_carried<T>) {
      sum = x.checksum;
    } else {
      Steps::take(sum, x);
    }
  }

  template <class T>
  static Secret<Checksum> checksum_of(const T& x) {
    Secret<Checksum> sum;
    get_checksum(*sum, x);
    return sum;
  }

  template <class T, std::size_t K>
  static Terms<Params, K> terms_of(const std::array<const T*, K>& items) {
    Terms<Params, K> terms;
    for (std::size_t i = 0; i < K; ++i) terms[i] = &bare(*items[i]);
    return terms;
  }

  /// One side of a sum of products, with the checksums that its spectra had at the start.
  template <std::size_t K>
  struct Operands {
    template <class T>
    explicit Operands(const std::array<const T*, K>& items) : terms(terms_of(items)) {
      for (std::size_t i = 0; i < K; ++i) get_checksum(sums->data()[i], *items[i]);
    }
    bool include(const void* address) const {
      return std::ranges::any_of(terms, [=](const void* term) { return term == address; });
    }
    void verify(Steps& steps) const {
      for (std::size_t i = 0; i < K; ++i) steps.expect(sums->data()[i], *terms[i]);
    }

    Terms<Params, K> terms;
    Secret<detail::Storage<Checksum, K, detail::belongs_on_heap(K * sizeof(Checksum), 16)>> sums;
  };

  /// The engine works from `out`, `a` and `b`, and the check from the second copies that follow.
  template <class Value, class Out, class A, class B, std::size_t K>
  static Status sum_products(Value& out, const Terms<Params, K>& a, const Terms<Params, K>& b,
                             detail::Witness<Out>& output, const std::array<const A*, K>& first,
                             const std::array<const B*, K>& second) {
    Steps steps(1);
    detail::touch(&steps);
    const Operands<K> left(first);
    const Operands<K> right(second);
    Secret<Checksum> sum;
    sum->template predict<Backend>(left.terms, right.terms);
    steps.inputs_taken();
    // The operands are verified after their last read, so `out` cannot replace one before that.
    const auto product = [&](Value& to) {
      steps.note(Calls::dot(to, a, b));
      left.verify(steps);
      right.verify(steps);
    };
    if (left.include(&out) || right.include(&out)) {
      detail::SecretScratch<Value, 4> apart;
      product(*apart);
      out = *apart;
    } else {
      product(out);
    }
    return conclude(steps, *output, *sum);
  }

  /// A checked sum for each batch. The terms are counted, so a fault that drops a batch is seen.
  template <class Value, class A, class B, std::size_t K, class Out>
  static Status long_dot(Value& out, const std::array<A, K>& a, const std::array<B, K>& b,
                         detail::Witness<Out>& output) {
    detail::SecretScratch<std::array<Carried<Value, Params, Points>, 2>, 8> room;
    auto& sum = room->front();
    sum.value.wipe();
    sum.checksum = Checksum::of_zero();
    Steps steps;
    std::size_t terms = 0;
    detail::for_each_batch(a, b, [&](const auto& left, const auto& right) {
      room->back().wipe();
      steps.note(dot(room->back(), left, right));
      steps.add(sum, room->back());
      terms = detail::afresh(terms + left.size());
    });
    steps.require(terms == K);
    out = sum.value;
    return conclude(steps, *output, sum.checksum);
  }

  /// Either transform, which must leave the checksum as it is.
  template <class Out, class In, class Call>
  RINGFENCE_INLINE static Status transform(Out& out, const In& in, Call call) {
    using namespace detail;
    // Where no checksum is wanted afterwards, vectors have a shorter way to compare the two.
    constexpr bool shorter = Points == 1 && !is_carried<Out> && !is_carried<In> &&
                             TransformOf<Params>::exists && sums_exactly<Params> &&
                             !belongs_on_heap(Params::n * 4);
    if constexpr (!has_vectors || !shorter) {
      return transform_and_compare(out, in, call);
    } else {
      return dispatch<Backend, transform_bytes<Params>>([&](auto isa) {
        if constexpr (decltype(isa)::vector_bytes > 0) {
          Status engine = Status::fault_detected;
          const u32 flaws = sums_differ_across<Params>(isa, summands(out), summands(in),
                                                       [&] { engine = call(out, in); });
          return wipe_unless_ok(first_failure(engine, check_verdict(flaws, flaws)), out);
        } else {
          return transform_and_compare(out, in, call);
        }
      });
    }
  }

  template <class Out, class In, class Call>
  RINGFENCE_VERDICT static Status transform_and_compare(Out& out, const In& in, Call call) {
    detail::Witness<Out> output(out);
    detail::Witness<const In> input(in);
    Steps steps(1);
    detail::touch(&steps);
    const Secret<Checksum> sum = checksum_of(*input);
    steps.inputs_taken();
    steps.note(call(bare(out), bare(in)));
    return conclude(steps, *output, *sum);
  }

  template <class Out>
  static Status conclude(Steps& steps, Out& out, const Checksum& expected) {
    if constexpr (is_carried<Out>) out.checksum = expected;
    steps.expect(expected, bare(out));
    return wipe_unless_ok(steps.status(), out);
  }
};

}  // namespace ringfence
