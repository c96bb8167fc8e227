// Heap and stack. This program is built twice, once without optimisation.
#include <pthread.h>

#include <atomic>
#include <cstdlib>

#include "support/test.hpp"

namespace {

std::atomic<std::size_t> allocations = 0;

struct Use {
  std::size_t allocations;
  std::size_t stack;
};

/// Runs `work` in a thread whose stack was painted, and sees how much paint is gone.
Use measure(const std::function<Status()>& work) {
  struct Job {
    const std::function<Status()>& work;
    Status status;
    std::size_t allocations;
  } job{work, Status::not_started, 0};
  test::Buffer stack(std::size_t{1} << 20, 0xA5);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  REQUIRE(pthread_attr_setstack(&attributes, stack.data(), stack.size()) == 0);
  const auto run = [](void* argument) -> void* {
    Job& self = *static_cast<Job*>(argument);
    const std::size_t before = allocations;
    self.status = self.work();
    self.allocations = allocations - before;
    return nullptr;
  };
  pthread_t thread{};
  REQUIRE(pthread_create(&thread, &attributes, run, &job) == 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  REQUIRE(job.status == Status::ok);
  const auto deepest = std::ranges::find_if(stack, [](auto byte) { return byte != 0xA5; });
  return {job.allocations, static_cast<std::size_t>(stack.end() - deepest)};
}

/// The figure includes the thread's own bookkeeping, which the system puts on its stack.
void require_within(const char* name, std::size_t kilobytes, const std::function<Status()>& work) {
  const Use use = measure(work);
  std::printf("%s: %zu bytes of stack\n", name, use.stack);
  CHECK(use.allocations == 0);
  CHECK(use.stack <= kilobytes * 1024);
}

}  // namespace

RINGFENCE_NOINLINE void* operator new(std::size_t size, std::align_val_t alignment) {
  ++allocations;
  const auto unit = static_cast<std::size_t>(alignment);
  return std::aligned_alloc(unit, (size / unit + 1) * unit);
}
RINGFENCE_NOINLINE void* operator new(std::size_t size) {
  return operator new(size, std::align_val_t{16});
}
RINGFENCE_NOINLINE void operator delete(void* memory) noexcept { std::free(memory); }
RINGFENCE_NOINLINE void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
RINGFENCE_NOINLINE void operator delete(void* memory, std::align_val_t) noexcept {
  std::free(memory);
}
RINGFENCE_NOINLINE void operator delete(void* memory, std::size_t, std::align_val_t) noexcept {
  std::free(memory);
}

TEMPLATE_TEST_CASE("ML-KEM-1024 allocates nothing and fits a small stack", "", rf::MlKem1024,
                   rf::checked::MlKem1024) {
  static typename TestType::PublicKey pk;
  static typename TestType::SecretKey sk;
  static typename TestType::Ciphertext c;
  static rf::SharedSecret secret;
  const rf::SystemRandom random;
  require_within("generate", 48, [&] { return TestType::generate(pk, sk, random); });
  require_within("load", 48,
                 [&] { return first_failure(pk.load(pk.bytes()), sk.load(sk.bytes())); });
  require_within("encapsulate", 48, [&] { return TestType::encapsulate(c, secret, pk, random); });
  require_within("decapsulate", 48, [&] { return TestType::decapsulate(secret, c, sk); });
}

TEMPLATE_TEST_CASE("ML-DSA-87 allocates nothing and fits a 128 KB stack", "", rf::MlDsa87,
                   rf::checked::MlDsa87) {
  static typename TestType::PublicKey pk;
  static typename TestType::SecretKey sk;
  static typename TestType::PreparedSecretKey prepared;
  static typename TestType::Signature signature;
  const rf::SystemRandom random;
  // That leaves the caller room for both keys and a signature.
  constexpr std::size_t limit = 128 - 13;
  require_within("generate", limit, [&] { return TestType::generate(pk, sk, random); });
  require_within("public_key", limit, [&] { return TestType::public_key(pk, sk); });
  require_within("sign", limit, [&] { return TestType::sign(signature, "m", "", sk, random); });
  require_within("verify", limit, [&] { return TestType::verify(signature, "m", "", pk); });
  require_within("prepare", limit, [&] { return TestType::prepare(prepared, sk); });
}

TEST_CASE("a product allocates only above 64 KB of scratch") {
  const auto product = []<class Ring>(Ring) {
    static typename Ring::Poly f;
    return measure([] {
      rf::NTT<Ring>::multiply(f, f, f);
      return rf::CheckedNTT<rf::NTT<Ring>>::multiply(f, f, f);
    });
  };
  CHECK(product(rf::Negacyclic<8192, 65537>{}).allocations == 0);
  const Use large = product(rf::Negacyclic<1 << 17, 786433>{});
  CHECK((large.allocations > 0 && large.stack < 64 * 1024));
  static rf::Poly<256, 8192> f;
  CHECK(measure([] { return (f *= f) == f ? Status::ok : Status::out_of_range; }).allocations == 0);
}
