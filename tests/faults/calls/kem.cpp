#include "kem.hpp"

namespace faults {
namespace {

const Argument secret_out{Argument::output, Buffer(32)};

Invocation encapsulation(Rig& rig, u32 variant, bool prepare = false, bool healthy = true) {
  const Buffer pk = KeyPair(rig, variant).pk;
  return {prepare ? "encapsulate_prepared" : "encapsulate",
          {rig.bytes_out("ciphertext"), secret_out,
           key_in(prepare ? prepared(rig, "public", pk) : pk), source_of(variant + 100, healthy)}};
}

/// The lowest bit of a coefficient is too little to change the message.
Invocation decapsulation(Rig& rig, u32 variant, bool prepare, bool alter) {
  const Exchange exchange(rig, variant);
  Buffer ciphertext = exchange.ciphertext;
  if (alter) ciphertext[0] ^= 1;
  Invocation invocation = exchange.decapsulation(ciphertext);
  if (prepare) {
    invocation.entry += "_prepared";
    invocation.arguments.back() = key_in(prepared(rig, "secret", exchange.sk));
  }
  return invocation;
}

}  // namespace

Exchange::Exchange(Rig& rig, u32 variant) : sk(KeyPair(rig, variant).sk) {
  const auto both = rig.outputs(encapsulation(rig, variant));
  ciphertext = both[0];
  secret = both[1];
}

Invocation Exchange::decapsulation(const Buffer& given) const {
  return {"decapsulate", {secret_out, bytes_in(given), key_in(sk)}};
}

CallRows kem_rows(const Subject& subject) {
  CallRows rows;
  for (const bool prepare : {false, true}) {
    if (prepare && (!subject.all_calls || subject.is_c())) break;
    const std::string key = prepare ? ", a prepared key" : "";
    rows.push_back({subject, "encapsulate" + key, after_another([=](Rig& rig, u32 variant) {
                      return encapsulation(rig, variant, prepare);
                    })});
    rows.push_back({subject, "decapsulate" + key, after_another([=](Rig& rig, u32 variant) {
                      return decapsulation(rig, variant, prepare, false);
                    })});
    // The real secret is what the earlier call leaves behind.
    rows.push_back({subject, "decapsulate" + key + ", an altered ciphertext", [=](Rig& rig) {
                      return rig.target(decapsulation(rig, this_variant, prepare, false),
                                        decapsulation(rig, this_variant, prepare, true));
                    }});
  }
  if (subject.all_calls) {
    rows.push_back({subject, "encapsulate, a failing source", [](Rig& rig) {
                      return rig.target(encapsulation(rig, earlier_variant),
                                        encapsulation(rig, this_variant, false, false), false);
                    }});
  }
  if (subject.is_c()) {
    const auto sending = [](Rig& rig) { return encapsulation(rig, this_variant); };
    const auto receiving = [](Rig& rig) { return decapsulation(rig, this_variant, false, false); };
    rows.push_back(
        refused_raw_key(subject, "encapsulate, a key out of range", sending, put_out_of_range));
    rows.push_back(
        refused_raw_key(subject, "decapsulate, a key with a wrong hash", receiving, damage_hash));
  }
  return rows;
}

}  // namespace faults
