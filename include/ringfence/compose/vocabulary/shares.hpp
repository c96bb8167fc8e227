// Secret strings, polynomials and spectra in two shares, and the steps that act on each by itself.
//
// All that reads or writes a share runs inside `each_share` or a gadget: see masking/masks.hpp.
#pragma once

#include "ringfence/compose/vocabulary/products.hpp"
#include "ringfence/masking/keccak.hpp"

namespace ringfence::detail::compose {

using masked::Arithmetic;
using masked::Boolean;
using masked::detail::share;

/// The first failure of the engine, of its check or of the random source stops all work on shares.
/// It has no spare memory, which would lie idle under the masked hashes.
template <class E>
struct MaskedUnit : EngineUnit<E> {
  static constexpr size_t parts = on_stack;

  /// Runs `step(0)` and `step(1)` apart, or neither.
  RINGFENCE_INLINE void each_share(const auto& step) {
    masked::detail::each_share(*masks, step);
    if (this->steps.has_failed()) stop(this->steps.status());
  }

  /// Stops the work unless `cause` is `ok`.
  void stop(Status cause) noexcept { masked::detail::Supply::of(*masks).note(cause); }

  bool has_failed() const noexcept {
    return masks->status() != Status::ok || this->steps.has_failed();
  }
  Status status() const noexcept { return first_failure(masks->status(), this->steps.status()); }

  masked::Masks* masks = nullptr;
};

/// A `masked::Shared` that an operation can return: `fill(shares)` writes it.
template <class Shares>
struct Filled : Shares {
  Filled() : Shares(masked::detail::unset) {}
  RINGFENCE_INLINE explicit Filled(std::invocable<Shares&> auto fill)
      : Shares(masked::detail::unset) {
    fill(static_cast<Shares&>(*this));
  }
};

// Strings.

template <size_t Size>
using SharedBytes = Boolean<ByteArray<Size>>;

/// `Size` bytes of a shared string, from `Offset` on.
template <size_t Whole, size_t Offset = 0, size_t Size = Whole>
struct SharedView {
  static constexpr size_t extent = Size;

  SharedView view() const noexcept { return *this; }
  template <size_t First, size_t Count>
  auto subspan() const noexcept {
    return SharedView<Whole, Offset + First, Count>{string};
  }

  const SharedBytes<Whole>* string;
};

template <size_t Size>
struct SharedString : Filled<SharedBytes<Size>> {
  using Filled<SharedBytes<Size>>::Filled;

  SharedView<Size> view() const noexcept { return {this}; }
};

/// What a gadget takes for a view: the string itself, or a copy of a part of it.
template <size_t Size>
const SharedBytes<Size>& shares_of(auto& /*unit*/, SharedView<Size, 0, Size> whole) {
  return *whole.string;
}
template <size_t Whole, size_t Offset, size_t Size>
  requires(Size < Whole && Size % 4 == 0)
RINGFENCE_INLINE auto shares_of(auto& unit, SharedView<Whole, Offset, Size> piece) {
  using masked::detail::both;
  return SharedString<Size>([&](auto& out) {
    masked::detail::copy_shares(both(out), both(*piece.string, Offset), Size, *unit.masks);
  });
}

template <class E, SpongeKind Kind, size_t Size>
RINGFENCE_INLINE auto digest(MaskedUnit<E>& unit, When /*when*/,
                             HashFunction<Kind, Size> /*function*/, const auto& input) {
  return SharedString<Size>([&](auto& out) {
    masked::detail::sponge<rate_of(Kind), suffix_of(Kind)>(out, shares_of(unit, view(input)),
                                                           *unit.masks);
  });
}

// Polynomials and spectra.

/// One share, as the pipeline tracks it.
template <class T, class Sum>
struct Share {
  T& value;
  Sum& checksum;
};

/// A polynomial or a spectrum, whose `Shares` are an `Arithmetic` and so wipe themselves. Each has
/// a checksum of its own, if the engine keeps any, and the two are never added.
template <class Unit, class Shares>
class SharedValue {
  using Sum = typename Unit::Steps::Sum;

 public:
  /// `fill(*this)` makes both shares and their checksums.
  RINGFENCE_INLINE SharedValue(Unit& unit, std::invocable<SharedValue&> auto fill)
      : shares_(masked::detail::unset), unit_(unit) {
    fill(*this);
  }
  SharedValue(const SharedValue&) = delete;
  SharedValue& operator=(const SharedValue&) = delete;
  ~SharedValue() {
    if constexpr (Unit::Steps::checked) {
      unit_.each_share([this](size_t s) { unit_.steps.release((*this)[s]); });
    }
  }

  auto operator[](size_t s) noexcept { return one(share(shares_, s), (*sums_)[s]); }
  auto operator[](size_t s) const noexcept { return one(share(shares_, s), (*sums_)[s]); }
  const auto& shares() const noexcept { return shares_; }

  /// `term` is another shared value, or the lazy transform of a secret.
  RINGFENCE_NOINLINE void operator+=(const auto& term) {
    each_share_of(unit_, in_shares(unit_, term), [this](size_t s, const auto& x) {
      auto sum = (*this)[s];
      unit_.steps.add(sum, x);
    });
  }

 private:
  template <class T, class S>
  static Share<T, S> one(T& value, S& checksum) noexcept {
    return {value, checksum};
  }

  Shares shares_;
  Secret<std::array<Sum, 2>> sums_;
  Unit& unit_;
};

// `in_shares` gives a secret operand in arithmetic shares. For a lazy transform, those are the
// polynomial's. A scheme's policy adds a `convert(unit, shares, x)` for each kind of polynomial
// that it keeps in Boolean shares.

template <class Unit, class Shares>
const auto& in_shares(Unit& /*unit*/, const SharedValue<Unit, Shares>& x) {
  return x;
}
template <class Ring>
const auto& in_shares(auto& /*unit*/, const Arithmetic<Spectrum<Ring>>& stored) {
  return stored;
}
template <class Unit>
const auto& in_shares(Unit& /*unit*/, const NttOf<Arithmetic<typename Unit::Poly>>& in) {
  return in.x;
}
template <class Unit, class T>
  requires requires(Unit& unit, Arithmetic<typename Unit::Poly>& out, const T& x) {
    convert(unit, out, x);
  }
RINGFENCE_INLINE auto in_shares(Unit& unit, const NttOf<T>& in) {
  return Filled<Arithmetic<typename Unit::Poly>>([&](auto& out) { convert(unit, out, in.x); });
}

// `each_share_of` calls `use(s, x)` with each share x of such an operand, apart from the other.

template <class Unit, class Shares>
void each_share_of(Unit& unit, const SharedValue<Unit, Shares>& x, const auto& use) {
  unit.each_share([&](size_t s) { use(s, x[s]); });
}
/// The engine gets a copy of a key's share, so that no fault of its own damages the key.
template <class Unit, class Ring>
RINGFENCE_NOINLINE void each_share_of(Unit& unit, const Arithmetic<Spectrum<Ring>>& stored,
                                      const auto& use) {
  SecretScratch<typename Unit::Transformed> copy;
  unit.each_share([&](size_t s) {
    masked::detail::copy_words(copy->value.words(), share(stored, s).words(), Ring::n / 2);
    unit.steps.adopt(*copy);
    use(s, *copy);
    unit.steps.release(*copy);
  });
}
template <class Unit>
RINGFENCE_NOINLINE void each_share_of(Unit& unit, const Arithmetic<typename Unit::Poly>& f,
                                      const auto& use) {
  SecretScratch<typename Unit::Transformed> f_hat;
  unit.each_share([&](size_t s) {
    unit.steps.forward(*f_hat, share(f, s));
    use(s, *f_hat);
    unit.steps.release(*f_hat);
  });
}

/// A public spectrum times a secret one. The public one is decoded here if it is lazy.
template <class Unit, class A>
RINGFENCE_NOINLINE void multiply_shares(Unit& unit, auto& out, const A& a, const auto& b) {
  using Transformed = typename Unit::Transformed;
  const auto by = [&](const Transformed& factor) {
    each_share_of(unit, b, [&](size_t s, const auto& x) {
      auto result = out[s];
      unit.steps.dot(result, std::array{&factor}, std::array{&x});
    });
  };
  if constexpr (Held<A>) {
    by(tracked(a));
  } else {
    const Value<Unit, Transformed> made(
        unit, [&](auto& slot) { make(unit, slot.template reuse_as<Transformed>(), a); });
    by(made.tracked());
  }
}

/// Writes a product to `out`, as a spectrum or as its inverse transform.
template <class Unit, class Shares, class A, class B>
RINGFENCE_NOINLINE void evaluate(Unit& unit, SharedValue<Unit, Shares>& out,
                                 const Product<A, B>& in) {
  multiply_shares(unit, out, in.a, in_shares(unit, in.b));
}

}  // namespace ringfence::detail::compose
