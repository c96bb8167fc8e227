// Meant for ThreadSanitizer, which the `tsan` preset turns on.
#include <atomic>
#include <thread>

#include "compiled/ml_dsa.hpp"
#include "compiled/ml_kem.hpp"
#include "support/schemes.hpp"

namespace threads_test {

void require_on_threads(const std::function<bool()>& work) {
  std::atomic<int> successes = 0;
  std::vector<std::thread> threads;
  threads.reserve(4);
  for (int i = 0; i < 4; ++i) {
    threads.emplace_back([&] {
      for (int round = 0; round < 5; ++round) successes += work() ? 1 : 0;
    });
  }
  for (auto& thread : threads) thread.join();
  CHECK(successes == 20);
}

TEST_CASE("threads may race to detect the CPU and to build large tables") {
  using Ring = rf::Negacyclic<8192, 65537>;
  require_on_threads([] {
    Ring::Poly h;
    return rf::CheckedNTT<rf::NTT<Ring>>::multiply(h, Ring::Poly{0, 2}, Ring::Poly{3}) ==
               Status::ok &&
           h == Ring::Poly{0, 6};
  });
}

TEST_CASE("threads may share ML-KEM keys, prepared or not") {
  using Kem = compiled::CheckedMlKem<768>;
  const test::KeyPair<Kem> keys;
  const test::PreparedPair<Kem> prepared(keys.pk, keys.sk);
  const auto exchange = [](const auto& pk, const auto& sk) {
    Kem::Ciphertext c;
    rf::SharedSecret sent;
    rf::SharedSecret received;
    return Kem::encapsulate(c, sent, pk, rf::SystemRandom{}) == Status::ok &&
           Kem::decapsulate(received, c, sk) == Status::ok && sent == received;
  };
  require_on_threads(
      [&] { return exchange(keys.pk, prepared.sk) && exchange(prepared.pk, keys.sk); });
}

TEST_CASE("threads may share ML-DSA keys, prepared or not") {
  using Dsa = compiled::CheckedMlDsa<44>;
  const test::KeyPair<Dsa> keys;
  const test::PreparedPair<Dsa> prepared(keys.pk, keys.sk);
  const auto round_trip = [](const auto& pk, const auto& sk) {
    Dsa::Signature signature;
    return Dsa::sign(signature, "m", "", sk, rf::SystemRandom{}) == Status::ok &&
           Dsa::verify(signature, "m", "", pk) == Status::ok;
  };
  require_on_threads(
      [&] { return round_trip(keys.pk, prepared.sk) && round_trip(prepared.pk, keys.sk); });
}

}  // namespace threads_test
