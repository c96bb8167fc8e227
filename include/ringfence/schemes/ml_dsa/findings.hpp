// What is left of an ML-DSA verification once its intermediate values are wiped.
#pragma once

#include "ringfence/core/detail/constant_time.hpp"

namespace ringfence::detail::ml_dsa {

/// The verdict is drawn from this last of all. Were it held in a register while memory is wiped,
/// one skipped move could leave an older `ok` in its place.
template <class Set>
struct Findings {
  /// It counts its entries too, so a test that is left out, or a loop cut short, is itself a flaw.
  /// It counts upwards: a wipe that a fault sends here must not leave a clean record.
  struct Record {
    RINGFENCE_NOINLINE void add(u32 found) {
      flaws |= found;
      ++entries;
    }
    u32 total() const { return flaws | (entries ^ entries_due); }

    static constexpr u32 entries_due = 6 + Set::l + Set::k;
    u32 flaws = 0;
    u32 entries = 0;
  };

  /// Zero exactly if `status` is `ok`.
  static u32 flaws_of(Status status) {
    return static_cast<u32>(status) ^ static_cast<u32>(Status::ok);
  }

  /// Keeps the first failure that is more telling than `invalid_signature`.
  void note(Status status) {
    if (cause == 0) cause = flaws_of(status);
  }

  RINGFENCE_INLINE Status verdict() const {
    if (cause != 0) return refusal(static_cast<Status>(cause ^ static_cast<u32>(Status::ok)));
    return detail::verdict<Status::invalid_signature>(afresh(&records[0])->total(),
                                                      afresh(&records[1])->total());
  }

  std::array<Record, 2> records{};
  u32 cause = 0;
};

}  // namespace ringfence::detail::ml_dsa
