#include "support/memory.hpp"

#include <pthread.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <stdexcept>
#include <vector>

#include <ringfence/core/detail/barrier.hpp>

namespace {

thread_local std::size_t allocations = 0;
thread_local std::size_t allocated = 0;

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
  ++allocations;
  allocated += size;
  const auto unit = static_cast<std::size_t>(alignment);
  return std::aligned_alloc(unit, (size / unit + 1) * unit);
}
[[gnu::noinline]] void* operator new(std::size_t size) {
  return operator new(size, std::align_val_t{16});
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::align_val_t) noexcept {
  std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t, std::align_val_t) noexcept {
  std::free(memory);
}

namespace test {
namespace {

using Stack = std::vector<std::uint8_t>;
constexpr std::uint8_t paint = 0xA5;

void run_on(Stack& stack, std::function<void()> work) {
  stack.assign(std::size_t{1} << 20, paint);
  const auto run = [](void* argument) -> void* {
    (*static_cast<decltype(work)*>(argument))();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_t thread{};
  if (pthread_attr_setstack(&attributes, stack.data(), stack.size()) != 0 ||
      pthread_create(&thread, &attributes, run, &work) != 0) {
    throw std::runtime_error("no thread starts on a stack of ours");
  }
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

}  // namespace

Use measure(const std::function<ringfence::Status()>& work) {
  Use use{};
  Stack stack;
  run_on(stack, [&] {
    use.status = work();
    use.allocations = allocations;
    use.heap = allocated;
  });
  const auto deepest = std::ranges::find_if(stack, [](auto byte) { return byte != paint; });
  use.stack = static_cast<std::size_t>(stack.end() - deepest);
  return use;
}

std::size_t residue(const std::function<void(std::size_t)>& choose,
                    const std::function<ringfence::Status()>& work, ringfence::Status expected) {
  constexpr std::size_t gap =
      16384;  // above the work, for what a thread does as it starts and ends
  Stack stack;
  std::array<Stack, 2> left;
  for (const std::size_t i : {0U, 0U, 1U}) {  // the first run links and sets up what it needs
    choose(i);
    auto status = ringfence::Status::fault_detected;
    run_on(stack, [&] {
      std::array<std::uint8_t, gap> unused;
      ringfence::detail::touch(&unused);
      status = work();
      ringfence::detail::touch(&unused);
    });
    if (status != expected) throw std::runtime_error(to_string(status));
    left[i].assign(stack.begin(), stack.end() - gap);
  }
  return std::inner_product(left[0].begin(), left[0].end(), left[1].begin(), std::size_t{0},
                            std::plus(), std::not_equal_to());
}

bool fits(const char* name, std::size_t kilobytes, const std::function<ringfence::Status()>& work) {
  const Use use = measure(work);
  std::printf("%s: %s, %zu allocations, %zu bytes of stack\n", name, to_string(use.status),
              use.allocations, use.stack);
  return use.status == ringfence::Status::ok && use.allocations == 0 &&
         use.stack <= kilobytes * 1024;
}

}  // namespace test
