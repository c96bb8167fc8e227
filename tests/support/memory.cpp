#include "support/memory.hpp"

#include <pthread.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <vector>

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

Use measure(const std::function<ringfence::Status()>& work) {
  struct Job {
    const std::function<ringfence::Status()>& work;
    Use use;
  } job{work, {}};
  const auto run = [](void* argument) -> void* {
    Job& self = *static_cast<Job*>(argument);
    self.use.status = self.work();
    self.use.allocations = allocations;
    self.use.heap = allocated;
    return nullptr;
  };
  constexpr std::uint8_t paint = 0xA5;
  std::vector<std::uint8_t> stack(std::size_t{1} << 20, paint);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_t thread{};
  if (pthread_attr_setstack(&attributes, stack.data(), stack.size()) != 0 ||
      pthread_create(&thread, &attributes, run, &job) != 0) {
    throw std::runtime_error("no thread starts on a stack of ours");
  }
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  const auto deepest = std::ranges::find_if(stack, [](auto byte) { return byte != paint; });
  job.use.stack = static_cast<std::size_t>(stack.end() - deepest);
  return job.use;
}

bool fits(const char* name, std::size_t kilobytes, const std::function<ringfence::Status()>& work) {
  const Use use = measure(work);
  std::printf("%s: %s, %zu allocations, %zu bytes of stack\n", name, to_string(use.status),
              use.allocations, use.stack);
  return use.status == ringfence::Status::ok && use.allocations == 0 &&
         use.stack <= kilobytes * 1024;
}

}  // namespace test
