// What is left of a call once its values are wiped. Its status is drawn from that last of all. Were
// the status held in a register while memory is wiped, one skipped move could leave an older `ok`
// in its place.
#pragma once

#include "ringfence/core/detail/constant_time.hpp"

namespace ringfence::detail::compose {

/// A status that waits in memory, twice. Until it is set, it is a fault.
class Outcome {
 public:
  RINGFENCE_INLINE void set(Status status) noexcept {
    copies_[0] = status;
    copies_[1] = status;
  }
  /// Turns `ok` into a fault unless a condition holds.
  RINGFENCE_INLINE void require(bool condition) noexcept {
    if (!condition) set(refusal(copies_[0]));
  }
  RINGFENCE_INLINE Status verdict() const noexcept {
    const u32 first = flaws_afresh(copies_[0]);
    const u32 second = flaws_afresh(copies_[1]);
    return detail::verdict(copies_[0], first, second);
  }

 private:
  volatile Status copies_[2] = {Status::fault_detected, Status::fault_detected};
};

/// Stands for a test that has made `Entries` entries in each record. Its outcome is in those.
template <u32 Entries>
struct [[nodiscard]] Tested {};

/// Those of a verification.
struct Findings {
  /// It counts its entries too, so a test that is left out, or a loop cut short, is itself a flaw.
  /// It counts upwards: a wipe that a fault sends here must not leave a clean record.
  struct Record {
    RINGFENCE_NOINLINE void add(u32 found) {
      flaws |= found;
      ++entries;
    }
    /// Says how many entries there must be in the end.
    RINGFENCE_NOINLINE void expect(u32 count) { entries += complete - count; }
    u32 total() const { return flaws | (entries ^ complete); }

    static constexpr u32 complete = 0x6C93'A55A;
    u32 flaws = 0;
    u32 entries = 0;
  };

  static u32 flaws_of(Status status) { return detail::flaws_of(status); }

  RINGFENCE_INLINE Status verdict() const {
    const u32 first = afresh(this)->total(0);
    const u32 second = afresh(this)->total(1);
    const auto telling = static_cast<Status>(cause ^ static_cast<u32>(Status::ok));
    return detail::verdict(cause != 0 ? telling : Status::invalid_signature, first, second);
  }
  RINGFENCE_INLINE u32 total(size_t record) const { return records[record].total() | cause; }

  std::array<Record, 2> records{};
  /// The `flaws_of` a failure that is more telling than `invalid_signature`.
  u32 cause = 0;
};

}  // namespace ringfence::detail::compose
