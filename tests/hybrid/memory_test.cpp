// What the hybrids leave in freed memory and in libcrypto's error queue, and libcrypto's failures.
#include "hybrid/schemes.hpp"
#include "support/freed.hpp"

namespace hybrids::heap {

/// libcrypto's allocator. It can be replaced only before its first use.
struct Allocator {
  static void* allocate(std::size_t size, const char* /*file*/, int /*line*/) {
    return fails() ? nullptr : std::malloc(size);
  }
  static void* resize(void* block, std::size_t size, const char* /*file*/, int /*line*/) {
    return fails() ? nullptr : std::realloc(block, size);
  }
  static void release(void* block, const char* /*file*/, int /*line*/) {
    if (block != nullptr && freed != nullptr) {
      freed->append(static_cast<const char*>(block), malloc_usable_size(block));
    }
    std::free(block);
  }
  static bool fails() {
    if (countdown == 0) return false;
    return --countdown == 0;
  }

  static inline std::size_t countdown = 0;     ///< to the one allocation that fails
  static inline std::string* freed = nullptr;  ///< gets each block as it is freed
};

const bool replaced =
    CRYPTO_set_mem_functions(Allocator::allocate, Allocator::resize, Allocator::release) == 1;

TEST_CASE("libcrypto frees no secret of HPKE unwiped") {
  REQUIRE(replaced);
  std::string freed;
  Allocator::freed = &freed;
  Ends::with_each_cipher();
  Allocator::freed = nullptr;
  const auto was_freed = [&](rf::Bytes bytes) {
    return freed.find(std::string(bytes.begin(), bytes.end())) != std::string::npos;
  };

  // The same keys and draws as those had.
  const Keys keys;
  Suite::Enc enc;
  rf::SharedSecret shared;
  REQUIRE(XWing::encapsulate(enc, shared, keys.pk, Seeded()) == Status::ok);
  namespace inner = rf::detail::hybrid;
  inner::LabeledKdf kdf(inner::suite_id(0x647A, Aead::chacha20_poly1305));
  std::array<std::uint8_t, 32> secret{};
  kdf.extract(secret, shared.bytes(), "secret", {});

  CHECK(was_freed(keys.pk.bytes().last(32)));  // which is public, and shows that the search works
  CHECK(!was_freed(shared.bytes()));
  CHECK(!was_freed(secret));
  CHECK(!was_freed(rf::Bytes(inner::Parts::own(keys.sk).sk_X).subspan(1, 30)));
  CHECK(!was_freed(rf::Bytes(Seeded().bytes(64)).subspan(33, 30)));
}

TEST_CASE("no vector of HPKE frees plaintext unwiped") {
  namespace inner = rf::detail::hybrid;
  for (const Status status : {Status::ok, Status::invalid_ciphertext}) {
    for (const std::size_t size : {10U, 1000U}) {
      Buffer bytes(100, 1);
      bytes.resize(50);
      Status result = Status::fault_detected;
      const std::size_t unwiped = test::unwiped_blocks([&] {
        result = inner::write_vector(bytes, size, {bytes}, [&](rf::MutableBytes out) {
          std::ranges::fill(out, 2);
          return status;
        });
      });
      REQUIRE((result == status && unwiped == 0));
      REQUIRE((status == Status::ok ? bytes == Buffer(size, 2) : is_discarded(bytes)));
    }
  }
}

/// Each allocation of `call` fails in turn. It must then fail cleanly, or still be `right`.
void require_survival(const std::function<Status()>& call, const std::function<bool()>& right,
                      const std::function<bool()>& wiped) {
  std::size_t failures = 0;
  REQUIRE(call() == Status::ok);  // libcrypto cannot recover from a failure of its own start
  for (std::size_t turn = 1, unused = 0; unused == 0; ++turn) {
    INFO("allocation " << turn);
    ERR_raise(ERR_LIB_USER, 77);
    Allocator::countdown = turn;
    const Status status = call();
    unused = std::exchange(Allocator::countdown, 0);
    REQUIRE((status == Status::ok ? right() : status == Status::libcrypto_failure && wiped()));
    REQUIRE(ERR_GET_REASON(ERR_get_error()) == 77);
    REQUIRE(ERR_get_error() == 0);
    failures += status != Status::ok;
  }
  REQUIRE(failures > 3);
}

TEST_CASE("when libcrypto runs out of memory, a call fails and leaves its error queue as it was") {
  REQUIRE(replaced);
  const Keys keys;
  Keys again;
  Buffer sealed;
  Buffer out;
  REQUIRE(Suite::seal(sealed, "message", {}, keys.pk, Seeded()) == Status::ok);
  const auto discarded = [&] { return is_discarded(out); };
  require_survival([&] { return XWing::from_seed(again.pk, again.sk, keys.sk.seed()); },
                   [&] { return again.pk == keys.pk; }, [&] { return all_zero(memory_of(again)); });
  require_survival([&] { return Suite::seal(out, "message", {}, keys.pk, Seeded()); },
                   [&] { return out == sealed; }, discarded);
  require_survival([&] { return Suite::open(out, sealed, {}, keys.sk); },
                   [&] { return out == copy_of("message"); }, discarded);

  const Ends ends = Ends::with();
  std::array<std::uint8_t, 40> right{};
  std::array<std::uint8_t, 40> secret{};
  REQUIRE(ends.sender.export_secret(right, {}) == Status::ok);
  require_survival([&] { return ends.recipient.export_secret(secret, {}); },
                   [&] { return secret == right; }, [&] { return all_zero(secret); });
}

TEST_CASE("an algorithm that libcrypto lacks gives a status, and is looked for again") {
  using Chosen = hpke::Suite<MlKem768, Aead::aes_128_gcm>;
  const Keys<MlKem768> keys;
  Buffer sealed;
  REQUIRE(EVP_set_default_properties(nullptr, "provider=none") == 1);
  const Status status = Chosen::seal(sealed, "message", {}, keys.pk, Seeded());
  REQUIRE(EVP_set_default_properties(nullptr, "") == 1);
  REQUIRE((status == Status::libcrypto_failure && ERR_peek_error() == 0));
  REQUIRE(Chosen::seal(sealed, "message", {}, keys.pk, Seeded()) == Status::ok);
}

}  // namespace hybrids::heap
