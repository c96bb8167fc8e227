// What the probes of whole calls share: their entries, and a random source.
#pragma once

#include <utility>

#include <ringfence/core/bytes.hpp>
#include <ringfence/core/status.hpp>

namespace rf = ringfence;
using Status = rf::Status;
using Byte = std::uint8_t;
using Size = std::size_t;

#if __has_cpp_attribute(gnu::noipa)
#define OPAQUE [[gnu::used, gnu::noipa]]
#else
#define OPAQUE [[gnu::used, gnu::noinline]]
#endif
#define ENTRY extern "C" OPAQUE [[gnu::section(".entry_points")]]
#define SIZE(name, size) \
  ENTRY Size name##_size() { return size; }

/// Hands out the bytes that follow it, or for masks a xorshift sequence that starts from them. An
/// unhealthy one does so too, but reports failure.
struct Source {
  OPAQUE bool fill(rf::MutableBytes out) {
#if defined(PROBE_MASKED)
    auto word = rf::detail::load_as<std::uint32_t>(bytes);
    for (Size at = 0; at < out.size(); at += 4) {
      word ^= word << 13;
      word ^= word >> 17;
      word ^= word << 5;
      rf::detail::store_as(&out[at], word);
    }
    rf::detail::store_as(bytes, word);
#else
    std::memcpy(out.data(), bytes + std::exchange(used, used + out.size()), out.size());
#endif
    return healthy != 0;
  }

  Size used;
  Size healthy;
  Byte bytes[128];
};
