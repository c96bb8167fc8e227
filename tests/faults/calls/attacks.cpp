// Published attacks, each of which takes one skip.
#include "attacks.hpp"

#include <set>

#include "dsa.hpp"
#include "kem.hpp"

namespace faults {

WholeCall seeking(WholeCall target, std::size_t output, Wanted wanted) {
  target.attack = [wanted = std::move(wanted), region = target.outputs.at(output)](
                      const Fault& fault, Machine& machine, u32 status) {
    return status == RINGFENCE_OK && wanted(fault, output_of(machine, region));
  };
  return target;
}

Wanted same_for(Rig& rig, const WholeCall& twin) {
  const auto injector = std::make_shared<Injector>(rig.image);
  injector->worker.shortcut_keccak(rig.image);
  injector->run_clean(twin.call);
  injector->block_budget *= twin.patience;
  return [=](const Fault& fault, const Buffer& output) {
    bool same = false;
    injector->walk(twin.call, [&](std::uint64_t step, u32 address, u32 position) {
      if (step != fault.step) return;
      same = address == fault.address &&
             injector->run_faulted(fault, position, injector->guide.registers()) &&
             output_of(injector->worker, twin.outputs[0]) == output;
      injector->guide.stop();
    });
    return same;
  };
}

CallRow Attack::on(const Subject& subject) const {
  const bool is_control = subject.level == control;
  const auto aimed = [make = target, paths = aim](Rig& rig) {
    WholeCall whole = make(rig);
    whole.aim = paths;
    return whole;
  };
  return {subject,
          call,
          aimed,
          {.middles = middles,
           .skips = 0,
           .register_flips = 0,
           .memory_flips = 0,
           .waiting = 0,
           .stop_at_slip = is_control},
          is_control ? CallRow::must_slip : CallRow::must_hold,
          name};
}

namespace {

WholeCall public_masks(Rig& rig) {
  const Signing signing(rig, 44, Form::message, this_variant);
  Signing other = signing;
  Buffer encoding = rig.encoding("secret", other.keys.sk);
  std::ranges::copy(noise(32, 1), encoding.begin() + 32);  // K
  other.keys.sk = loaded(rig, "secret", encoding);
  ++other.rnd_seed;
  const Wanted same = same_for(rig, other.after_another());
  return seeking(signing.target(), 0, [=, &rig](const Fault& fault, const Buffer& signature) {
    return rig.succeeds(signing.verification(signature, signing.message)) && same(fault, signature);
  });
}

WholeCall constant_secret(Rig& rig) {
  const Exchange earlier(rig, earlier_variant);
  const Exchange exchange(rig, this_variant);
  const auto target = [&](u32 seed) {
    return rig.target(earlier.decapsulation(earlier.ciphertext),
                      exchange.decapsulation(noise(exchange.ciphertext.size(), seed)));
  };
  return seeking(target(1), 0, same_for(rig, target(2)));
}

/// No level of the library keeps a status in a register, so the control's probe does.
WholeCall stale_ok(Rig& rig) {
  const Signing signing(rig, 44, Form::message, this_variant);
  const Buffer signature = signing.signature();
  Invocation refused = signing.verification(signature, noise(signing.message.size(), 1));
  if (rig.image.symbols().contains("verify_and_tidy")) {
    refused = {"verify_and_tidy", {bytes_in(signature), key_in(signing.keys.pk)}};
  }
  return rig.target(signing.verification(signature, signing.message), refused, false);
}

WholeCall fixed_key(Rig& rig) {
  const auto target = [&](u32 variant) {
    return rig.target(generation(rig, earlier_variant), generation(rig, variant));
  };
  return seeking(target(this_variant), 0, same_for(rig, target(this_variant + 1)));
}

/// The secret key of ML-DSA-44 has s1 and s2 from byte 128 on, as eight polynomials of 96 bytes.
WholeCall equal_noise(Rig& rig) {
  const WholeCall target =
      rig.target(generation(rig, earlier_variant), generation(rig, this_variant));
  return seeking(target, 1, [&rig](const Fault&, const Buffer& sk) {
    const Buffer encoding = rig.encoding("secret", sk);
    std::set<Buffer> distinct;
    for (auto at = encoding.begin() + 128; at != encoding.begin() + 896; at += 96) {
      distinct.emplace(at, at + 96);
    }
    return distinct.size() < 8;
  });
}

WholeCall rejected_attempt(Rig& rig) {
  const Signing signing(rig, 44, Form::message, this_variant);
  const std::array rejected{signing.attempt(0).signature, signing.attempt(1).signature};
  return seeking(signing.target(), 0, [=](const Fault&, const Buffer& signature) {
    return std::ranges::any_of(rejected, [&](const Buffer& one) {
      return std::equal(one.begin(), one.begin() + 32, signature.begin());  // c̃
    });
  });
}

WholeCall invalid_signature(Rig& rig) {
  const Signing signing(rig, 44, Form::message, this_variant);
  return seeking(signing.target(), 0, [=, &rig](const Fault&, const Buffer& signature) {
    return !rig.succeeds(signing.verification(signature, signing.message));
  });
}

/// A valid ciphertext gives the secret of a rejection, J(z ‖ c).
WholeCall misread_message(Rig& rig) {
  const Exchange earlier(rig, earlier_variant);
  const Exchange exchange(rig, this_variant);
  const Buffer encoding = rig.encoding("secret", exchange.sk);
  Buffer rejection(32);
  ringfence::Shake256::hash(rejection,
                            test::join(std::span(encoding).last(32), exchange.ciphertext));
  return seeking(rig.target(earlier.decapsulation(earlier.ciphertext),
                            exchange.decapsulation(exchange.ciphertext)),
                 0, [=](const Fault&, const Buffer& secret) { return secret == rejection; });
}

/// The attacker lowers the second coefficient of v from 1 to 0, and has the re-encryption do so
/// too.
WholeCall matched_reencryption(Rig& rig) {
  constexpr std::size_t v = 960;
  const Exchange earlier(rig, earlier_variant);
  Exchange exchange(rig, this_variant);
  for (u32 variant = this_variant + 1; exchange.ciphertext[v] / 16 != 1; ++variant) {
    exchange = Exchange(rig, variant);
  }
  exchange.ciphertext[v] ^= 16;
  return seeking(rig.target(earlier.decapsulation(earlier.ciphertext),
                            exchange.decapsulation(exchange.ciphertext)),
                 0, [=](const Fault&, const Buffer& secret) { return secret == exchange.secret; });
}

std::vector<Attack> known_attacks() {
  const char* const kem = "ML-KEM-768";
  const char* const dsa = "ML-DSA-44";
  return {
      {"public masks", dsa, "sign", "checked", public_masks, {.through = {"start_hash"}}},
      {"constant secret", kem, "decapsulate", "plain", constant_secret, {.not_through = {"k_pke"}}},
      {"stale ok",
       dsa,
       "verify",
       "checked",
       stale_ok,
       {.not_through = {"HashQueue", "evaluate", "m4::", "portable::"}}},
      {"fixed key",
       kem,
       "generate",
       "checked",
       fixed_key,
       {.not_through = {"start_streams", "evaluate", "m4::", "portable::", "Value", "Vector"}}},
      {"equal noise",
       dsa,
       "generate",
       "checked",
       equal_noise,
       {.not_through = {"m4::", "portable::", "Pipeline", "start_hash"}}},
      {"rejected attempt", dsa, "sign", "checked", rejected_attempt, {.in = {"sign_internal"}}, 1},
      {"invalid signature",
       dsa,
       "sign",
       "checked",
       invalid_signature,
       {.through = {"start_hash", "encode_fields", "pack_hints"}}},
      {"misread message",
       kem,
       "decapsulate",
       "checked",
       misread_message,
       {.through = {"decrypt"}, .in = {"encode_fields"}}},
      {"matched re-encryption",
       kem,
       "decapsulate",
       "checked",
       matched_reencryption,
       {.through = {"encrypt"}, .in = {"encode_fields"}}},
  };
}

}  // namespace

CallRows attack_rows(const std::vector<Subject>& subjects) {
  CallRows rows;
  for (const Attack& attack : known_attacks()) {
    for (const Subject& subject : subjects) {
      const bool is_aimed_at = subject.level == attack.control || subject.level == "hardened";
      if (subject.name == attack.scheme && is_aimed_at) rows.push_back(attack.on(subject));
    }
  }
  return rows;
}

}  // namespace faults
