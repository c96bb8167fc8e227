// tfhe-ntt's negacyclic product, through the C interface of src/lib.rs.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "../harness.hpp"

extern "C" {
void* tfhe32_new(std::size_t n, std::uint32_t q);
void tfhe32_multiply(const void* plan, std::uint32_t* f, std::uint32_t* g);
void tfhe32_free(void* plan);
void* tfhe64_new(std::size_t n, std::uint64_t q);
void tfhe64_multiply(const void* plan, std::uint64_t* f, std::uint64_t* g);
void tfhe64_free(void* plan);
}

namespace bench {

/// Two factors and their product mod X^N + 1 and q.
struct KnownProduct {
  std::uint64_t q;
  std::vector<std::uint64_t> f, g, product;
};

/// tfhe-ntt works in place. It is spared the copy of its operands, and multiplies what is left.
template <class Word>
void add_tfhe_plan(const std::string& name, const KnownProduct& x, void* (*make)(std::size_t, Word),
                   void (*release)(void*), void (*multiply)(const void*, Word*, Word*)) {
  const std::size_t n = x.f.size();
  const std::shared_ptr<void> plan(make(n, static_cast<Word>(x.q)), release);
  const std::shared_ptr<void> memory(std::aligned_alloc(64, 2 * n * sizeof(Word)), std::free);
  require(plan && memory, name);
  const auto call = [=] {
    auto* const f = static_cast<Word*>(memory.get());
    multiply(plan.get(), f, f + n);
  };
  const std::span words(static_cast<Word*>(memory.get()), 2 * n);
  for (std::size_t i = 0; i < n; ++i) {
    words[i] = static_cast<Word>(x.f[i]);
    words[n + i] = static_cast<Word>(x.g[i]);
  }
  call();
  require(std::ranges::equal(words.first(n), x.product), name);
  add(name, call);
}

/// Adds each plan that takes q under the one name, so that the faster counts.
inline void add_tfhe([[maybe_unused]] const std::string& name,
                     [[maybe_unused]] const KnownProduct& x) {
#ifdef WITH_TFHE
  peer_versions["tfhe-ntt"] = TFHE_VERSION;
  if (x.q >> 32 == 0) add_tfhe_plan(name, x, tfhe32_new, tfhe32_free, tfhe32_multiply);
  add_tfhe_plan(name, x, tfhe64_new, tfhe64_free, tfhe64_multiply);
#endif
}

}  // namespace bench
