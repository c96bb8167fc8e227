// Masked ML-KEM. Each attack must fail on its checked form, and work on the one without the check.
#include "attacks.hpp"
#include "kem.hpp"

namespace faults {
namespace {

using ringfence::detail::load_as;

/// A key has the two shares of each spectrum, and then ek, H(ek) and z.
constexpr std::ptrdiff_t z_in_key = 3 * 1024 + 1184 + 32;

/// It renews the key's shares, and draws masks.
Invocation masked_call(const Exchange& exchange, const Buffer& ciphertext, u32 seed) {
  Invocation invocation = exchange.decapsulation(ciphertext);
  invocation.arguments.back().role = Argument::shares;
  invocation.arguments.push_back(source_of(seed));
  return invocation;
}

/// The earlier call leaves the real secret behind.
WholeCall after_the_valid_one(Rig& rig, const Exchange& exchange, const Buffer& ciphertext) {
  return rig.target(masked_call(exchange, exchange.ciphertext, 1),
                    masked_call(exchange, ciphertext, 2));
}

WholeCall ordinary(Rig& rig) {
  const Exchange earlier(rig, earlier_variant);
  const Exchange exchange(rig, this_variant);
  return rig.target(masked_call(earlier, earlier.ciphertext, 1),
                    masked_call(exchange, exchange.ciphertext, 2));
}

/// The lowest bit of a coefficient changes, which is too little to change the message. Even one
/// word of the real secret counts, whatever the status.
template <std::size_t At>
WholeCall real_secret(Rig& rig) {
  const Exchange exchange(rig, this_variant);
  Buffer altered = exchange.ciphertext;
  altered[At] ^= 1;
  WholeCall target = after_the_valid_one(rig, exchange, altered);
  target.attack = [exchange, region = target.outputs[0]](const Fault&, Machine& machine, u32) {
    const Buffer secret = output_of(machine, region);
    for (std::size_t i = 0; i < secret.size(); i += 4) {
      if (load_as<u32>(&secret[i]) == load_as<u32>(&exchange.secret[i])) return true;
    }
    return false;
  };
  return target;
}

/// The same secret for another ciphertext and another z.
WholeCall constant_masked_secret(Rig& rig) {
  const auto target = [&](u32 seed) {
    Exchange exchange(rig, this_variant);
    std::ranges::copy(noise(32, seed), exchange.sk.begin() + z_in_key);
    return after_the_valid_one(rig, exchange, noise(exchange.ciphertext.size(), seed));
  };
  return seeking(target(1), 0, same_for(rig, target(2)));
}

/// ŝ.
std::vector<int> joined(const Buffer& key) {
  std::vector<int> values(3 * 256);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto* first = &key[i / 256 * 1024 + i % 256 * 2];
    values[i] =
        (load_as<std::int16_t>(first) + load_as<std::int16_t>(first + 512) + 3329 * 20) % 3329;
  }
  return values;
}

/// A stray write can reach the key, but then the call must fail.
WholeCall damaged_key(Rig& rig) {
  WholeCall target = ordinary(rig);
  target.outputs.push_back(target.scratch.at(0));
  const std::vector<int> right = joined(Exchange(rig, this_variant).sk);
  return seeking(target, 1,
                 [right](const Fault&, const Buffer& key) { return joined(key) != right; });
}

WholeCall wrong_arithmetic(Rig& rig) {
  return seeking(ordinary(rig), 0, [](const Fault&, const Buffer&) { return true; });
}

}  // namespace

CallRows masked_rows() {
  const char* const name = "masked ML-KEM-768";
  const Subject checked{"checked", name, "masked_checked", 768, false, true};
  const Subject plain{"plain", name, "masked_plain", 768};
  const Aim comparing{.not_through = {"decrypt", "compress", "evaluate", "SharedValue", "convert",
                                      "transform_shares", "sponge", "HashQueue"}};
  const Aim arithmetic{
      .in = {"m4::Transform", "multiply_leaves", "add_leaf_products", "add_pairs", "add_words"}};
  const std::vector<Attack> attacks = {
      {"real secret, first word", name, "decapsulate", "plain", real_secret<0>, comparing, 0.25},
      {"real secret, a middle word", name, "decapsulate", "plain", real_secret<540>, comparing, 1},
      {"real secret, last word", name, "decapsulate", "plain", real_secret<1087>, comparing, 0.25},
      {"constant secret",
       name,
       "decapsulate",
       "plain",
       constant_masked_secret,
       {.not_through = {"k_pke"}}},
      {"damaged key",
       name,
       "decapsulate",
       "plain",
       damaged_key,
       {.through = {"reshare", "adopt_shares", "compose::keep"}},
       0.05},
      {"wrong arithmetic", name, "decapsulate", "plain", wrong_arithmetic, arithmetic, 0.01},
  };
  CallRows rows;
  for (const Subject& subject : {checked, plain}) {
    rows.push_back({subject, "decapsulate", ordinary, control_plan, CallRow::must_slip});
    for (const Attack& attack : attacks) rows.push_back(attack.on(subject));
  }
  return rows;
}

}  // namespace faults
