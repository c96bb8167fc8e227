#include "targets.hpp"

#include <stdexcept>

#include <ringfence/schemes/nttru.hpp>

namespace leakage {
namespace {

namespace rf = ringfence;
using rf::Status;
using rf::detail::store_as;
using Ring = rf::NttruRing;
using Pack13 = rf::detail::Packing<Ring, rf::backend::Portable, rf::detail::nttru::Pack13<>>;
using Ntt = rf::NTT<Ring>;

/// Room for the arguments of a call.
constexpr u32 slot(u32 index) { return emulator::ram_start + 0x2000 * (index + 1); }

void require(Status expected, auto status) {
  if (static_cast<Status>(status) == expected) return;
  throw std::runtime_error(std::string("unexpected status: ") +
                           to_string(static_cast<Status>(status)));
}

enum class Sharing { boolean, mod_q, mod_2_64 };

/// Writes shares of zero, or of a random value.
void write_shares(Recorder& recorder, std::span<std::uint8_t> shares, Sharing sharing, bool fixed) {
  const std::size_t size = shares.size() / 2;
  const std::size_t width = sharing == Sharing::mod_q ? 2 : sharing == Sharing::boolean ? 4 : 8;
  for (std::size_t at = 0; at < size; at += width) {
    const std::uint64_t value = fixed ? 0 : recorder.random();
    const std::uint64_t mask = recorder.masks_on ? recorder.random() : 0;
    const auto write = [&]<class Word>(Word first, Word second) {
      store_as(&shares[at], first);
      store_as(&shares[size + at], second);
    };
    if (sharing == Sharing::mod_q) {
      const std::uint64_t second = mask % Ring::q;
      write(static_cast<std::uint16_t>((value % Ring::q + Ring::q - second) % Ring::q),
            static_cast<std::uint16_t>(second));
    } else if (sharing == Sharing::boolean) {
      write(static_cast<u32>(value ^ mask), static_cast<u32>(mask));
    } else {
      write(value - mask, mask);
    }
  }
}

/// The secret inputs are zero in the fixed class, which is furthest from the mean of both models.
Target of_gadget(const char* name, const std::string& entry, Sharing sharing = Sharing::boolean) {
  const auto trace = [entry, sharing](Recorder& recorder, bool fixed) {
    const u32 size = 2 * recorder.call(entry + "_size", {});
    for (const u32 input : {slot(1), slot(2)}) {
      write_shares(recorder, recorder.machine.memory(input, size), sharing, fixed);
    }
    require(Status::ok, recorder.record(entry, {slot(0), slot(1), slot(2)}));
  };
  return {name, Target::Kind::gadget, "masked_gadgets", trace};
}

struct Source {
  bool fill(rf::MutableBytes out) const {
    for (std::uint8_t& byte : out) byte = static_cast<std::uint8_t>(generator());
    return true;
  }
  std::mt19937_64& generator;
};

/// Both classes have one ciphertext, one public key and one verdict. Only f̂ differs.
///
/// To be rejected, the ciphertext meets a public key with one entry changed. With the true f̂ of the
/// fixed class it then fails in one block alone, and with a random f̂ it fails everywhere. To be
/// accepted, it meets f·u for a short random u = 1 mod 3, which decrypts as f does.
template <class Kem>
class Decapsulation {
 public:
  explicit Decapsulation(Status verdict) : verdict_(verdict) {
    std::mt19937_64 generator(1);
    typename Kem::PublicKey pk;
    typename Kem::SecretKey sk;
    rf::SharedSecret secret;
    require(Status::ok, Kem::generate(pk, sk, Source{generator}));
    require(Status::ok, Kem::encapsulate(ciphertext_, secret, pk, Source{generator}));
    std::ranges::copy(sk.bytes(), key_.begin());
    if (verdict == Status::ok) return;
    rf::Spectrum<Ring> h;
    Pack13::decode(h, std::span(key_).template last<half>());
    h.set(0, h[0] + 1);
    Pack13::encode(std::span(key_).template last<half>(), h);
  }

  void operator()(Recorder& recorder, bool fixed) const {
    const auto key = recorder.machine.memory(slot(3), key_.size());
    std::ranges::copy(key_, key.begin());
    if (!fixed) randomise(key.template first<half>(), recorder.random);
    std::ranges::copy(ciphertext_, recorder.machine.memory(slot(1), half).begin());
    require(Status::ok, recorder.call("load", {slot(2), slot(3)}));
    require(verdict_, recorder.record("decapsulate", {slot(0), slot(1), slot(2)}));
  }

 private:
  static constexpr std::size_t half = Kem::SecretKey::size / 2;

  void randomise(std::span<std::uint8_t, half> encoded, std::mt19937_64& generator) const {
    Ring::Poly u;
    if (verdict_ == Status::ok) {
      u[0] = 1;
      for (const int term : {3, -3}) u[generator() % Ring::n] += term;
    } else {
      for (auto& coefficient : u) coefficient = generator() % Ring::q;
    }
    rf::Spectrum<Ring> f;
    rf::Spectrum<Ring> factor;
    Pack13::decode(f, encoded);
    Ntt::forward(factor, u);
    Ntt::pointwise(f, f, factor);
    Pack13::encode(encoded, f);
  }

  Status verdict_;
  std::array<std::uint8_t, 2 * half> key_{};
  typename Kem::Ciphertext ciphertext_{};
};

}  // namespace

std::vector<Target> all_targets() {
  using enum Target::Kind;
  using enum Sharing;
  const Decapsulation<rf::Nttru> rejected(Status::invalid_ciphertext);
  const Decapsulation<rf::NttruSha3> rejected_sha3(Status::invalid_ciphertext);
  const Decapsulation<rf::NttruSha3> accepted_sha3(Status::ok);
  return {
      of_gadget("refresh, Boolean", "refresh_boolean"),
      of_gadget("refresh mod q", "refresh_mod_q", mod_q),
      of_gadget("AND", "conjunction"),
      of_gadget("adder", "adder"),
      of_gadget("A2B mod 2^64", "a2b_64", mod_2_64),
      of_gadget("B2A mod 2^64", "b2a_64"),
      of_gadget("A2B mod q", "a2b_mod_q", mod_q),
      of_gadget("B2A mod q", "b2a_mod_q"),
      of_gadget("B2A of trits", "b2a_trits"),
      of_gadget("mod 3 by sign", "mod_3_by_sign", mod_q),
      of_gadget("mod 3 by bits", "mod_3_by_bits", mod_q),
      of_gadget("sampler by table", "sampler_by_table"),
      of_gadget("sampler by circuit", "sampler_by_circuit"),
      of_gadget("comparison", "comparison", mod_q),
      of_gadget("SHA-512 round by conversions", "sha512_by_conversions"),
      of_gadget("SHA-512 round by carry-save", "sha512_by_carry_save"),
      of_gadget("AES round", "aes"),
      of_gadget("Keccak round", "keccak_round"),
      {"Nttru, rejected", decapsulation, "masked_nttru", rejected},
      {"NttruSha3, rejected", decapsulation, "masked_nttru_sha3", rejected_sha3},
      {"NttruSha3, checked, accepted", decapsulation, "masked_checked", accepted_sha3},
      {"planted: shares joined in the comparison",
       planted,
       "masked_planted",
       rejected_sha3,
       {true, true}},
      {"planted: one share over the other",
       planted,
       "masked_gadgets",
       of_gadget("", "overwrite").trace,
       {false, true}},
  };
}

void require_refusal_of_branches(const std::string& folder) {
  Recorder recorder(folder + "/masked_gadgets", 1);
  const Target branching = of_gadget("", "branch");
  try {
    for (int i = 0; i < 64; ++i) branching.trace(recorder, true);
  } catch (const std::runtime_error& error) {
    if (std::string_view(error.what()).starts_with("two traces differ in their instructions"))
      return;
    throw;
  }
  throw std::runtime_error("a branch on a share went unnoticed");
}

}  // namespace leakage
