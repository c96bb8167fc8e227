// A peer's ML-KEM or ML-DSA. Keys are bytes, coins come from `coins`, and 0 means success.
#pragma once

#include <cstddef>
#include <cstdint>

namespace bench {

using Generate = int(std::uint8_t* pk, std::uint8_t* sk);
using Encapsulate = int(std::uint8_t* ct, std::uint8_t* secret, const std::uint8_t* pk);
using Decapsulate = int(std::uint8_t* secret, const std::uint8_t* ct, const std::uint8_t* sk);
using Sign = int(std::uint8_t* signature, std::size_t* signature_size, const std::uint8_t* message,
                 std::size_t size, const std::uint8_t* sk);
using Verify = int(const std::uint8_t* message, std::size_t size, const std::uint8_t* signature,
                   std::size_t signature_size, const std::uint8_t* pk);

struct KemPeer {
  Generate* generate;
  Encapsulate* encapsulate;
  Decapsulate* decapsulate;
};

struct DsaPeer {
  Generate* generate;
  Sign* sign;
  Verify* verify;
};

}  // namespace bench
