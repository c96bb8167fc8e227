// What ML-DSA signs: the formatted message M′, or its representative μ.
#pragma once

#include "ringfence/schemes/ml_dsa/auxiliary.hpp"

namespace ringfence::detail::ml_dsa {

/// It holds only views, and so needs no wiping.
struct FormattedMessage {
  /// M′ = IntegerToBytes(domain, 1) ‖ IntegerToBytes(|ctx|, 1) ‖ ctx ‖ M.
  static FormattedMessage of(u8 domain, Bytes ctx, Bytes M) noexcept {
    return {.header = {domain, static_cast<u8>(ctx.size())}, .ctx = ctx, .M = M};
  }

  ByteArray<2> header{};
  Bytes ctx{};
  Bytes M{};
  /// In place of all three: μ, computed elsewhere, and the tr that went into it if that is known.
  const u8* mu = nullptr;
  const u8* tr = nullptr;
};

/// μ = H(tr ‖ M′, 64): line 6 of Algorithm 7, and line 7 of Algorithm 8.
RINGFENCE_INLINE auto representative(auto& ops, const auto& tr, const FormattedMessage& M_prime) {
  if (M_prime.mu != nullptr) return ops.given_hash(FixedBytes<64>(M_prime.mu, 64));
  return ops.start_hash(H<64>, tr, M_prime.header, M_prime.ctx, M_prime.M);
}

/// The tr that μ is bound to, which must be the key's.
inline FixedBytes<64> tr_of(const FormattedMessage& M_prime, FixedBytes<64> otherwise) noexcept {
  return M_prime.tr != nullptr ? FixedBytes<64>(M_prime.tr, 64) : otherwise;
}

}  // namespace ringfence::detail::ml_dsa
