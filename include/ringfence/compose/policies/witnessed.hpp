// Policies under which one pass of a hardened call leaves a witness of its work, for the other
// to test.
#pragma once

#include "ringfence/compose/policies/verifying.hpp"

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
    return Value<Unit, Coefficients>(
        unit_, [&](Slot& out) { multiply_twice(out, in.a.spectra, in.a.matrix, in.b); });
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
  /// Notes one product and inverts another. They share only their factors, since the second pass's
  /// test is blind to an error that is a small polynomial, such as one constant in every leaf.
  template <class Row>
  RINGFENCE_NOINLINE void multiply_twice(Slot& out, const auto& note, const Row& row,
                                         const auto& b) {
    if constexpr (HeldEntries<Row>) {
      evaluate<Transformed>(unit_, out, dot(row, b));
      write_note(note, out.template as<Transformed>());
      evaluate<Coefficients>(unit_, out, dot(row, b));
    } else {
      Scratch<std::array<Slot, 2>, Unit::parts> own;
      auto& noted = own->front().template reuse_as<Transformed>();
      auto& used = unit_.spare->template reuse_as<Transformed>();
      auto& work = out.template reuse_as<Transformed>();
      unit_.steps.start_sum(noted);
      unit_.steps.start_sum(used);
      for (size_t j = 0; j < length_of<Row>; ++j) {
        with_factor(unit_, row[j], own->back(), out, [&](const auto& entry) {
          unit_.steps.add_product(noted, work, entry, tracked(b[j]));
          unit_.steps.add_product(used, work, entry, tracked(b[j]));
        });
      }
      write_note(note, noted);
      evaluate<Coefficients>(unit_, out, used);
      wipe_slots(*own);
      wipe_dead_stack();
    }
  }

  /// Out of line, so that its stack is that which sampling has used.
  RINGFENCE_NOINLINE void write_note(const auto& note, const Transformed& product) {
    put(unit_, note, product);
    unit_.steps.release(product);
  }

  Tag& reencrypted_;
};

/// What one pass of a verification has really worked from, and what it found.
template <class Sum>
struct Testimony {
  Findings found;
  Tag signature{};             ///< of z's checksums, and of the hints
  Sum terms = Sum::of_zero();  ///< the checksums of c·t1, added up
};

/// For a verification, on a checked engine. The check alone would follow a faulty address to
/// another signature, or to an operand of zeros.
template <class E, class Memory>
class TestifyingOps : public VerifyingOps<E, Memory, 1> {
  using Base = VerifyingOps<E, Memory, 1>;
  using Base::unit_;
  using Unit = std::remove_cvref_t<decltype(TestifyingOps::unit_)>;
  using Slot = typename Unit::Slot;

 public:
  using Base::decode;
  using RingOps<E, Memory>::decode;
  using Base::inverse_ntt;
  using typename Base::Transformed;
  using Sum = typename Unit::Steps::Sum;

  /// `w1` gets a copy of its own of what `encode` gives.
  TestifyingOps(Testimony<Sum>& testimony, u8* w1)
      : Base(testimony.found), testimony_(testimony), w1_(w1) {}

  template <class Fields>
  void testify(const TestedVector<Fields, Sum>& z) {
    for (size_t j = 0; j < z.length; ++j) include(z[j].sum);
  }
  template <size_t K>
  void testify(const ReadHints<K, 1>& h) {
    include(h.hints[0]);
  }

  template <class Fields>
  RINGFENCE_INLINE auto cache(const NttOf<TestedVector<Fields, Sum>>& z_hat) {
    testify(z_hat.x);
    return Base::cache(z_hat);
  }

  template <i32 Gamma2, size_t K, class Row>
  RINGFENCE_INLINE auto encode(const Hinted<Gamma2, ReadHints<K, 1>, Row>& in) {
    return Base::encode(in, [&](size_t row, auto write) __attribute__((always_inline)) {
      write(*afresh(&w1_));
      if (row == K - 1) testify(in.hints);
    });
  }

  template <class A, class B, class C, class D>
  RINGFENCE_INLINE auto inverse_ntt(const Dot<A, B, Product<C, D>>& in) {
    return Value<Unit, typename Unit::Coefficients>(unit_, [&](Slot& out) {
      evaluate<Transformed>(unit_, out, dot(in.a, in.b));
      add_and_invert(out, in.last);
    });
  }

 private:
  void include(const auto& object) {
    mix<typename Base::Backend>(testimony_.signature,
                                {reinterpret_cast<const u8*>(&object), sizeof object});
  }

  RINGFENCE_NOINLINE void add_and_invert(Slot& sum, const auto& last) {
    auto total = this->multiply(last);
    testimony_.terms -= sum.template as<Transformed>().checksum;
    total += sum.template as<Transformed>();
    evaluate<typename Unit::Coefficients>(unit_, sum, std::move(total).hand_on());
    testimony_.terms += sum.template as<typename Unit::Coefficients>().checksum;
    wipe_dead_stack();
  }

  Testimony<Sum>& testimony_;
  u8* w1_;
};

}  // namespace ringfence::detail::compose
