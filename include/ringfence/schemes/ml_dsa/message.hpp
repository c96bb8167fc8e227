// What ML-DSA signs: the formatted message M′, or its representative μ.
#pragma once

#include "ringfence/schemes/ml_dsa/auxiliary.hpp"
#include "ringfence/symmetric/prehash.hpp"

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

// A caller gives a message in one of these forms, or as a stream. `format` makes M′ of each, and
// `message` shows its bytes to a protection.

struct Pure {
  void message(auto use) const {
    use(M);
    if (ctx.size() <= 255) use(ctx);
  }

  Bytes M;
  Bytes ctx;
};

/// Lines 1 to 3 and 10 of Algorithm 2, which are 1 to 3 and 5 of Algorithm 3.
FormattedMessage format(auto& ops, const Pure& message) {
  ops.require(message.ctx.size() <= 255, Status::context_too_long);
  return FormattedMessage::of(0, message.ctx, message.M);
}

struct Prehashed {
  void message(auto use) const {
    use(PH->bytes());
    if (ctx.size() <= 255) use(ctx);
  }

  const Prehash* PH;  ///< OID ‖ PH_M: lines 10 to 22 of Algorithm 4, or 5 to 17 of Algorithm 5
  Bytes ctx;
};

/// Lines 1 to 3 and 23 of Algorithm 4, which are 1 to 3 and 18 of Algorithm 5.
FormattedMessage format(auto& ops, const Prehashed& message) {
  ops.require(!message.PH->bytes().empty(), Status::wrong_length);
  ops.require(message.ctx.size() <= 255, Status::context_too_long);
  return FormattedMessage::of(1, message.ctx, message.PH->bytes());
}

/// A μ that was computed elsewhere, as line 6 of Algorithm 7 and line 7 of Algorithm 8 allow.
struct Given {
  void message(auto use) const {
    if (mu.size() == 64) use(mu);
  }

  Bytes mu;
};

FormattedMessage format(auto& ops, const Given& message) {
  ops.require(message.mu.size() == 64, Status::wrong_length);
  return {.mu = message.mu.data()};
}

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
