// What the operations of one call run on. A policy owns one unit, and its values refer to it.
#pragma once

#include "ringfence/check/checked_ntt.hpp"
#include "ringfence/compose/vocabulary/slots.hpp"
#include "ringfence/symmetric/detail/hash_queue.hpp"

namespace ringfence::detail {

template <class E>
struct KeccakOf {
  using Type = Keccak<typename BackendOf<E>::Type>;
};
template <class E>
  requires requires { typename E::Keccak; }
struct KeccakOf<E> {
  using Type = typename E::Keccak;
};

namespace compose {

/// For a call that leaves all its work to other code.
struct EmptyUnit {
  static constexpr size_t parts = on_stack;

  bool has_failed() const noexcept { return false; }
  Status status() const noexcept { return Status::ok; }
};

/// For a scheme that only hashes. A value goes to the heap if it takes more than one part in
/// `Parts` of the stack's limit.
template <class Permutation, size_t Parts>
struct HashUnit : EmptyUnit {
  using Keccak = Permutation;
  using Hashes = HashQueue<Permutation>;
  static constexpr size_t parts = Parts;

  Hashes hashes;
};

/// The arithmetic of engine `E`.
template <class E>
struct EngineUnit {
  using Ring = typename E::Params;
  using Poly = typename Ring::Poly;
  using Backend = typename BackendOf<E>::Type;
  using Steps = Pipeline<E>;
  /// A polynomial and a spectrum, each with what the pipeline tracks it by.
  using Coefficients = typename Steps::Coefficients;
  using Transformed = typename Steps::Transformed;
  /// Memory for either. Until a result is written to it, it serves the step that makes that result.
  using Slot = SlotFor<Coefficients, Transformed>;

  bool has_failed() const noexcept { return steps.has_failed(); }
  Status status() const noexcept { return steps.status(); }

  Steps steps;
};

/// For a scheme over the ring of engine `E`. `Holds` says whether memory is spent to save time.
template <class E, bool Holds, size_t Parts>
struct RingUnit : HashUnit<typename KeccakOf<E>::Type, Parts>, EngineUnit<E> {
  static constexpr bool holds = Holds;
  using typename EngineUnit<E>::Slot;
  using EngineUnit<E>::has_failed;
  using EngineUnit<E>::status;

  // Out of line, since every call has them.
  RINGFENCE_NOINLINE RingUnit() {}
  RINGFENCE_NOINLINE ~RingUnit() {
    wipe_slots(*spare);
    if constexpr (!RingUnit::Hashes::has_lanes) wipe_dead_stack();  // else the queue does that
  }

  /// For the length of one operation.
  Scratch<Slot, Parts> spare;
};

/// The `Parts` for a scheme of rank `K` whose ring is the user's choice. Either its vectors are
/// small enough to share the stack, or all but the smallest values go to the heap.
template <class E, size_t K>
inline constexpr size_t parts_for =
    belongs_on_heap((2 * K + 1) * sizeof(typename EngineUnit<E>::Slot), 2) ? 16 : 2;

}  // namespace compose
}  // namespace ringfence::detail
