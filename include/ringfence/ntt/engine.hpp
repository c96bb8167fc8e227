// What an engine is, and how the library calls one.
#pragma once

#include "ringfence/ntt/ntt.hpp"

namespace ringfence {

/// A type with `Params` and static `forward`, `inverse` and `pointwise`, which return `void` or a
/// `Status`, and whose outputs may alias their inputs. It may also offer `dot`, as `NTT` does, and
/// name a `Backend` or a `Keccak` for the schemes' hashing and sampling.
template <class E>
concept Engine = requires(Spectrum<typename E::Params>& s, typename E::Params::Poly& f) {
  E::forward(s, std::as_const(f));
  E::inverse(f, std::as_const(s));
  E::pointwise(s, std::as_const(s), std::as_const(s));
};

namespace detail {

/// An engine that derives from `NTT` and replaces some calls inherits fused operations that would
/// go around them. So those count only if the engine has no `Self`, or if `Self` is the engine.
template <class E>
concept offers_extras = !requires { typename E::Self; } || std::same_as<typename E::Self, E>;

template <class E>
struct BackendOf {
  using Type = backend::Auto;
};
template <class E>
  requires requires { typename E::Backend; }
struct BackendOf<E> {
  using Type = typename E::Backend;
};

template <class Call>
RINGFENCE_INLINE Status status_of(Call call) {
  if constexpr (std::is_void_v<decltype(call())>) {
    call();
    return Status::ok;
  } else {
    return call();
  }
}

/// Gives any engine the same calls, each returning a `Status`.
template <class E>
struct EngineCalls {
  static_assert(Engine<E>,
                "An engine needs Params and static forward(Spectrum&, const Poly&), "
                "inverse(Poly&, const Spectrum&) and pointwise(Spectrum&, const Spectrum&, const "
                "Spectrum&).");
  using Ring = typename E::Params;
  using Poly = typename Ring::Poly;
  using Spectrum = ringfence::Spectrum<Ring>;

  static Status forward(Spectrum& out, const Poly& f) {
    return status_of([&] { return E::forward(out, f); });
  }

  static Status inverse(Poly& out, const Spectrum& s) {
    return status_of([&] { return E::inverse(out, s); });
  }

  /// Σ a[i]·b[i] as a spectrum or a polynomial. Only if K is 1 may `out` be an operand.
  template <class Out, size_t K>
  static Status dot(Out& out, const Terms<Ring, K>& a, const Terms<Ring, K>& b) {
    if constexpr (offers_extras<E> && requires { E::dot(out, a, b); }) {
      return status_of([&] { return E::dot(out, a, b); });
    } else if constexpr (std::same_as<Out, Poly>) {
      SecretScratch<Spectrum, 16> sum;
      const Status status = dot(*sum, a, b);
      return first_failure(status, inverse(out, *sum));
    } else {
      Status status = status_of([&] { return E::pointwise(out, *a[0], *b[0]); });
      for (size_t i = 1; i < K; ++i) {
        SecretScratch<Spectrum, 16> term;
        status =
            first_failure(status, status_of([&] { return E::pointwise(*term, *a[i], *b[i]); }));
        accumulate<typename BackendOf<E>::Type>(out, *term);
      }
      return status;
    }
  }

  /// sum += a∘b, in one pass where the library's engine has a kernel for that. `work` may be `a`.
  static Status add_product(Spectrum& sum, Spectrum& work, const Spectrum& a, const Spectrum& b) {
    using Backend = typename BackendOf<E>::Type;
    constexpr Sets::At<Sets::best(Backend::level)> isa;
    if constexpr (std::same_as<E, NTT<Ring, Backend>> &&
                  requires { add_leaf_products<Ring>(isa, nullptr, nullptr, nullptr); }) {
      add_leaf_products<Ring>(isa, sum.words(), a.words(), b.words());
      return Status::ok;
    } else {
      const Status status = dot(work, Terms<Ring, 1>{&a}, Terms<Ring, 1>{&b});
      accumulate<Backend>(sum, work);
      return status;
    }
  }
};

}  // namespace detail
}  // namespace ringfence
