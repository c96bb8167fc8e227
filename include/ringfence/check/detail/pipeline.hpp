// The `Pipeline` of a `CheckedNTT`, in which every value carries a checksum.
#pragma once

#include "ringfence/check/checksum.hpp"
#include "ringfence/ntt/detail/pipeline.hpp"

namespace ringfence {

template <class E, std::size_t Points = 1>
class CheckedNTT;

namespace detail {

RINGFENCE_INLINE Status check_verdict(u32 flaws, u32 flaws_again) noexcept {
  return declassify(verdict<Status::fault_detected>(flaws, flaws_again),
                    "without a fault, the check passes whatever the values are");
}

/// The checked `Pipeline`. A step computes what its output's checksum must be before the engine
/// runs, and `release` holds the value against that. So one sum covers a value from the step that
/// made it, through memory and additions, to its last use.
template <class E, size_t Points>
class Pipeline<CheckedNTT<E, Points>> {
  using Calls = EngineCalls<E>;
  using Backend = typename BackendOf<E>::Type;

 public:
  using Ring = typename E::Params;
  using Poly = typename Ring::Poly;
  using Sum = Checksum<Ring, Points>;
  using Coefficients = Carried<Poly, Ring, Points>;
  using Transformed = Carried<Spectrum<Ring>, Ring, Points>;
  static constexpr bool checked = true;

  /// If it is known how often the engine must be called, a fault that jumps over a call is seen.
  Pipeline() noexcept : Pipeline(0) {}
  explicit Pipeline(u32 calls) noexcept : calls_due_(calls) {}

  /// Marks that the inputs have their checksums. A fault that resumes earlier code would take them
  /// again, of inputs that it may have changed, so passing here twice is a flaw.
  void inputs_taken() noexcept {
    mismatches_ |= unverified_ ^ 1;
    unverified_ = 2;
    touch(this);
  }

  template <class Value>
  void adopt(Value& x) {
    take(x.checksum, x.value);
  }
  template <class Value>
  void release(const Value& x) {
    expect(x.checksum, x.value);
  }

  /// An operand from a plain prepared key has no checksum. The key's tag stands in for one.
  template <class Value>
  void release(const Untracked<Value>& /*x*/) {}

  void forward(auto& out, const Poly& f) {
    take(out.checksum, f);
    note(Calls::forward(out.value, f));
  }
  void forward(Transformed& out, const Poly& f, const Sum& sum) {
    out.checksum = sum;
    note(Calls::forward(out.value, f));
  }

  void forward(Transformed& out, const Coefficients& f) { forward(out, f.value, f.checksum); }

  void inverse(Coefficients& out, const Transformed& s) {
    out.checksum = s.checksum;
    note(Calls::inverse(out.value, s.value));
  }

  void start_sum(Transformed& sum) {
    ringfence::wipe(sum.value);
    sum.checksum = Sum::of_zero();
  }
  /// The checksum and the value take the term in two calls, so no one skip drops it from both.
  RINGFENCE_INLINE void add_product(Transformed& sum, Transformed& work, const auto& a,
                                    const auto& b) {
    add_prediction(sum, work, a.value, b.value);
    note(Calls::add_product(sum.value, work.value, a.value, b.value));
  }

  void require(bool condition) { mismatches_ |= condition ? 0U : 1U; }

  template <class Out, class A, class B, size_t K>
  void dot(Out& out, const std::array<A, K>& a, const std::array<B, K>& b) {
    dot(out.value, out.checksum, values_of(addresses(a)), values_of(addresses(b)));
  }

  void add(auto& sum, const auto& other) {
    sum.checksum += other.checksum;
    accumulate<Backend>(sum.value, other.value);
  }
  void subtract(auto& sum, const auto& other) {
    sum.checksum -= other.checksum;
    accumulate<Backend, true>(sum.value, other.value);
  }

  /// Whether anything has gone wrong so far.
  bool has_failed() const noexcept {
    return engine_ != Status::ok ||
           declassify(mismatches_ != 0,
                      "without a fault, the check passes whatever the values are");
  }

  /// `ok` only if something was verified, everything matched, and the engine reported no failure.
  Status status() const noexcept {
    const auto flaws = [](const Pipeline* self) {
      return self->mismatches_ | self->unverified_ | self->calls_due_;
    };
    const Status checks = check_verdict(flaws(afresh(this)), flaws(afresh(this)));
    return engine_ == Status::ok ? checks : refusal(engine_);
  }

  // The same steps, for values that are apart from their checksums.

  template <class Value>
  static void take(Sum& sum, const Value& value) {
    sum.template compute<Backend>(value);
  }

  template <class Value>
  void expect(const Sum& expected, const Value& value) {
    Sum actual;
    actual.template compute<Backend, true>(value);
    mismatches_ |= mismatch(expected, actual);
    unverified_ = 0;
    actual.wipe();
  }

  template <class Out, size_t K>
  void dot(Out& out, Sum& sum, const Terms<Ring, K>& a, const Terms<Ring, K>& b) {
    sum.template predict<Backend>(a, b);
    note(Calls::dot(out, *afresh(&a), *afresh(&b)));
  }

  void note(Status status) noexcept {
    engine_ = first_failure(engine_, status);
    if (calls_due_ != 0) --calls_due_;
  }

 private:
  RINGFENCE_NOINLINE static void add_prediction(Transformed& sum, Transformed& work,
                                                const Spectrum<Ring>& a, const Spectrum<Ring>& b) {
    work.checksum.wipe();  // so that a prediction that is skipped whole leaves none
    work.checksum.template predict<Backend>(Terms<Ring, 1>{&a}, Terms<Ring, 1>{&b});
    sum.checksum += work.checksum;
  }

  u32 mismatches_ = 0;
  u32 unverified_ = 1;
  u32 calls_due_;
  Status engine_ = Status::ok;
};

}  // namespace detail
}  // namespace ringfence
