// Transforms, and sums of products of spectra.
//
// A factor is either *held* in memory or *lazy*: a description, from which it is made each time
// that it is needed. A scheme writes both alike, so a memory policy forks none.
#pragma once

#include "ringfence/compose/vocabulary/sampling.hpp"

namespace ringfence::detail::compose {

/// The lazy transform of a polynomial or a vector.
template <class T>
struct NttOf {
  static constexpr size_t length = length_of<T>;

  auto operator[](size_t i) const { return NttOf<std::remove_cvref_t<decltype(x[i])>>{x[i]}; }

  /// A description is copied, and a value is referred to.
  std::conditional_t<std::is_copy_constructible_v<T> && !Held<T>, T, const T&> x;
};

template <class T>
auto ntt_of(const T& x) {
  return NttOf<T>{x};
}

/// a∘b, of two spectra. It lasts as long as they do, as do the three below.
template <class A, class B>
struct Product {
  const A& a;
  const B& b;
};

template <class A, class B>
auto product(const A& a, const B& b) {
  return Product<A, B>{a, b};
}

/// Σ a[j]∘b[j], of two vectors, and perhaps one `Product` more.
template <class A, class B, class Last = std::false_type>
struct Dot {
  static_assert(length_of<A> == length_of<B> && length_of<A> > 0);
  static constexpr bool has_last = !std::same_as<Last, std::false_type>;
  static constexpr size_t terms = length_of<A> + (has_last ? 1 : 0);

  const A& a;
  const B& b;
  [[no_unique_address]] Last last;
};

template <class A, class B>
auto dot(const A& a, const B& b) {
  return Dot<A, B>{a, b, {}};
}

template <class A, class B, class C, class D>
auto operator+(Dot<A, B> sum, Product<C, D> last) {
  return Dot<A, B, Product<C, D>>{sum.a, sum.b, last};
}

/// A matrix times a vector.
template <class A, class B>
struct MatrixProduct {
  const A& a;
  const B& b;
};

template <class A, class B>
auto matrix_product(const A& a, const B& b) {
  return MatrixProduct<A, B>{a, b};
}

// How a unit does these things.

/// Transforms a polynomial. If that is only described, it is made in `work`.
template <class Unit, class T>
void transform(Unit& unit, typename Unit::Transformed& out, typename Unit::Slot& work, const T& x) {
  if constexpr (Held<T>) {
    unit.steps.forward(out, tracked(x));
  } else {
    auto& f = work.template reuse_as<typename Unit::Coefficients>().value;
    unpack_to(unit, f, x);
    unit.steps.forward(out, f);
  }
}

/// The checksum of a multiple is that of the bare fields, multiplied. So it also covers the factor.
template <class Unit, int Bits, i32 Factor, class View>
void transform(Unit& unit, typename Unit::Transformed& out, typename Unit::Slot& work,
               const Packed<Scaled<Bits, Factor>, View>& x) {
  auto& f = work.template reuse_as<typename Unit::Coefficients>().value;
  Secret<typename Unit::Steps::Sum> sum;
  if constexpr (Unit::Steps::checked) {
    unpack_to(unit, f, read_as<Verbatim<Bits>>(x));
    unit.steps.take(*sum, f);
    *sum *= Factor;
  }
  unpack_to(unit, f, x);
  unit.steps.forward(out, f, *sum);
}

// `with_factor` calls `use` with a factor, which is made in `place` if it is lazy.

template <Held T>
RINGFENCE_INLINE void with_factor(auto& /*unit*/, const T& factor, auto& /*place*/, auto& /*work*/,
                                  auto use) {
  use(tracked(factor));
}

template <class Unit, class T>
RINGFENCE_INLINE void with_factor(Unit& unit, const NttOf<T>& factor, auto& place, auto& work,
                                  auto use) {
  auto& made = place.template reuse_as<typename Unit::Transformed>();
  transform(unit, made, work, factor.x);
  use(made);
  unit.steps.release(made);
}

/// One that is only decoded or sampled gets no checksum: the product's check is its first reader.
template <class Unit, class T>
  requires(!Held<T>) && requires(Unit& unit, typename Unit::Transformed& out, const T& factor) {
    unpack_to(unit, out, factor);
  }
RINGFENCE_INLINE void with_factor(Unit& unit, const T& factor, auto& place, auto& /*work*/,
                                  auto use) {
  auto& made = place.template reuse_as<typename Unit::Transformed>();
  unpack_to(unit, made, factor);
  use(made);
}

template <class Vector>
concept HeldEntries = Held<std::remove_cvref_t<decltype(std::declval<const Vector&>()[0])>>;

// `evaluate` writes a result to `out`: as `Transformed`, or its inverse transform as
// `Coefficients`.

template <class Result, class Unit, Held A>
void evaluate(Unit& unit, typename Unit::Slot& out, const A& spectrum) {
  unit.steps.inverse(out.template reuse_as<Result>(), tracked(spectrum));
}

template <class Result, class Unit, Held A, class B>
void evaluate(Unit& unit, typename Unit::Slot& out, const Product<A, B>& in) {
  with_factor(unit, in.b, *unit.spare, out, [&](const auto& right) {
    unit.steps.dot(out.template reuse_as<Result>(), std::array{&tracked(in.a)}, std::array{&right});
  });
}

/// Two held vectors go to the engine in one call.
template <class Result, class Unit, HeldEntries A, HeldEntries B, class Last>
void evaluate(Unit& unit, typename Unit::Slot& out, const Dot<A, B, Last>& in) {
  using Factors = Terms<typename Unit::Ring, Dot<A, B, Last>::terms>;
  Factors left;
  Factors right;
  for (size_t j = 0; j < length_of<A>; ++j) {
    left[j] = &in.a[j].value;
    right[j] = &in.b[j].value;
  }
  if constexpr (Dot<A, B, Last>::has_last) {
    with_factor(unit, in.last.b, *unit.spare, out, [&](const auto& last) {
      left.back() = &tracked(in.last.a).value;
      right.back() = &last.value;
      unit.steps.dot(out.template reuse_as<Result>(), left, right);
    });
  } else {
    unit.steps.dot(out.template reuse_as<Result>(), left, right);
  }
}

/// Adds a∘b to `sum`, making a in `work` and b in `third`. As a call, it could be skipped whole.
template <class Unit, class A>
RINGFENCE_INLINE void add_term(Unit& unit, typename Unit::Transformed& sum,
                               typename Unit::Slot& work, auto& third, const A& a, const auto& b) {
  static_assert(!requires { a.x; }, "A lazy transform must be the second factor.");
  with_factor(unit, b, third, work, [&](const auto& right) __attribute__((always_inline)) {
    with_factor(unit, a, work, work, [&](const auto& left) __attribute__((always_inline)) {
      unit.steps.add_product(sum, work.template reuse_as<typename Unit::Transformed>(), left,
                             right);
    });
  });
}

/// Adds up the products one by one. They are counted, so a fault that drops a whole one is seen
/// too.
template <class Unit, class A, class B, class Last>
RINGFENCE_INLINE void sum_by_terms(Unit& unit, typename Unit::Transformed& sum,
                                   typename Unit::Slot& work, auto& third,
                                   const Dot<A, B, Last>& in) {
  size_t terms = 0;
  unit.steps.start_sum(sum);
  for (size_t j = 0; j < length_of<A>; ++j) {
    add_term(unit, sum, work, third, in.a[j], in.b[j]);
    terms = afresh(terms + 1);
  }
  if constexpr (Dot<A, B, Last>::has_last) {
    add_term(unit, sum, work, third, in.last.a, in.last.b);
    terms = afresh(terms + 1);
  }
  unit.steps.require(terms == Dot<A, B, Last>::terms);
}

template <class Result, class Unit, class A, class B, class Last>
  requires(!HeldEntries<A> || !HeldEntries<B>)
RINGFENCE_NOINLINE void evaluate(Unit& unit, typename Unit::Slot& out, const Dot<A, B, Last>& in) {
  constexpr bool inverts = std::same_as<Result, typename Unit::Coefficients>;
  auto& sum = (inverts ? *unit.spare : out).template reuse_as<typename Unit::Transformed>();
  auto& work = inverts ? out : *unit.spare;
  if constexpr (HeldEntries<B> && !Dot<A, B, Last>::has_last) {
    sum_by_terms(unit, sum, work, work, in);
  } else {
    Scratch<typename Unit::Slot, Unit::parts> third;
    sum_by_terms(unit, sum, work, *third, in);
    wipe_slots(*third);
    wipe_dead_stack();
  }
  if constexpr (inverts) unit.steps.inverse(out.template reuse_as<Result>(), sum);
}

}  // namespace ringfence::detail::compose
