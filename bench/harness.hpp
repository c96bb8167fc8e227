// What the benchmarks share. Each is named table|row|column, which report.py turns into ratios.
#pragma once

#include <benchmark/benchmark.h>

#include <cstdio>
#include <cstdlib>
#include <map>
#include <random>
#include <string>
#include <vector>

#include <ringfence/ringfence.hpp>

namespace rf = ringfence;

namespace bench {

/// A source's benchmarks, which main.cpp adds if that source is linked.
struct Group {
  explicit Group(void (*add_all)()) { all().push_back(add_all); }
  static std::vector<void (*)()>& all() {
    static std::vector<void (*)()> groups;
    return groups;
  }
};

/// By name, for the peers that have benchmarks.
inline std::map<std::string, std::string> peer_versions;

inline void require(bool condition, const std::string& what) {
  if (condition) return;
  std::fprintf(stderr, "benchmarks: results differ or a call failed: %s\n", what.c_str());
  std::exit(1);
}
inline void require(rf::Status status) {
  if (status != rf::Status::ok) require(false, to_string(status));
}

/// Many short batches, which main.cpp interleaves with those of all other benchmarks.
inline void configure(benchmark::internal::Benchmark* entry, int batches) {
  entry->MinTime(0.002)->Repetitions(batches)->UseRealTime();
}

/// Times `call`, which does `operations` operations.
template <class Call>
void add(const std::string& name, Call call, int operations = 1, int batches = 40) {
  configure(benchmark::RegisterBenchmark(
                name.c_str(),
                [call = std::move(call), operations](benchmark::State& state) mutable {
                  call();  // the batch before it has emptied the caches
                  while (state.KeepRunningBatch(operations)) {
                    call();
                    benchmark::ClobberMemory();
                  }
                }),
            batches);
}

/// Repeatable coins that cost next to nothing, for us and the peers alike. Not for real use.
struct Coins {
  bool fill(rf::MutableBytes out) {
    for (std::size_t i = 0; i + 8 <= out.size(); i += 8) {
      state = state * 6364136223846793005U + 1442695040888963407U;
      std::memcpy(&out[i], &state, 8);
    }
    return true;
  }
  std::uint64_t state = 0;
};
inline Coins coins;

template <class Poly>
Poly random_poly(std::uint64_t seed) {
  std::mt19937_64 generator(seed);
  Poly f;
  for (auto& coefficient : f) coefficient = generator();
  return f;
}

inline std::string row_name(std::size_t n, std::uint64_t q) {
  return std::to_string(n) + ", " +
         (q < 100'000 ? std::to_string(q) : std::to_string(std::bit_width(q)) + " bits");
}

/// Whether naming `Avx2` measures something other than the default.
inline bool avx2_is_second() { return rf::backend::Avx512::available(); }

}  // namespace bench
