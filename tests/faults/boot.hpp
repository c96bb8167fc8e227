// The secure-boot demo as a target: what its flash holds, and how to tell that it jumped.
#pragma once

#include <ringfence/schemes/ml_dsa.hpp>

#include "injector.hpp"

namespace faults {

inline void require_without_fault(bool condition, const std::string& what) {
  if (!condition) throw std::runtime_error("this did not hold without a fault: " + what);
}

/// A key as the firmware holds it. Its layout is the same on the host.
template <class Scheme>
struct FixedKeys {
  FixedKeys() {
    require_without_fault(
        Scheme::from_seed(pk, sk, Buffer(sk.seed_size, 7)) == ringfence::Status::ok, "a key");
  }

  /// What a signature of `message` is made over, with no context.
  std::array<std::uint8_t, 64> mu_of(ringfence::Bytes message) const {
    typename Scheme::Stream stream;
    std::array<std::uint8_t, 64> mu{};
    require_without_fault(stream.start({}, pk) == ringfence::Status::ok &&
                              stream.absorb(message).mu(mu) == ringfence::Status::ok,
                          "μ");
    return mu;
  }

  typename Scheme::PublicKey pk;
  typename Scheme::SecretKey sk;
};

/// Images, with a letter for each page of 256 bytes. A full stop is a single byte.
struct Tampering {
  const char* name;
  std::string_view signed_pages;
  std::string_view flashed_pages;
};
inline constexpr std::array tamperings{
    Tampering{"an altered image", "AB", "AX"}, Tampering{"a lengthened image", "AB", "AB."},
    Tampering{"a page inserted", "AB", "AXB"},               // for a loop that drops one
    Tampering{"a double page made single", "ABBC", "ABCX"},  // for a loop that repeats one
};

/// Puts `flashed_pages` into the loader's flash, with a key and its signature on `signed_pages`.
inline void flash_payload(Image& image, std::string_view signed_pages,
                          std::string_view flashed_pages) {
  using ringfence::MlDsa65;
  const auto blob = [&](const char* symbol) {
    return &image.flash[image.address_of(symbol) - flash_start];
  };
  const auto bytes = [&](const char* symbol) {
    return &image.flash[ringfence::detail::load_as<u32>(blob(symbol)) - flash_start];
  };
  const auto content = [](std::string_view pages) {
    Buffer all;
    for (const char page : pages) {
      all.insert(all.end(), page == '.' ? 1 : 256, static_cast<std::uint8_t>(page));
    }
    return all;
  };
  const FixedKeys<MlDsa65> keys;
  std::ranges::copy(keys.pk.bytes(), bytes("boot_public_key"));
  require_without_fault(
      MlDsa65::sign({bytes("boot_signature"), sizeof(MlDsa65::Signature)}, content(signed_pages),
                    {}, keys.sk, ringfence::deterministic) == ringfence::Status::ok,
      "signing");
  const Buffer flashed = content(flashed_pages);
  std::ranges::copy(flashed, bytes("boot_image"));
  ringfence::detail::store_as(blob("boot_image") + 4, static_cast<u32>(flashed.size()));
}

/// A word of RAM that no image uses. It becomes `ok` when `boot_jump` is reached.
inline constexpr u32 booted_at = ram_start + 0x3FFC;

/// Stands in for the debugger, and ends the call at the jump or at an exit.
inline void watch_boot(Machine& machine, const Image& image) {
  const u32 jump = image.address_of("boot_jump");
  const u32 host = image.address_of("board_call_host");
  machine.on_code(jump, jump, [&machine](u32) {
    ringfence::detail::store_as<u32>(machine.memory(booted_at, 4).data(), RINGFENCE_OK);
    machine.jump(return_address | 1);
  });
  machine.on_code(host, host, [&machine](u32) {
    machine.jump(machine.get(0) == 0x20 ? return_address | 1 : machine.get(link_register));
  });
}

inline bool has_booted(Machine& machine) {
  return ringfence::detail::load_as<u32>(machine.memory(booted_at, 4).data()) == RINGFENCE_OK;
}

}  // namespace faults
