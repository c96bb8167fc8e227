// HPKE's key schedule and its context (RFC 9180, sections 5.1 to 5.3), in the base mode.
#pragma once

#include "ringfence/hybrid/aead.hpp"
#include "ringfence/hybrid/detail/hkdf.hpp"

namespace ringfence::detail::hybrid {

constexpr SuiteId suite_id(u16 kem_id, hpke::Aead aead) noexcept {
  SuiteId id{'H', 'P', 'K', 'E'};
  size_t next = 4;
  for (const u16 number : {kem_id, LabeledKdf::id, static_cast<u16>(aead)}) {
    id[next++] = static_cast<u8>(number >> 8);
    id[next++] = static_cast<u8>(number);
  }
  return id;
}

/// A context for one message has no use for an exporter secret.
enum class Exports : bool { no, yes };

class Context {
  static constexpr size_t Nh = LabeledKdf::Nh;
  static constexpr size_t Nn = Cipher::Nn;

 public:
  /// KeySchedule, with mode_base and so with an empty psk and psk_id.
  Status key_schedule(u16 kem_id, hpke::Aead aead, FixedBytes<Nh> shared_secret, Bytes info,
                      Exports exports) noexcept {
    wipe();
    state_->suite_id = suite_id(kem_id, aead);
    LabeledKdf kdf(state_->suite_id);
    const ByteArray<Nh> no_salt{};  // RFC 5869, section 2.2

    ByteArray<1 + 2 * Nh> context{};  // mode ‖ psk_id_hash ‖ info_hash
    kdf.extract(std::span(context).subspan<1, Nh>(), no_salt, "psk_id_hash", {});
    kdf.extract(std::span(context).last<Nh>(), no_salt, "info_hash", info);

    Secret<ByteArray<Nh>> secret;
    kdf.extract(*secret, shared_secret, "secret", {});

    Secret<ByteArray<32>> longest_key;
    const auto key = std::span(*longest_key).first(Cipher::Nk(aead));
    kdf.expand(key, *secret, "key", context);
    kdf.expand(state_->base_nonce, *secret, "base_nonce", context);
    if (exports == Exports::yes) kdf.expand(state_->exporter_secret, *secret, "exp", context);

    const Status status = kdf.status() == Status::ok ? cipher_.start(aead, key) : kdf.status();
    return wipe_unless_ok(status, *this);
  }

  bool is_started() const noexcept { return cipher_.is_started(); }
  void wipe() noexcept {
    cipher_.wipe();
    state_.wipe();
  }

  /// ContextS.Seal, in a context that is started.
  Status seal(MutableBytes ct, Bytes aad, Bytes pt) noexcept {
    return with_next_nonce([&](const auto& nonce) { return cipher_.seal(ct, nonce, aad, pt); });
  }

  /// ContextR.Open, likewise.
  Status open(MutableBytes pt, Bytes aad, Bytes ct) noexcept {
    return with_next_nonce([&](const auto& nonce) { return cipher_.open(pt, nonce, aad, ct); });
  }

  /// Context.Export.
  Status export_secret(MutableBytes out, Bytes exporter_context) const noexcept {
    if (!is_started()) return Status::not_started;
    if (out.size() > LabeledKdf::max_output) return Status::out_of_range;
    if (exporter_context.size() > LabeledKdf::max_info) return Status::out_of_range;
    LabeledKdf kdf(state_->suite_id);
    kdf.expand(out, state_->exporter_secret, "sec", exporter_context);
    return kdf.status();
  }

  /// The number of the next message.
  u64& seq() noexcept { return state_->seq; }

 private:
  /// ComputeNonce, and if `use` succeeds IncrementSeq.
  Status with_next_nonce(auto use) noexcept {
    if (seq() == ~u64{0}) return Status::out_of_range;
    Secret<ByteArray<Nn>> nonce;
    store64<std::endian::big>(&(*nonce)[Nn - 8], seq());
    for (size_t i = 0; i < Nn; ++i) (*nonce)[i] ^= state_->base_nonce[i];
    const Status status = use(*nonce);
    if (status == Status::ok) ++seq();
    return status;
  }

  struct State {
    SuiteId suite_id;
    ByteArray<Nn> base_nonce;
    ByteArray<Nh> exporter_secret;
    u64 seq;
  };

  Cipher cipher_;
  Secret<State> state_;
};

/// Whether a ciphertext that starts with `prefix` other bytes can have this size.
inline Status check_sealed_size(size_t size, size_t prefix = 0) noexcept {
  const size_t overhead = prefix + Cipher::Nt;
  return size >= overhead && Cipher::takes(size - overhead) ? Status::ok : Status::wrong_length;
}

}  // namespace ringfence::detail::hybrid
