// HPKE's failures, buffers and contexts. go_test.cpp shows that its bytes are right.
#include <thread>

#include "hybrid/schemes.hpp"

namespace hybrids::messages {

template <class Kem, Aead aead>
void require_damage_refused() {
  using Chosen = hpke::Suite<Kem, aead>;
  const Keys<Kem> keys;
  const Buffer plaintext = Seeded().bytes(21);
  Buffer sealed;
  Buffer opened;
  REQUIRE(Chosen::seal(sealed, plaintext, "info", keys.pk, Seeded()) == Status::ok);
  REQUIRE(sealed.size() == plaintext.size() + Chosen::overhead);
  const auto refusal = [&](rf::Bytes bytes, rf::ByteView info, const auto& sk) {
    opened = plaintext;
    const Status status = Chosen::open(opened, bytes, info, sk);
    REQUIRE(is_discarded(opened));
    return status;
  };
  for (std::size_t i = 0; i < sealed.size(); ++i) {
    INFO("byte " << i);
    Buffer changed = sealed;
    changed[i] ^= static_cast<std::uint8_t>(1U << i % 8);  // with the bit that X25519 ignores
    REQUIRE(refusal(changed, "info", keys.sk) == Status::invalid_ciphertext);
    REQUIRE(refusal(rf::Bytes(sealed).first(i), "info", keys.sk) ==
            (i < Chosen::overhead ? Status::wrong_length : Status::invalid_ciphertext));
  }
  REQUIRE(refusal(join(sealed, Buffer(1)), "info", keys.sk) == Status::invalid_ciphertext);
  REQUIRE(refusal(sealed, "infO", keys.sk) == Status::invalid_ciphertext);
  REQUIRE(refusal(sealed, {}, keys.sk) == Status::invalid_ciphertext);
  REQUIRE(refusal(sealed, "info", Keys<Kem>(2).sk) == Status::invalid_ciphertext);
  REQUIRE(refusal(sealed, "info", typename Kem::SecretKey()) == Status::key_not_set);
  REQUIRE(Chosen::open(opened, sealed, "info", keys.sk) == Status::ok);
  REQUIRE(opened == plaintext);
}

TEST_CASE("HPKE gives no plaintext for a changed or cut message, another key or another info") {
  require_damage_refused<XWing, Aead::chacha20_poly1305>();
  require_damage_refused<MlKem768, Aead::aes_128_gcm>();
  require_damage_refused<MlKem1024, Aead::aes_256_gcm>();
}

TEST_CASE("HPKE takes its KEM from the type of the key") {
  using rf::detail::hybrid::KemOf;
  STATIC_REQUIRE(std::same_as<KemOf<rf::hardened::XWing::PreparedSecretKey>, rf::XWing>);
  STATIC_REQUIRE(std::same_as<KemOf<rf::checked::XWing::PreparedPublicKey>, rf::checked::XWing>);
  STATIC_REQUIRE(std::same_as<KemOf<rf::checked::MlKem768::SecretKey>, rf::MlKem768>);
  STATIC_REQUIRE(std::same_as<KemOf<rf::MlKem1024::PublicKey>, rf::MlKem1024>);
}

TEST_CASE("a failure to seal leaves an empty vector, and no context") {
  const Keys keys;
  Buffer sealed(2000, 1);
  REQUIRE(Suite::seal(sealed, "", {}, XWing::PublicKey(), Seeded()) == Status::key_not_set);
  REQUIRE(is_discarded(sealed));
  sealed.assign(10, 1);
  REQUIRE(Suite::seal(sealed, "", {}, keys.pk, test::Replay({})) == Status::random_failure);
  REQUIRE(is_discarded(sealed));

  for (const std::size_t size : {0U, 1119U, 1120U, 1121U}) {
    auto [sender, recipient] = Ends::with();
    Buffer enc(size, 1);
    REQUIRE(Suite::setup_sender(sender, enc, {}, keys.pk, test::Replay(Buffer(63, 1))) ==
            (size == 1120 ? Status::random_failure : Status::wrong_length));
    REQUIRE(all_zero(enc));
    REQUIRE(Suite::setup_recipient(recipient, enc, {}, keys.sk) ==
            (size == 1120 ? Status::invalid_ciphertext : Status::wrong_length));
    REQUIRE((!sender.is_set() && !recipient.is_set()));
  }
}

TEST_CASE("HPKE's output may be any of its inputs") {
  const Keys keys;
  const Buffer text = Seeded().bytes(300);
  const rf::Bytes tail = rf::Bytes(text).subspan(7);
  Buffer right;
  REQUIRE(Suite::seal(right, tail, text, keys.pk, Seeded()) == Status::ok);
  for (const std::size_t capacity : {0U, 5000U}) {
    Buffer bytes = text;
    bytes.reserve(capacity);
    REQUIRE(Suite::seal(bytes, rf::Bytes(bytes).subspan(7), bytes, keys.pk, Seeded()) ==
            Status::ok);
    REQUIRE(bytes == right);
    REQUIRE(Suite::open(bytes, bytes, text, keys.sk) == Status::ok);
    REQUIRE(bytes == copy_of(tail));
    bytes = text;
    REQUIRE(Suite::open(bytes, right, bytes, keys.sk) == Status::ok);
    REQUIRE(bytes == copy_of(tail));

    auto [sender, recipient] = Ends::with();
    Buffer aad = text;
    aad.reserve(capacity);
    REQUIRE(sender.seal(aad, "short", aad) == Status::ok);
    bytes = text;
    REQUIRE(recipient.open(bytes, aad, bytes) == Status::ok);
    REQUIRE(bytes == copy_of("short"));
    bytes = text;
    bytes.reserve(capacity);
    REQUIRE(sender.seal(bytes, rf::Bytes(bytes).subspan(7)) == Status::ok);
    REQUIRE(recipient.open(bytes, bytes) == Status::ok);
    REQUIRE(bytes == copy_of(tail));
  }

  auto [sender, recipient] = Ends::with();
  Buffer enc(Suite::enc_size, 1);
  REQUIRE(Suite::setup_sender(sender, enc, enc, keys.pk, Seeded()) == Status::ok);
  REQUIRE(Suite::setup_recipient(recipient, enc, Buffer(enc.size(), 1), keys.sk) == Status::ok);
  Buffer ours = text;
  Buffer theirs(text.size());
  REQUIRE(sender.export_secret(ours, ours) == Status::ok);
  REQUIRE(recipient.export_secret(theirs, text) == Status::ok);
  REQUIRE(ours == theirs);
}

TEST_CASE("a vector that is used again keeps its memory, but no older plaintext") {
  auto [sender, recipient] = Ends::with();
  Buffer ciphertext;
  Buffer plaintext(100, 1);
  const std::uint8_t* memory = plaintext.data();
  REQUIRE(sender.seal(ciphertext, "short") == Status::ok);
  REQUIRE(recipient.open(plaintext, ciphertext) == Status::ok);
  REQUIRE((plaintext.data() == memory && all_zero(spare(plaintext))));
  plaintext.assign(100, 1);
  plaintext.resize(3);
  REQUIRE(recipient.open(plaintext, ciphertext) == Status::invalid_ciphertext);
  REQUIRE(is_discarded(plaintext));
}

TEST_CASE("a context opens messages in their order, and a failure does not move it on") {
  for (auto& [sender, recipient] : Ends::with_each_cipher()) {
    Buffer first;
    Buffer second;
    Buffer opened;
    REQUIRE(sender.seal(first, "same", "aad") == Status::ok);
    REQUIRE(sender.seal(second, "same", "aad") == Status::ok);
    REQUIRE(recipient.open(opened, second, "aad") == Status::invalid_ciphertext);
    REQUIRE(recipient.open(opened, first, "aaD") == Status::invalid_ciphertext);
    REQUIRE(recipient.open(opened, first) == Status::invalid_ciphertext);
    for (std::size_t i = 0; i < first.size(); ++i) {
      Buffer changed = first;
      changed[i] ^= 1;
      REQUIRE(recipient.open(opened, changed, "aad") == Status::invalid_ciphertext);
      REQUIRE(is_discarded(opened));
      REQUIRE(recipient.open(opened, rf::Bytes(first).first(i), "aad") ==
              (i < hpke::tag_size ? Status::wrong_length : Status::invalid_ciphertext));
    }
    REQUIRE(recipient.open(opened, first, "aad") == Status::ok);
    REQUIRE(recipient.open(opened, first, "aad") == Status::invalid_ciphertext);
    REQUIRE(recipient.open(opened, second, "aad") == Status::ok);
    REQUIRE(opened == copy_of("same"));

    // Of an empty message there is only the tag.
    REQUIRE(sender.seal(first, {}) == Status::ok);
    REQUIRE(recipient.open(opened, Buffer(hpke::tag_size)) == Status::invalid_ciphertext);
    REQUIRE(recipient.open(opened, first) == Status::ok);
    REQUIRE(opened.empty());
  }
}

TEST_CASE("a context moves with its place in the sequence, and leaves nothing behind") {
  STATIC_REQUIRE(!std::is_copy_constructible_v<hpke::Sender>);
  STATIC_REQUIRE(!std::is_copy_assignable_v<hpke::Recipient>);
  STATIC_REQUIRE(std::is_nothrow_move_assignable_v<hpke::Sender>);
  Ends ends = Ends::with();
  const rf::Bytes left = memory_of(ends);
  Buffer bytes;
  REQUIRE(ends.sender.seal(bytes, "first") == Status::ok);
  REQUIRE(ends.recipient.open(bytes, bytes) == Status::ok);
  hpke::Sender sender = std::move(ends.sender);
  REQUIRE(sender.seal(bytes, "second") == Status::ok);
  REQUIRE(ends.recipient.open(bytes, bytes) == Status::ok);
  ends.recipient.wipe();
  REQUIRE(all_zero(left));

  Buffer secret(32, 1);
  REQUIRE(ends.sender.export_secret(secret, {}) == Status::not_started);
  REQUIRE(ends.sender.seal(bytes, "third") == Status::not_started);
  REQUIRE((all_zero(secret) && is_discarded(bytes)));
  REQUIRE(ends.recipient.open(secret, Buffer(40)) == Status::not_started);
  REQUIRE(secret.empty());
}

TEST_CASE("HPKE stops at its limits") {
  auto [sender, recipient] = Ends::with();
  Buffer secret(hpke::Context::max_export_size + 1, 1);
  REQUIRE(sender.export_secret(secret, {}) == Status::out_of_range);
  REQUIRE(all_zero(secret));
  secret.assign(32, 1);
  const Buffer too_long(hpke::Context::max_exporter_context_size + 1);
  REQUIRE(recipient.export_secret(secret, too_long) == Status::out_of_range);
  REQUIRE(all_zero(secret));
  REQUIRE(sender.export_secret({}, {}) == Status::ok);

  if constexpr (sizeof(std::size_t) == 8) {  // none of it is read
    const rf::Bytes huge(secret.data(), static_cast<std::size_t>(std::uint64_t{1} << 37));
    const Keys keys;
    Buffer out;
    REQUIRE(sender.seal(out, huge) == Status::wrong_length);
    REQUIRE(recipient.open(out, huge) == Status::wrong_length);
    REQUIRE(Suite::seal(out, huge, {}, keys.pk, Seeded()) == Status::wrong_length);
    REQUIRE(Suite::open(out, huge, {}, keys.sk) == Status::wrong_length);
  }

  namespace inner = rf::detail::hybrid;
  inner::Context context;
  REQUIRE(context.key_schedule(1, Aead::aes_128_gcm, rf::SharedSecret().bytes(), {},
                               inner::Exports::no) == Status::ok);
  context.seq() = ~std::uint64_t{1};
  REQUIRE(context.seal(secret, {}, Buffer(16)) == Status::ok);
  REQUIRE(context.seal(secret, {}, Buffer(16)) == Status::out_of_range);
}

#ifdef EXHAUSTIVE
TEST_CASE("HPKE takes a message and associated data that no int can count") {
  const Buffer plaintext((std::size_t{1} << 31) + 5, 7);
  for (auto& [sender, recipient] : Ends::with_each_cipher()) {
    Buffer bytes;
    REQUIRE(sender.seal(bytes, plaintext, plaintext) == Status::ok);
    REQUIRE(recipient.open(bytes, bytes, plaintext) == Status::ok);
    REQUIRE((bytes == plaintext));
  }
}
#endif

TEST_CASE("threads share the keys of HPKE") {
  const Keys keys;
  std::atomic<int> right = 0;
  const auto work = [&] {
    using Chosen = hpke::Suite<XWing, Aead::aes_256_gcm>;
    for (int i = 0; i < 20; ++i) {
      Buffer bytes;
      right += Chosen::seal(bytes, "text", {}, keys.pk, rf::SystemRandom()) == Status::ok &&
               Chosen::open(bytes, bytes, {}, keys.sk) == Status::ok && bytes == copy_of("text");
    }
  };
  std::array threads{std::thread(work), std::thread(work), std::thread(work)};
  for (std::thread& thread : threads) thread.join();
  REQUIRE(right == 60);
}

}  // namespace hybrids::messages
