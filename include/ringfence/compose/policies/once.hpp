// How a plain or a checked call runs.
#pragma once

#include "ringfence/compose/detail/arguments.hpp"
#include "ringfence/compose/policies/findings.hpp"

namespace ringfence::detail::compose {

/// A *protection* runs the calls of a front end. This one runs each a single time.
template <class Backend>
struct Once {
  /// If the arguments are valid, gives them to `work`, which returns a status. The outputs are
  /// then complete, or else wiped.
  static Status call(auto work, auto... arguments) {
    // A failure leaves by a path of its own, so no skip can pass over the work and keep an `ok`.
    if (const Status cause = valid(arguments...); opaque(flaws_of(cause)) != 0) {
      return wipe_unless_ok(refusal(cause), arguments...);
    }
    if constexpr ((requires { arguments.is_key_output; } || ...)) {
      Outcome outcome;
      outcome.set(work(arguments.open()...));
      (arguments.template seal<Backend>(), ...);
      return wipe_unless_ok(outcome.verdict(), arguments...);
    } else {
      return wipe_unless_ok(work(arguments.open()...), arguments...);
    }
  }
};

}  // namespace ringfence::detail::compose
