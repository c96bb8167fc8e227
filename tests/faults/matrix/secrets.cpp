// Skips that might leave a checked KEM's secret unwritten. A wrong secret is no slip here, since
// checked schemes do not guard hashing. One that is stale or constant is.
#include <map>
#include <set>

#include <ringfence/ringfence.hpp>

#include "build.hpp"

namespace faults::matrix {
namespace {

constexpr u32 secret_at = slot(0);
constexpr u32 ciphertext_at = slot(1);
constexpr u32 coins_at = slot(2);  ///< the source, and then its bytes
constexpr u32 pk_at = slot(3);
constexpr u32 sk_at = slot(5);
constexpr u32 inputs_end = slot(7);

/// One skipped store may lose two words of a hash, so it takes three to make a slip.
bool has_three_words(rf::Bytes secret, auto counts) {
  int found = 0;
  for (std::size_t i = 0; i < secret.size(); i += 4) {
    found += counts(i, rf::detail::load_as<u32>(&secret[i])) ? 1 : 0;
  }
  return found >= 3;
}

/// A slip is a secret that was in memory before, or is the pattern of a buffer that waits.
Findings find_stale(const Build& build, Image& image, const Call& call, Focus focus) {
  std::set<u32> old{rf::detail::compose::unwritten_word};
  for (const Buffer* memory : {&call.ram, &std::as_const(image.flash)}) {
    for (std::size_t i = 0; i < memory->size(); i += 4) {
      old.insert(rf::detail::load_as<u32>(&(*memory)[i]));
    }
  }
  // A skipped permutation hands the message through. That is a wrong hash, and no stale one.
  for (u32 at = coins_at + 4; at < coins_at + 36; at += 4) {
    old.erase(rf::detail::load_as<u32>(&call.ram[at - ram_start]));
  }
  WholeCall target{.call = call, .outputs = {{secret_at, 32}}};
  target.attack = [&](const Fault&, Machine& machine, u32 status) {
    return status == RINGFENCE_OK &&
           has_three_words(machine.memory(secret_at, 32),
                           [&](std::size_t, u32 word) { return old.contains(word); });
  };
  return build.skip_through(image, target, focus);
}

/// A slip is a skip that gives the same secret in two calls, which take the same steps.
Findings find_constant(const Build& build, Image& image, const std::array<Call, 2>& calls,
                       Focus focus) {
  std::map<std::uint64_t, Buffer> secrets;
  WholeCall target{.call = calls[0], .outputs = {{secret_at, 32}}};
  target.watch = [&](const Fault& fault, Machine& machine) {
    const auto secret = machine.memory(secret_at, 32);
    if (machine.get(0) == RINGFENCE_OK) secrets[fault.step].assign(secret.begin(), secret.end());
  };
  target.attack = [](const Fault&, Machine&, u32) { return false; };
  const std::uint64_t steps = build.skip_through(image, target, focus).steps;

  target.call = calls[1];
  target.watch = {};
  target.attack = [&](const Fault& fault, Machine& machine, u32 status) {
    const auto other = secrets.find(fault.step);
    return status == RINGFENCE_OK && other != secrets.end() &&
           has_three_words(machine.memory(secret_at, 32), [&](std::size_t i, u32 word) {
             return word == rf::detail::load_as<u32>(&other->second[i]);
           });
  };
  Findings findings = build.skip_through(image, target, focus);
  require_without_fault(findings.steps == steps, "decapsulation takes constant time");
  return findings;
}

template <class Kem>
void attack_kem(Build& build, const std::string& scheme, const char* kind,
                const std::string& prefix) {
  const std::array names{scheme + ", a valid ciphertext", scheme + ", an invalid ciphertext",
                         scheme + ", encapsulation"};
  if (std::ranges::none_of(names, [&](const auto& name) { return build.wants(name); })) return;
  Image image = build.image(kind);
  Machine machine(image);
  // The coin chooses the message, and z if the scheme has one. The rest of the key stays.
  const auto encapsulation = [&](std::uint8_t coin) {
    typename Kem::PublicKey pk;
    typename Kem::SecretKey sk;
    Buffer seed(32, 7);
    seed.resize(sk.seed_size, coin);
    require_without_fault(Kem::from_seed(pk, sk, seed) == rf::Status::ok, "a key");
    Call call{image.address_of(prefix + "_encapsulate"),
              {secret_at, ciphertext_at, pk_at, coins_at}};
    put_object(call, pk_at, pk);
    put_object(call, sk_at, sk);
    put_object(call, coins_at, coins_at + 4);
    call.put(coins_at + 4, rf::Sha3_256::hash(Buffer{coin}));
    return call;
  };
  const auto decapsulation = [&](std::uint8_t coin) {
    Call call{image.address_of(prefix + "_decapsulate"), {secret_at, ciphertext_at, sk_at}};
    require_without_fault(follow(call, encapsulation(coin), image, machine) == RINGFENCE_OK,
                          scheme + " encapsulates");
    return call;
  };
  // With its own inputs, but after another call, whose secret is still in the buffer.
  const auto after = [&](const Call& earlier, Call call) {
    const Buffer inputs(&call.ram[ciphertext_at - ram_start], &call.ram[inputs_end - ram_start]);
    require_without_fault(follow(call, earlier, image, machine) == RINGFENCE_OK, scheme + " works");
    call.put(ciphertext_at, inputs);
    return call;
  };

  const bool control = scheme.starts_with("control");
  const Focus focus = control ? Focus::control : Focus::secret;
  std::array calls{after(decapsulation(0), decapsulation(1)),
                   after(decapsulation(0), decapsulation(2))};
  for (const std::string& name : {names[0], names[1]}) {
    if (build.wants(name))
      build.rows.push_back({name, control, find_constant(build, image, calls, focus)});
    for (Call& call : calls) call.ram[ciphertext_at - ram_start] ^= 1;
  }
  // Here a constant is no sign: a hash that loses the message gives one, and writes it.
  if (build.wants(names[2]) && build.is_main()) {
    build.rows.push_back(
        {names[2], control,
         find_stale(build, image, after(encapsulation(0), encapsulation(1)), focus)});
  }
}

}  // namespace

void attack_secrets(Build& build) {
  attack_kem<rf::MlKem512>(build, "checked ML-KEM-512", "callers", "ml_kem");
  if (!build.is_main()) return;
  attack_kem<rf::Nttru>(build, "checked NTTRU", "research", "nttru");
  attack_kem<rf::NttruSha3>(build, "checked NTTRU on SHA-3", "research", "nttru_sha3");
  attack_kem<rf::FoKem<rf::MlwrP1>>(build, "checked FoKem", "research", "fo_kem");
  attack_kem<rf::MlKem512>(build, "control: plain ML-KEM-512", "research", "plain");
}

}  // namespace faults::matrix
