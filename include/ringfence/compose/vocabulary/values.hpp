// Polynomials, spectra and vectors that a policy owns. When its scope ends, each is held against
// its checksum if the engine keeps one, and is wiped. None can be copied or moved.
#pragma once

#include "ringfence/compose/vocabulary/strings.hpp"
#include "ringfence/compose/vocabulary/units.hpp"

namespace ringfence::detail::compose {

/// The entries of a vector or the rows of a matrix, and 0 for anything else.
template <class T>
inline constexpr size_t length_of = 0;
template <class T>
  requires requires { T::length; }
inline constexpr size_t length_of<T> = T::length;
template <class T, size_t K>
inline constexpr size_t length_of<std::array<T, K>> = K;

/// What the pipeline knows a value by, or an entry of a vector or of a prepared key.
template <class T>
RINGFENCE_INLINE auto& tracked(T& x) noexcept {
  if constexpr (requires { x.tracked(); }) {
    return x.tracked();
  } else {
    return x;
  }
}

/// A polynomial or a spectrum that is in memory, and not just described.
template <class T>
concept Held = requires(const T& x) { tracked(x).value; };

/// Starts the check of what something else than the pipeline wrote: a value, a vector or a matrix.
template <class T>
void adopt_all(auto& unit, T& values) {
  if constexpr (length_of<T> == 0) {
    unit.steps.adopt(values);
  } else {
    for (auto& value : values) adopt_all(unit, value);
  }
}

/// Ends the check of a value, a vector or a matrix, after its last read.
template <class T>
void release_all(auto& unit, const T& values) {
  if constexpr (length_of<T> == 0) {
    unit.steps.release(values);
  } else {
    for (const auto& value : values) release_all(unit, value);
  }
}

// The constructors below, and the operations that return these classes, are always inlined. Else
// one skipped call would leave a value both unwritten and unknown to its unit.

/// One polynomial or spectrum: `Tracked` is the unit's `Coefficients` or its `Transformed`. A large
/// one also wipes the frames of the kernels that worked on it.
template <class Unit, class Tracked, bool WipesFrames = (sizeof(typename Unit::Poly) > 1024)>
class Value {
 public:
  /// `fill(slot)` makes it.
  RINGFENCE_INLINE Value(Unit& unit, auto fill) : unit_(unit) { fill(*slot_); }
  RINGFENCE_NOINLINE ~Value() {
    if (state_ != handed_on) unit_.steps.release(tracked());
    wipe_slots(*slot_);
    if constexpr (WipesFrames) wipe_dead_stack();
  }

  Tracked& tracked() noexcept { return slot_->template as<Tracked>(); }
  const Tracked& tracked() const noexcept { return slot_->template as<Tracked>(); }

  /// For a last use in a step that carries the checksum on.
  const Tracked& hand_on() && noexcept {
    state_ = handed_on;
    return tracked();
  }

  /// `term` is another value, or describes one that needs no transform.
  void operator+=(auto&& term) { add_to<false>(tracked(), std::forward<decltype(term)>(term)); }
  void operator-=(auto&& term) { add_to<true>(tracked(), std::forward<decltype(term)>(term)); }

  /// The same for an entry of a vector.
  friend void operator+=(Tracked& sum, Value&& term) { term.add_to<false>(sum, std::move(term)); }
  friend void operator-=(Tracked& sum, Value&& term) { term.add_to<true>(sum, std::move(term)); }

 private:
  /// A temporary that was added to a sum needs no check of its own: the sum's covers it.
  static constexpr u32 handed_on = 0x5AC3'3CA5;

  template <bool Subtract, class Term>
  void add_to(Tracked& sum, Term&& term) {
    if constexpr (Held<std::remove_cvref_t<Term>>) {
      if constexpr (Subtract) unit_.steps.subtract(sum, compose::tracked(term));
      if constexpr (!Subtract) unit_.steps.add(sum, compose::tracked(term));
      if constexpr (std::same_as<Term, Value>) term.state_ = handed_on;
    } else {
      Tracked& made = unit_.spare->template reuse_as<Tracked>();
      make(unit_, made, term);
      add_to<Subtract>(sum, made);
    }
  }

  Scratch<typename Unit::Slot, Unit::parts> slot_;
  Unit& unit_;
  u32 state_ = 0;
};

/// `K` polynomials or spectra. As a rule, it also wipes the frames of the kernels that worked on
/// them.
template <class Unit, class Tracked, size_t K, bool WipesFrames = true>
class Vector {
 public:
  static constexpr size_t length = K;

  /// `fill(slot, i)` makes entry i.
  RINGFENCE_INLINE Vector(Unit& unit, auto fill) : unit_(unit) {
    for (size_t i = 0; i < K; ++i) fill((*slots_)[i], i);
  }
  RINGFENCE_NOINLINE ~Vector() {
    for (size_t i = 0; i < K; ++i) unit_.steps.release((*this)[i]);
    wipe_slots(*slots_);
    if constexpr (WipesFrames) wipe_dead_stack();
  }

  Tracked& operator[](size_t i) noexcept { return (*slots_)[i].template as<Tracked>(); }
  const Tracked& operator[](size_t i) const noexcept { return (*slots_)[i].template as<Tracked>(); }

 private:
  Scratch<std::array<typename Unit::Slot, K>, Unit::parts> slots_;
  Unit& unit_;
};

/// A vector or a matrix of a prepared key. It is checked like the others, and stays as it is.
template <class Unit, class Entries>
class Borrowed {
 public:
  static constexpr size_t length = length_of<Entries>;

  RINGFENCE_INLINE Borrowed(Unit& unit, const Entries& entries) : entries_(entries), unit_(unit) {}
  Borrowed(const Borrowed&) = delete;
  Borrowed& operator=(const Borrowed&) = delete;
  ~Borrowed() { release_all(unit_, entries_); }

  const auto& operator[](size_t i) const noexcept { return entries_[i]; }

 private:
  const Entries& entries_;
  Unit& unit_;
};

/// How a prepared key keeps a vector and a matrix.
template <class Transformed, size_t K>
using StoredVector = std::array<Transformed, K>;
template <class Transformed, size_t Rows, size_t Columns>
using StoredMatrix = std::array<StoredVector<Transformed, Columns>, Rows>;

}  // namespace ringfence::detail::compose
