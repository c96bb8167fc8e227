// How a hardened call runs: see docs/hardened.md.
//
// It has two passes, which share no argument, counter or buffer. One fault can mislead only one of
// them. The second confirms what the first did, and tags show that nothing changed around them: no
// input, no key, no table, and no output since the first pass wrote it.
#pragma once

#include "ringfence/compose/detail/arguments.hpp"
#include "ringfence/compose/policies/findings.hpp"

namespace ringfence::detail::compose {

/// Traps unless the running function's frame ends below `outer`, an object of one of its callers.
///
/// If the instruction that reserves a frame is skipped, the function returns through a slot that
/// much higher up. That may be the slot of the library's caller, and then nothing checks or wipes.
RINGFENCE_INLINE void require_frame_below([[maybe_unused]] const void* outer) noexcept {
#if defined(__thumb__) && !RINGFENCE_HOSTED
  if (__builtin_dwarf_cfa() > outer) __builtin_trap();
#endif
}

/// A *plan* says what the passes do. Its `first` and `second` take the opened arguments and return
/// a status, and its members hold what one hands to the other. These are its defaults.
struct Plan {
  /// Runs for each pass before the first starts, and so before any output is written.
  static void begin(size_t /*pass*/, const auto&... /*arguments*/) noexcept {}
  /// Zero unless the passes disagreed on something that is no output.
  static u32 flaws() noexcept { return 0; }
};

/// A last argument that work may take, to know that its outputs were written before.
struct Repeats {
  bool value = false;
};

/// The plan that does the same work again, over the same outputs.
template <class Work>
struct Again : Plan {
  static Status first(auto&&... arguments) { return Work{}(arguments...); }
  static Status second(auto&&... arguments) {
    if constexpr (requires { Work::takes_repeats; }) return Work{}(arguments..., Repeats{true});
    if constexpr (!requires { Work::takes_repeats; }) return Work{}(arguments...);
  }
};

RINGFENCE_INLINE Findings::Record blank_record() noexcept {
  return {opaque(u32{0}), opaque(u32{0})};
}

/// All that is left of a call at its end. `ok` is built from it last, so none can be stale.
struct Evidence {
  /// Each record has the outcome of one pass, and then the tags.
  static constexpr u32 entries = 2;

  /// It calls no `memset`, which would run while each argument is still in one place only.
  RINGFENCE_INLINE Evidence() noexcept : records{blank_record(), blank_record()} { touch(this); }

  RINGFENCE_INLINE Status verdict() noexcept {
    const u32 first = afresh(&records[0])->total();
    const u32 second = afresh(&records[1])->total();
    // Or a later call, with a fault in a pointer, might take these for its own.
    static_cast<volatile u32&>(records[0].entries) = 0;
    return detail::verdict(Status::fault_detected, first, second);
  }

  Findings::Record records[2];
  /// The `flaws_of` the call's status. Until the call ends, that is a fault.
  u32 cause = flaws_of(Status::fault_detected);
};

/// What is gathered while a call runs.
///
/// It is cleared without `memset`, which a fault could send to an input before its first tag.
struct Ledger {
  /// The tag of something as it was at first, and as it was later.
  struct Watched {
    RINGFENCE_INLINE u32 settle() noexcept {
      const u32 changes = afresh(mismatch(first, later));  // now, or the tags might be spilt
      clear();
      return changes;
    }
    RINGFENCE_INLINE void clear() noexcept {
      forget(first);
      forget(later);
    }

    Tag first;
    Tag later;
  };

  RINGFENCE_INLINE Ledger() noexcept {
    inputs.clear();
    messages.clear();
    outputs.clear();
  }

  Watched inputs;
  Watched messages;
  Watched outputs;
  volatile u32 outcomes[2] = {0, 0};  ///< the `flaws_of` each pass's status
  volatile u32 disagreement = 0;
  Findings::Record damage = blank_record();  ///< an entry for the tables, and one for each key
};

/// Gives its arguments to a function. It compiles faster than a `std::tuple`.
RINGFENCE_INLINE auto bundle(auto... arguments) {
  return [=](auto use) __attribute__((always_inline)) { return use(arguments...); };
}

/// One hardened call. A single address leads to all of it, so no fault can part the outputs from
/// the evidence on them.
template <class Steps, class Backend, class Tables, class Bundle>
struct HardenedCall {
  /// The barrier keeps the second copy from being made of the first.
  RINGFENCE_INLINE explicit HardenedCall(auto copy) : copies{{copy()}, {(touch(this), copy())}} {}

  RINGFENCE_NOINLINE void run() {
    require_frame_below(this);
    Ledger ledger;
    each([&](const auto& argument) {
      include(ledger.inputs.first, argument.before());
      argument.message([&](Bytes part) { include(ledger.messages.first, part); });
    });
    run_passes(ledger);

    // From here on nothing is wiped, since a fault could send a wipe to an output.
    each([&](const auto& argument) {
      include(ledger.inputs.later, argument.after());
      include(ledger.outputs.later, argument.written());
    });
    enter(ledger.damage, [] { return Tables::flaws(); });
    u32 entries = 1;
    each([&](const auto& argument) {
      if constexpr (requires { argument.key; }) {
        enter(ledger.damage, [&argument] { return KeyAccess::flaws<Backend>(*argument.key); });
        ++entries;
      }
    });
    ledger.damage.expect(entries);
    conclude(ledger, ledger.damage.total() | difference(&copies[0], &copies[1], sizeof(Copy)));
  }

  /// Wipes the outputs, for good. It runs with each copy of their addresses. The second time it
  /// writes only if the first has failed, or a fault then could leave them unwiped.
  RINGFENCE_NOINLINE void discard(size_t copy) {
    // A stray write that has reached both copies has crossed the fence, and the outputs are lost.
    if (copies[0].fence != Copy::intact) __builtin_trap();
    copies[copy].give([copy](const auto&... arguments) {
      ((copy == 0 || !arguments.is_wiped() ? arguments.wipe() : void()), ...);
    });
    for (auto& record : evidence.records) record.add(1);
    if (evidence.cause == 0) evidence.cause = flaws_of(Status::fault_detected);
  }

  struct Copy {
    static constexpr size_t intact = 0x5A5A'5A5A;

    Bundle give;
    size_t fence = intact;
  };

  Evidence evidence;
  Copy copies[2];

 private:
  RINGFENCE_INLINE void each(auto use) const {
    copies[0].give([&](const auto&... arguments) { (use(arguments), ...); });
  }

  RINGFENCE_INLINE static void include(Tag& tag, Bytes bytes) {
    if (!bytes.empty()) mix<Backend>(tag, bytes);
  }

  /// Out of line, so that a jump over a test is one over its entry too.
  RINGFENCE_NOINLINE static void enter(Findings::Record& record, auto test) { record.add(test()); }

  /// Calls `step` with one pass's arguments, if they are usable, and gives the flaws of its status.
  template <bool InFull>
  RINGFENCE_INLINE u32 with_arguments(Pass pass, auto step) const {
    const auto open = [&](const auto& argument) __attribute__((always_inline)) -> decltype(auto) {
      if constexpr (requires { argument.open(pass); }) return argument.open(pass);
      if constexpr (!requires { argument.open(pass); }) return argument.open();
    };
    return flaws_of(copies[pass.index].give([&](const auto&... arguments) {
      const Status status = InFull ? valid(arguments...) : usable(arguments...);
      return status == Status::ok ? step(open(arguments)...) : status;
    }));
  }

  RINGFENCE_NOINLINE void run_pass(Steps& steps, Pass pass, Ledger& ledger) {
    require_frame_below(this);
    ledger.outcomes[pass.index] = with_arguments<true>(pass, [&](auto&&... arguments) {
      return pass.index == 0 ? steps.first(arguments...) : steps.second(arguments...);
    });
    evidence.records[pass.index].add(ledger.outcomes[pass.index]);
  }

  RINGFENCE_NOINLINE void run_passes(Ledger& ledger) {
    require_frame_below(this);
    Secret<Tape> tape;
    Steps steps;
    for (size_t index = 0; index < 2; ++index) {
      with_arguments<false>({index, *tape}, [&](auto&&... arguments) {
        steps.begin(index, arguments...);
        return Status::ok;
      });
    }
    each([&](const auto& argument) {
      argument.message([&](Bytes part) { include(ledger.messages.later, part); });
    });
    run_pass(steps, {0, *tape}, ledger);
    each([&](const auto& argument) {
      argument.template seal<Backend>();
      include(ledger.outputs.first, argument.written());
    });
    run_pass(steps, {1, *tape}, ledger);
    ledger.disagreement = steps.flaws() | tape->flaws();
  }

  RINGFENCE_INLINE void conclude(Ledger& ledger, u32 damage) {
    constexpr const char* why = "without a fault, the passes agree whatever the secrets are";
    damage = declassify(damage | ledger.disagreement, why);
    const u32 changes = declassify(
        ledger.inputs.settle() | ledger.messages.settle() | ledger.outputs.settle(), why);
    const u32 first = ledger.outcomes[0];
    const u32 second = ledger.outcomes[1];
    for (auto& record : evidence.records) {
      record.add(damage | changes);
      record.expect(Evidence::entries);
    }
    if ((evidence.records[0].total() | evidence.records[1].total()) == 0) {
      evidence.cause = 0;
      return;
    }
    // What both passes refuse is no fault, unless they worked from something damaged.
    const bool unset = first == flaws_of(Status::key_not_set);
    if (first != 0 && second != 0 && (damage == 0 || unset)) evidence.cause = first;
    discard(0);
  }
};

struct NoTables {
  static u32 flaws() noexcept { return 0; }
};

/// The protection that runs each call in two passes. `Tables::flaws()` is zero if the constants
/// that both read are intact.
///
/// Its calls are always inlined, as are the front end's. So the arguments are stored twice before
/// any code of the library's runs, and nothing comes after the verdict.
template <class Backend, class Tables = NoTables>
struct Twice {
  /// As `Once::call`. `work` is the `type_identity` of a plan, or a function that captures nothing
  /// and is run `Again`.
  template <class Work>
  RINGFENCE_INLINE static Status call(Work /*work*/, auto... arguments) {
    return call(std::type_identity<Again<Work>>{}, arguments...);
  }

  template <class Steps>
  RINGFENCE_INLINE static Status call(std::type_identity<Steps> /*plan*/, auto... arguments) {
    using Bundle = decltype(bundle(arguments...));
    static_assert(sizeof(Bundle) == (sizeof arguments + ...));
    HardenedCall<Steps, Backend, Tables, Bundle> call(
        [&]() __attribute__((always_inline)) { return bundle(arguments...); });
    call.run();
    if (afresh(call.evidence.cause | call.evidence.records[1].total()) != 0) [[unlikely]] {
      call.discard(1);
      return refusal(static_cast<Status>(call.evidence.cause ^ static_cast<u32>(Status::ok)));
    }
    return call.evidence.verdict();
  }
};

}  // namespace ringfence::detail::compose
