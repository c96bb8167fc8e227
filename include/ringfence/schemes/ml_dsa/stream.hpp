// μ of a message that arrives in pieces.
#pragma once

#include "ringfence/compose/detail/arguments.hpp"
#include "ringfence/schemes/ml_dsa/message.hpp"

namespace ringfence::detail::ml_dsa {

/// H(tr ‖ M′) so far. A hardened stream has two. It wipes itself, and one of zeros was never
/// started.
template <class Permutation>
class MessageHash {
 public:
  MessageHash() = default;
  MessageHash(const MessageHash&) = default;
  MessageHash& operator=(const MessageHash&) = default;
  ~MessageHash() { ringfence::wipe(tr_); }

  /// `tr` is what a key has of it: its bytes, or the public key to hash.
  Status start(Bytes context, const auto& tr) noexcept {
    if (context.size() > 255) return stop(Status::context_too_long);
    hash_.reset();
    if constexpr (requires { tr.key; }) {
      Shake<256, Permutation>::hash(tr_, tr.key);
    } else {
      copy_bytes(tr_, tr);
    }
    const auto M_prime = FormattedMessage::of(0, context, {});
    absorb(tr_);
    absorb(M_prime.header);
    absorb(M_prime.ctx);
    absorbed_ = 0;
    return set(Status::ok);
  }

  /// Forgets all, and has that status from now on.
  Status stop(Status status) noexcept {
    hash_.reset();
    ringfence::wipe(tr_);
    absorbed_ = 0;
    return set(status);
  }

  RINGFENCE_NOINLINE void absorb(Bytes piece) noexcept {
    hash_.absorb(piece);
    absorbed_ += piece.size();
    wipe_dead_stack();
  }

  Status mu(std::span<u8, 64> out) const noexcept {
    auto last = hash_;
    last.squeeze(out);
    return status();
  }

  /// Sets `flaws` to zero only if both have the same representative and status.
  RINGFENCE_NOINLINE void compare(u32& flaws, const MessageHash& other) const noexcept {
    Secret<std::array<ByteArray<64>, 2>> both;
    const Status own = mu(both->front());
    const Status others = other.mu(both->back());
    flaws = difference(&both->front(), &both->back(), 64) | (own == others ? 0 : 1);
  }

  Status status() const noexcept { return static_cast<Status>(progress_ ^ never_started); }
  u64 absorbed() const noexcept { return absorbed_; }
  const u8* tr() const noexcept { return tr_.data(); }

 private:
  static constexpr auto never_started = static_cast<u32>(Status::not_started);

  Status set(Status status) noexcept {
    progress_ = static_cast<u32>(status) ^ never_started;
    return status;
  }

  Shake<256, Permutation> hash_;
  ByteArray<64> tr_{};
  u64 absorbed_ = 0;
  u32 progress_ = 0;
};

/// The arguments of `start`: the stream's hashes, and a key that may not be set.
template <class Hash, size_t Copies>
struct Starts : OwnCopy<Hash> {
  void wipe() const noexcept {
    for (Hash& hash : std::span<Hash, Copies>(this->copies, Copies)) {
      (void)hash.stop(refusal(hash.status()));
    }
  }
};

template <class Role>
struct MayRead : Role {
  static Status usable() noexcept { return Status::ok; }
  static Status valid() noexcept { return Status::ok; }
};

/// A stream's M′, which holds its μ.
struct FinishedStream : FormattedMessage {
  FinishedStream(auto& ops, const auto& stream) {
    ops.note(stream.mu(*bytes));
    mu = bytes->data();
    tr = stream.tr();
  }

  SecretScratch<ByteArray<64>> bytes;
};

template <class Permutation>
FinishedStream format(auto& ops, const MessageHash<Permutation>& stream) {
  return {ops, stream};
}

}  // namespace ringfence::detail::ml_dsa
