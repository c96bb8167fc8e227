// The operations that every policy has: those on strings of bytes, and failure.
#pragma once

#include "ringfence/compose/detail/implicit_rejection.hpp"
#include "ringfence/compose/detail/writes.hpp"
#include "ringfence/compose/policies/findings.hpp"
#include "ringfence/compose/vocabulary/hashes.hpp"
#include "ringfence/core/random.hpp"

namespace ringfence::detail::compose {

/// Whether a unit's engine is checked, or the unit says that it serves a checked scheme.
template <class Unit>
concept CheckedUnit = Unit::Steps::checked || Unit::serves_checked;

/// One object serves one call of a scheme. See docs/compose.md.
template <class Unit>
class HashingOps {
 public:
  using Keccak = typename KeccakOf<Unit>::Type;
  template <size_t Size>
  using String = SecretString<Size, Unit::parts>;
  static constexpr bool is_checked = CheckedUnit<Unit>;

  /// Makes the call fail with `cause` unless a public condition holds, or it has failed already.
  void require(bool condition, Status cause) noexcept {
    if (!condition) note(cause);
  }
  /// The same for the outcome of something that is no operation of the policy.
  void note(Status status) noexcept { cause_ = first_failure(cause_, status); }
  /// The same with `invalid_key`, for a claim about a key's secrets.
  void require_of_key(const auto& claim) {
    require(declassify(flaws_in(unit_, claim) == 0, "a key that was generated always passes"),
            Status::invalid_key);
  }
  bool failed() const noexcept { return cause_ != Status::ok || unit_.has_failed(); }

  /// A failure of the computation comes before one that the scheme concluded from its results.
  Status status() const noexcept {
    if constexpr (is_checked) return confirmed_status();
    if constexpr (!is_checked) return first_cause();
  }

  /// Fills a string from a random source, unless the call has failed.
  RINGFENCE_INLINE void draw(auto&& out, auto& random) {
    constexpr size_t words = std::min<size_t>(decltype(view(out))::extent, marked_size) / 4;
    if constexpr (is_checked) mark_unwritten(view(out).data(), words);
    if (cause_ == Status::ok) note(ringfence::draw(view(out), random));
    if constexpr (is_checked) require_no(unwritten(view(out).data(), words));
  }

  static void copy(auto&& out, const auto& in) {
    static_assert(decltype(view(out))::extent == decltype(view(in))::extent);
    copy_bytes(view(out), view(in));
  }

  /// The hash of the inputs, one after the other.
  RINGFENCE_INLINE auto hash(auto function, const auto&... inputs) {
    if constexpr (watches_queue) {
      return DigestOf<Unit, decltype(function)::size>(unit_.hashes, When::now, [&](auto out) {
        write_hash(out, [&] { finish_job(unit_.hashes, queue(out, function, inputs...)); });
        require_squeezed(out, function);
        return size_t{0};
      });
    } else {
      return digest(unit_, When::now, function, inputs...);
    }
  }

  /// The same, beside other hashes until it is first read. The inputs must last until then.
  RINGFENCE_INLINE auto start_hash(auto function, auto&... inputs) {
    if constexpr (watches_queue) {
      return DigestOf<Unit, decltype(function)::size>(
          unit_.hashes, When::by_first_use, [&](auto out) {
            watched_.rejection.expect(out);
            const size_t ticket = queue(out, function, inputs...);
            if constexpr (!Unit::Hashes::has_lanes) require_no(watched_.rejection.confirm());
            require_squeezed(out, function);
            return ticket;
          });
    } else {
      return digest(unit_, When::by_first_use, function, inputs...);
    }
  }

  /// The hash of an output, to be read once that is written. What `write` or `begin_output` puts
  /// there must be final.
  RINGFENCE_INLINE auto hash_when_written(auto function, Bytes output) {
    return HashOfOutput(unit_, function, output, repeats_);
  }
  /// As `copy`, to the start of such an output, so that its hash can follow the next `write`.
  RINGFENCE_INLINE void begin_output(auto out, const auto& in) {
    copy(out, in);
    if constexpr (Unit::Hashes::has_lanes) unit_.hashes.note_written(out);
  }
  /// Says that the outputs hold what this call will write, from an earlier pass.
  void repeat() noexcept { repeats_ = true; }

  /// A hash that was computed elsewhere, as a value of the same type.
  template <size_t Size>
  RINGFENCE_INLINE auto given_hash(FixedBytes<Size> bytes) {
    return DigestOf<Unit, Size>(unit_.hashes, When::now, [&](MutableBytes out) {
      copy_bytes(out, bytes);
      return size_t{0};
    });
  }

  /// A place to encrypt into again, for a comparison with `c`.
  template <size_t Size>
  RINGFENCE_INLINE static String<Size> reencryption_of(FixedBytes<Size> /*c*/) {
    return {};
  }

  /// Sets `out` to `accepted` if `c` and `again` are equal, and else to `rejected`, in secret.
  /// `accepted` is the head of the last `hash`, and `rejected` comes from the last `start_hash`.
  template <size_t Size>
  void select(std::span<u8, 32> out, FixedBytes<Size> c, const String<Size>& again,
              const auto& accepted, const auto& rejected) {
    select_key<Size>(out, view(accepted), view(rejected), c.data(), again.view().data());
    confirm_rejection();
  }

  const auto& watched() const noexcept { return watched_; }

  /// Whether hashes are watched. Those in shares never are, since that would join the shares.
  static constexpr bool watches = is_checked;

 protected:
  /// Gives the fold of the last `start_hash`, if that is watched.
  RINGFENCE_INLINE u32 confirm_rejection() {
    if constexpr (watches) {
      require_no(watched_.rejection.confirm_keyed());
      return watched_.rejection.head();
    } else {
      return 0;
    }
  }
  /// After a selection in shares, which has also selected between the folds of the two hashes.
  RINGFENCE_INLINE void selected([[maybe_unused]] u32 fold) {
    if constexpr (watches) watched_.keep_only(fold);
  }

  /// Calls `write`, which fills `out` with a hash.
  template <size_t Size>
  RINGFENCE_INLINE void write_hash(std::span<u8, Size> out, auto write) {
    static_assert(Size >= marked_size);
    if constexpr (watches) watched_.last.expect(out);
    write();
    if constexpr (watches) require_no(watched_.last.confirm());
  }

  Unit unit_;

 private:
  struct Nothing {};
  static constexpr bool watches_queue = watches && requires { typename Unit::Hashes; };

  template <SpongeKind Kind, size_t Size>
  RINGFENCE_INLINE size_t queue(MutableBytes out, HashFunction<Kind, Size> /*function*/,
                                const auto&... inputs) {
    const size_t before = unit_.hashes.calls();
    const size_t ticket = compose::start_hash(unit_.hashes, Kind, out, {view(inputs)...});
    if constexpr (!Unit::Hashes::has_lanes) {  // so it has run
      // One that lost its input ran too short.
      require_no((unit_.hashes.calls() - before) * rate_of(Kind) <= (view(inputs).size() + ...));
    }
    return ticket;
  }

  /// A skip can make the squeezing read other memory. With one lane the state is still there.
  template <SpongeKind Kind, size_t Size>
  RINGFENCE_INLINE void require_squeezed(Bytes out, HashFunction<Kind, Size> /*function*/) {
    if constexpr (!Unit::Hashes::has_lanes && Size <= rate_of(Kind)) compare_with_state(out.data());
  }
  RINGFENCE_NOINLINE void compare_with_state(const u8* out) noexcept {
    SecretString<marked_size, on_stack> again;
    unit_.hashes.squeeze_again(again.view());
    require_no(difference(again.view().data(), out, marked_size));
  }

  RINGFENCE_NOINLINE void require_no(u32 flaws) noexcept {
    require(none_unwritten(flaws), Status::fault_detected);
  }

  Status first_cause() const noexcept {
    return cause_ != Status::ok && !unit_.has_failed() ? refusal(cause_) : unit_.status();
  }

  /// The same, but a skipped branch or move does not hide a cause.
  RINGFENCE_NOINLINE Status confirmed_status() const noexcept {
    const Status found = first_cause();
    const auto flaws = [&] { return flaws_afresh(found) | flaws_afresh(afresh(this)->cause_); };
    return verdict(found, flaws(), flaws());
  }

  Status cause_ = Status::ok;
  bool repeats_ = false;
  [[no_unique_address]] std::conditional_t<watches, WatchedHashes, Nothing> watched_;
};

/// A new policy. With no argument, `Ops ops(source...)` would clear all its scratch space.
template <class Ops>
struct Fresh {
  RINGFENCE_INLINE Fresh() {}
  RINGFENCE_INLINE explicit Fresh(auto& source) : ops(source) {}
  Ops ops;
};

/// Gives `body` a new policy, which is made from `source` if there is one, such as a source of
/// masks. Returns its status once all values have ended and been checked.
template <class Ops>
RINGFENCE_INLINE Status run(auto body, auto&... source) {
  if constexpr (Ops::is_checked) {
    Outcome outcome;
    {
      Fresh<Ops> fresh(source...);
      body(fresh.ops);
      outcome.set(fresh.ops.status());
    }
    return outcome.verdict();
  } else {
    Fresh<Ops> fresh(source...);
    body(fresh.ops);
    return fresh.ops.status();
  }
}

/// The same for a `body` that writes a KEM's secret. If the front end gives a place for them, it
/// leaves there the hashes that the secret can come from.
template <class Ops>
RINGFENCE_INLINE Status run_for_secret(auto body, auto... hashes) {
  return run<Ops>([&](Ops& ops) __attribute__((always_inline)) {
    body(ops);
    ((*hashes = ops.watched()), ...);
  });
}

}  // namespace ringfence::detail::compose
