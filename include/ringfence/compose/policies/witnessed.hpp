// Policies under which one pass of a hardened call leaves a witness of a product, for the other
// to test.
#pragma once

#include "ringfence/compose/policies/ring.hpp"

namespace ringfence::detail::compose {

/// A matrix, or one of its rows, whose product with a vector is also written to packed `spectra`.
template <class A, class Spectra>
struct Noting {
  static constexpr size_t length = length_of<std::remove_cvref_t<A>>;

  auto operator[](size_t i) const {
    return Noting<decltype(matrix[i]), decltype(spectra[i])>{matrix[i], spectra[i]};
  }

  A matrix;
  Spectra spectra;
};

template <class A, class Spectra>
auto noting(A matrix, Spectra spectra) {
  return Noting<A, Spectra>{matrix, spectra};
}

/// Stands in for that matrix. `test(vector)` is called once, with the other factor.
template <class Spectra, class Test>
struct Recalled {
  static constexpr size_t length = length_of<Spectra>;

  Recalled operator[](size_t i) const { return {spectra, test, i}; }

  Spectra spectra;
  const Test& test;
  size_t row = 0;
};

template <class Spectra, class Test>
auto recalled(Spectra spectra, const Test& test) {
  return Recalled<Spectra, Test>{spectra, test};
}

/// For a decapsulation. The first pass notes its product of the matrix and a vector. The second
/// recalls that, and so need not sample the matrix.
template <class Base>
class WitnessedOps : public Base {
 protected:
  using Base::unit_;
  using typename Base::Coefficients;
  using typename Base::Slot;
  using typename Base::Unit;

 public:
  using Base::inverse_ntt;
  using Base::open;
  using typename Base::Transformed;

  /// `reencrypted` gets the tag of the second ciphertext. By that, a fault is reported even if the
  /// ciphertext is rejected anyway, so the report does not tell whether it was.
  explicit WitnessedOps(Tag& reencrypted) : reencrypted_(reencrypted) {}

  void select(auto out, auto c, const auto& again, const auto& accepted, const auto& rejected) {
    reencrypted_ = {};
    mix<typename Base::Backend>(reencrypted_, view(again));
    Base::select(out, c, again, accepted, rejected);
  }

  template <class A, class Spectra>
  RINGFENCE_INLINE auto open(const Noting<A, Spectra>& in) {
    return Noting<decltype(open(in.matrix)), Spectra>{open(in.matrix), in.spectra};
  }

  template <class Row, class Spectrum, class B>
  RINGFENCE_INLINE auto inverse_ntt(const Dot<Noting<Row, Spectrum>, B>& in) {
    return Value<Unit, Coefficients>(unit_, [&](Slot& out) {
      evaluate<Transformed>(unit_, out, dot(in.a.matrix, in.b));
      auto& product = unit_.spare->template reuse_as<Transformed>();
      product = out.template as<Transformed>();
      put(unit_, in.a.spectra, product);
      evaluate<Coefficients>(unit_, out, product);
    });
  }

  template <class Spectra, class Test, class B>
  RINGFENCE_INLINE auto inverse_ntt(const Dot<Recalled<Spectra, Test>, B>& in) {
    if (in.a.row == 0) in.a.test(in.b);
    return Value<Unit, Coefficients>(unit_, [&](Slot& out) {
      auto& product = unit_.spare->template reuse_as<Transformed>();
      make(unit_, product, in.a.spectra[in.a.row]);
      evaluate<Coefficients>(unit_, out, product);
    });
  }

 private:
  Tag& reencrypted_;
};

/// For a verification, on a checked engine. It adds up the checksums of the `Last` terms that
/// really went into its sums: the check alone would follow a faulty address to an operand of zeros.
template <class Base>
class TallyingOps : public Base {
  using Base::unit_;
  using Unit = std::remove_cvref_t<decltype(TallyingOps::unit_)>;
  using Slot = typename Unit::Slot;

 public:
  using Base::Base;
  using Base::inverse_ntt;
  using typename Base::Transformed;
  using Sum = typename Unit::Steps::Sum;

  void tally_in(Sum& sum) noexcept { tally_ = &sum; }

  template <class A, class B, class C, class D>
  RINGFENCE_INLINE auto inverse_ntt(const Dot<A, B, Product<C, D>>& in) {
    return Value<Unit, typename Unit::Coefficients>(unit_, [&](Slot& out) {
      evaluate<Transformed>(unit_, out, dot(in.a, in.b));
      add_and_invert(out, in.last);
    });
  }

 private:
  RINGFENCE_NOINLINE void add_and_invert(Slot& sum, const auto& last) {
    auto total = this->multiply(last);
    *tally_ -= sum.template as<Transformed>().checksum;
    total += sum.template as<Transformed>();
    evaluate<typename Unit::Coefficients>(unit_, sum, std::move(total).hand_on());
    *tally_ += sum.template as<typename Unit::Coefficients>().checksum;
    wipe_dead_stack();
  }

  Sum* tally_ = nullptr;
};

}  // namespace ringfence::detail::compose
