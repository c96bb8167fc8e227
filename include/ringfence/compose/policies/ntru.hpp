// The plain and the checked policy of an NTRU scheme.
#pragma once

#include "ringfence/compose/policies/ring.hpp"
#include "ringfence/compose/vocabulary/ntru.hpp"

namespace ringfence::detail::compose {

template <class E>
class NtruOps : public BasicRingOps<NtruUnit<E>> {
  using Unit = NtruUnit<E>;
  using Coefficients = typename Unit::Coefficients;
  using Transformed = typename Unit::Transformed;
  using Slot = typename Unit::Slot;
  using BasicRingOps<Unit>::unit_;

 public:
  RINGFENCE_INLINE auto hash(auto function, const auto& input) {
    return SecretString<decltype(function)::size, on_stack>([&](auto out) {
      this->write_hash(out, [&] { hash_into<E>(out, function, view(input)); });
    });
  }

  /// A spectrum of a key, ready for use.
  RINGFENCE_INLINE auto open(const auto& spectrum) { return this->decode(spectrum); }

  /// A ciphertext as a value. One that is not canonical will fail its comparison.
  RINGFENCE_INLINE auto decode_ciphertext(const auto& spectrum) {
    return Intermediate<Unit, Transformed>(
        unit_, [&](Slot& out) { make(unit_, out.template reuse_as<Transformed>(), spectrum); });
  }

  RINGFENCE_INLINE auto multiply(const auto& in) { return evaluated<Transformed>(in); }
  RINGFENCE_INLINE auto inverse_ntt(const auto& in) { return evaluated<Coefficients>(in); }

  /// a∘b⁻¹. Whether that `exists()` becomes public.
  RINGFENCE_INLINE auto divide(const auto& a, const auto& b) {
    return Quotient<Unit>(unit_, tracked(a), tracked(b));
  }

  /// Lifts each coefficient into (-q/2, q/2), and reduces it mod 3 into {-1, 0, 1}.
  RINGFENCE_INLINE auto centred_mod_3(const auto& w) {
    return Value<Unit, Coefficients>(unit_, [&](Slot& slot) {
      auto& out = slot.template reuse_as<Coefficients>();
      detail::centred_mod_3<typename Unit::Ring, typename Unit::Backend>(out.value,
                                                                         tracked(w).value);
      unit_.steps.adopt(out);
    });
  }

  template <size_t Size>
  RINGFENCE_INLINE static auto reencryption_of(FixedBytes<Size> c) {
    return Comparison<Size, Differences>{c};
  }

  /// Sets `out` to `key` if `again` was its ciphertext, and else fails with `invalid_ciphertext`.
  /// The verdict is entered twice, so that one skipped store does not lose it.
  template <size_t Size>
  RINGFENCE_INLINE void accept_or_reject(std::span<u8, 32> out,
                                         const Comparison<Size, Differences>& again,
                                         FixedBytes<32> key) {
    const auto [first, second] = again.outcome;
    const auto keep = static_cast<u8>(zero_mask(first));
    for (size_t i = 0; i < out.size(); ++i) out[i] = key[i] & keep;
    const Status outcome =
        declassify(verdict<Status::invalid_ciphertext>(first, second), "NTTRU rejects openly");
    this->note(afresh(outcome));
    this->note(afresh(outcome));
  }

 private:
  template <class Result>
  RINGFENCE_INLINE auto evaluated(const auto& in) {
    return Intermediate<Unit, Result>(unit_, [&](Slot& out) { evaluate<Result>(unit_, out, in); });
  }
};

}  // namespace ringfence::detail::compose
