// What is left of a verification once its values are wiped.
#pragma once

#include "ringfence/core/detail/constant_time.hpp"

namespace ringfence::detail::compose {

/// Stands for a test that has made `Entries` entries in each record. Its outcome is in those.
template <u32 Entries>
struct [[nodiscard]] Tested {};

/// The verdict is drawn from this last of all. Were it held in a register while memory is wiped,
/// one skipped move could leave an older `ok` in its place.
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

  /// Zero exactly if `status` is `ok`.
  static u32 flaws_of(Status status) {
    return static_cast<u32>(status) ^ static_cast<u32>(Status::ok);
  }

  RINGFENCE_INLINE Status verdict() const {
    if (cause != 0) return refusal(static_cast<Status>(cause ^ static_cast<u32>(Status::ok)));
    return detail::verdict<Status::invalid_signature>(afresh(&records[0])->total(),
                                                      afresh(&records[1])->total());
  }

  std::array<Record, 2> records{};
  /// The `flaws_of` a failure that is more telling than `invalid_signature`.
  u32 cause = 0;
};

}  // namespace ringfence::detail::compose
