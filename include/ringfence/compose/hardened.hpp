// The choice between running a call once, and guarding all of it against a fault.
#pragma once

#include "ringfence/compose/detail/tables.hpp"
#include "ringfence/compose/policies/once.hpp"
#include "ringfence/compose/policies/twice.hpp"

namespace ringfence {

/// In place of an engine `E`, makes `MlKem` or `MlDsa` hardened: one fault anywhere in a call gives
/// the right result, a failure or a crash. It is no engine itself.
template <class E>
struct Hardened {};

namespace detail::compose {

/// What a scheme makes of its engine parameter.
template <class E>
struct LevelOf {
  static constexpr bool hardened = false;
  using Engine = E;
  using Protection = Once<typename BackendOf<E>::Type>;
};

template <class E>
struct LevelOf<Hardened<E>> {
  static constexpr bool hardened = true;
  using Engine = E;
  using Protection = Twice<typename BackendOf<E>::Type, TablesOf<E>>;
};

}  // namespace detail::compose
}  // namespace ringfence
