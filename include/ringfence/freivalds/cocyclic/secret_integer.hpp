// Long integers that come from a secret. They do not take constant time.
#pragma once

#include <gmp.h>

#include "ringfence/core/wipe.hpp"

namespace ringfence::detail::freivalds {

/// An integer of GMP's that starts as zero and wipes itself. GMP would free the old digits of one
/// that grows, so it has room for `Bits` from the start, which no result may pass.
template <size_t Bits>
class SecretInteger {
 public:
  SecretInteger() { mpz_init2(value_, limbs * GMP_NUMB_BITS); }
  SecretInteger(const SecretInteger&) = delete;
  SecretInteger& operator=(const SecretInteger&) = delete;
  ~SecretInteger() {
    wipe_bytes(mpz_limbs_write(value_, limbs), limbs * sizeof(mp_limb_t));
    mpz_clear(value_);
  }

  operator mpz_ptr() noexcept { return value_; }
  operator mpz_srcptr() const noexcept { return value_; }

  /// How many bits its magnitude takes, and 1 for zero.
  size_t width() const noexcept { return mpz_sizeinbase(value_, 2); }

 private:
  /// GMP asks for a little more than a result can take.
  static constexpr size_t limbs = Bits / GMP_NUMB_BITS + 4;
  mpz_t value_;
};

/// GMP keeps its own temporary numbers on the stack, if they are as short as ours. This zeroes
/// those of the calls that its caller made.
RINGFENCE_NOINLINE inline void wipe_gmp_stack() noexcept {
  alignas(u64) u8 frames[48 * 1024];
  wipe_bytes(frames, sizeof frames);
}

}  // namespace ringfence::detail::freivalds
