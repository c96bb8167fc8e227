// Keys and tables that change while they wait.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <ringfence/compose/detail/tables.hpp>

#include "support/results.hpp"

namespace test {

/// The seal and the tag follow a key's content, and the rest is padding.
inline void flip_bits(rf::MutableBytes key, std::size_t content, const Calls& calls,
                      std::size_t stride) {
  const std::size_t seal = (content + 3) / 4 * 4;
  const std::size_t end = seal + 4 + sizeof(rf::detail::Tag);
  REQUIRE((end <= key.size() && key.size() < end + 64));
  const auto right = require_successes(calls);
  // The end has the small parts, such as hashes and the seed. Before it, a sample will do.
  const std::size_t dense = content - 100;
  const std::size_t sparse = rounds(content / (sanitized ? 5 : 40) * 8 + 1, stride);
  const std::size_t close = rounds(sanitized ? 131 : 29, 1);
  std::vector<std::size_t> bits{8 * (content - 1)};  // which may say whether there is a seed
  for (std::size_t bit = 0; bit < 8 * dense; bit += sparse) bits.push_back(bit);
  for (std::size_t bit = 8 * dense; bit < 8 * content - 8; bit += close) bits.push_back(bit);
  for (std::size_t bit = 8 * content; bit < 8 * end; bit += rounds(7, 1)) bits.push_back(bit);
  bits.push_back(8 * key.size() - 1);
  for (const std::size_t bit : bits) {
    const std::size_t byte = bit / 8;
    INFO("byte " << byte << " of " << key.size() << ", bit " << bit % 8);
    key[byte] ^= static_cast<std::uint8_t>(1 << bit % 8);
    if (byte >= end || (byte >= content && byte < seal)) {
      REQUIRE((require_successes(calls) == right));
    } else {
      require_refusals(calls, byte / 4 == seal / 4 ? Status::key_not_set : Status::fault_detected);
    }
    key[byte] ^= static_cast<std::uint8_t>(1 << bit % 8);
  }
  REQUIRE((require_successes(calls) == right));
}

/// Requires that a flipped bit of `key` makes each of the `calls` fail, which all take it.
/// The long runs flip one bit in `stride`.
template <class Key>
void require_flips_seen(const Key& key, const Calls& calls, std::size_t stride = 1) {
  flip_bits(memory_of(const_cast<Key&>(key)), sizeof rf::detail::KeyAccess::content(key), calls,
            stride);
}

/// Calls `check(pk, sk)` on the keys of seed 1: generated at either level, copied or moved, and
/// loaded.
template <class Hardened, class Plain>
void with_keys_of_each_origin(auto check) {
  KeyPair<Hardened> keys;
  check(keys.pk, keys.sk);
  KeyPair<Plain> plain;
  keys.pk = plain.pk;
  keys.sk = std::move(plain.sk);
  check(keys.pk, keys.sk);
  REQUIRE(first_failure(keys.pk.load(keys.pk.bytes()), keys.sk.load(keys.sk.bytes())) ==
          Status::ok);
  check(keys.pk, keys.sk);
}

#if RINGFENCE_X86 && defined(__linux__)
/// Flips a bit of a constant.
inline void flip_constant(const std::uint8_t& byte) {
  const auto size = static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE));
  void* page = reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(&byte) / size * size);
  REQUIRE(mprotect(page, size, PROT_READ | PROT_WRITE) == 0);
  const_cast<std::uint8_t&>(byte) ^= 1;
  REQUIRE(mprotect(page, size, PROT_READ) == 0);
}

/// The tables that a scheme over `Ring` reads on a back end, whose arithmetic is `Lanes`.
template <class Ring, class Lanes>
std::vector<rf::Bytes> tables_of() {
  using namespace rf::detail;
  using Model = typename Lanes::Model;
  const auto bytes = [](const auto& table) {
    return rf::Bytes(reinterpret_cast<const std::uint8_t*>(&table), sizeof table);
  };
  std::vector tables{bytes(keccak_constants), bytes(constant_table<Twiddles<Ring, Model, false>>),
                     bytes(constant_table<Twiddles<Ring, Model, true>>),
                     bytes(constant_table<LastLayer<Ring, Model>>)};
  constexpr bool is_kem = Ring::leaf_degree > 1;
  if constexpr (is_kem) tables.push_back(bytes(constant_table<LeafConstants<Ring, Model>>));
  if (cpu_level() == Avx2::level) {
    tables.push_back(is_kem ? bytes(avx2::short_compactions) : bytes(avx2::set_bit_positions));
  }
  return tables;
}

/// Requires that a flipped bit at the start, middle or end of any table makes all `calls` fail.
/// `control` is a plain call, which some of those must mislead.
template <class Ring>
void require_table_flips_seen(const Calls& calls, const std::function<Result()>& control) {
  using namespace rf::detail;
  const auto tables = cpu_level() == Portable::level ? tables_of<Ring, portable::Lanes<Ring::q>>()
                      : cpu_level() == Avx2::level   ? tables_of<Ring, avx2::Lanes<Ring::q>>()
                                                     : tables_of<Ring, avx512::Lanes<Ring::q>>();
  const Result right = control();
  std::size_t misled = 0;
  for (const rf::Bytes& table : tables) {
    for (const std::size_t byte : {std::size_t{0}, table.size() / 2 + 8, table.size() - 1}) {
      INFO("table " << &table - tables.data() << ", byte " << byte);
      flip_constant(table[byte]);
      require_refusals(calls, Status::fault_detected);
      const Result result = control();
      misled += result.status == Status::ok && result != right;
      flip_constant(table[byte]);
    }
  }
  CHECK(misled > 0);
  require_successes(calls);
}
#else
template <class Ring>
void require_table_flips_seen(const Calls& /*calls*/, const std::function<Result()>& /*control*/) {
  SKIP_UNLESS(false, "constants are made writable only on x86 Linux");
}
#endif

}  // namespace test
