// A computation of several steps on any engine, with one `Status` at its end.
#pragma once

#include "ringfence/ntt/engine.hpp"

namespace ringfence::detail {

/// A value in a pipeline that keeps nothing beside it.
template <class T>
struct Untracked {
  T value;
  void wipe() noexcept { ringfence::wipe(value); }
};

template <class Tracked, size_t K>
auto values_of(const std::array<const Tracked*, K>& items) noexcept {
  std::array<const std::remove_reference_t<decltype(Tracked::value)>*, K> values;
  for (size_t i = 0; i < K; ++i) values[i] = &items[i]->value;
  return values;
}

template <class Ring, size_t K>
auto values_of(const std::array<const Spectrum<Ring>*, K>& spectra) noexcept {
  return spectra;
}

/// Schemes and module products are written on this class, once. Its specialisation for `CheckedNTT`
/// keeps a checksum beside each value, which is why a value has a beginning and an end:
///
///  - It begins as the output of a step, or with `adopt` once something else has written it.
///  - It ends with `release`, after its last read. Until then nothing may be taken as verified.
template <class E>
class Pipeline {
  using Calls = EngineCalls<E>;
  using Backend = typename BackendOf<E>::Type;

 public:
  using Ring = typename E::Params;
  using Poly = typename Ring::Poly;
  using Coefficients = Untracked<Poly>;
  using Transformed = Untracked<Spectrum<Ring>>;
  struct Sum {};
  static constexpr bool checked = false;

  template <class Value>
  void adopt(Value& /*value*/) {}
  template <class Value>
  void release(const Value& /*value*/) {}

  void forward(auto& out, const Poly& f) { note(Calls::forward(out.value, f)); }
  /// This consumes `f`, as `add` does.
  void forward(Transformed& out, const Coefficients& f) { forward(out, f.value); }
  /// The same for an `f` that must match what `take` saw, perhaps in another copy of it.
  void forward(Transformed& out, const Poly& f, const Sum& /*sum*/) { forward(out, f); }
  static void take(Sum& /*sum*/, const Poly& /*f*/) {}

  /// This consumes `s`, as `add` does.
  void inverse(Coefficients& out, const Transformed& s) {
    note(Calls::inverse(out.value, s.value));
  }

  /// A sum of products, a term at a time. `work` may be `a`.
  void start_sum(Transformed& sum) { sum.wipe(); }
  void add_product(Transformed& sum, Transformed& work, const Transformed& a,
                   const Transformed& b) {
    note(Calls::add_product(sum.value, work.value, a.value, b.value));
  }

  /// States something that only a fault can make false.
  void require(bool /*condition*/) {}

  /// Σ a[i]·b[i], into `Transformed` or `Coefficients`. `out` must not be one of the operands.
  template <class Out, class A, class B, size_t K>
  void dot(Out& out, const std::array<A, K>& a, const std::array<B, K>& b) {
    note(Calls::dot(out.value, values_of(addresses(a)), values_of(addresses(b))));
  }

  /// These consume `other`, which needs no `release` for this use.
  void add(auto& sum, const auto& other) { accumulate<Backend>(sum.value, other.value); }
  void subtract(auto& sum, const auto& other) { accumulate<Backend, true>(sum.value, other.value); }

  bool has_failed() const noexcept { return status_ != Status::ok; }
  Status status() const noexcept { return status_; }

 private:
  void note(Status status) noexcept { status_ = first_failure(status_, status); }

  Status status_ = Status::ok;
};

}  // namespace ringfence::detail
