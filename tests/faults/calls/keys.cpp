#include "keys.hpp"

namespace faults {
namespace {

Buffer key_of(Rig& rig, const std::string& kind, u32 variant) {
  const KeyPair keys(rig, variant);
  return kind == "public" ? keys.pk : keys.sk;
}

Invocation loading(Rig& rig, const std::string& kind, const Buffer& encoding) {
  return {"load_" + kind, {rig.object_out(kind + "_key"), bytes_in(encoding)}};
}

Invocation preparation(Rig& rig, const std::string& kind, const Buffer& key) {
  return {"prepare_" + kind, {rig.object_out("prepared_" + kind + "_key"), key_in(key)}};
}

/// Loading an encoding that `damage` has made invalid, over the key that it was.
CallRow refused_loading(const Subject& subject, const std::string& kind, const std::string& flaw,
                        void (*damage)(Buffer&)) {
  return {subject, "load, a " + kind + " key " + flaw, [=](Rig& rig) {
            Buffer encoding = rig.encoding(kind, key_of(rig, kind, this_variant));
            const Invocation earlier = loading(rig, kind, encoding);
            damage(encoding);
            return rig.target(earlier, loading(rig, kind, encoding), false);
          }};
}

/// A key that loads, though one bit of its secret vector has changed. A sound key is no target:
/// whatever the status, nothing wrong comes of it.
WholeCall refused_validation(Rig& rig, bool signs) {
  Buffer encoding = rig.encoding("secret", KeyPair(rig, this_variant).sk);
  const Invocation earlier{"validate", {key_in(loaded(rig, "secret", encoding))}};
  std::uint8_t& byte = *std::find_if(encoding.begin() + (signs ? 128 : 0), encoding.end(),
                                     [](std::uint8_t x) { return x != 0; });
  byte &= static_cast<std::uint8_t>(byte - 1);
  return rig.target(earlier, {"validate", {key_in(loaded(rig, "secret", encoding))}}, false);
}

}  // namespace

KeyPair::KeyPair(Rig& rig, u32 variant) {
  const auto both = rig.outputs(generation(rig, variant));
  pk = both[0];
  sk = both[1];
}

Invocation generation(Rig& rig, u32 variant, bool healthy) {
  return {
      "generate",
      {rig.object_out("public_key"), rig.object_out("secret_key"), source_of(variant, healthy)}};
}

Buffer loaded(Rig& rig, const std::string& kind, const Buffer& encoding) {
  return rig.is_c() ? encoding : rig.outputs(loading(rig, kind, encoding))[0];
}

Buffer prepared(Rig& rig, const std::string& kind, const Buffer& key) {
  return rig.outputs(preparation(rig, kind, key))[0];
}

std::function<WholeCall(Rig&)> after_another(std::function<Invocation(Rig&, u32)> make) {
  return [make = std::move(make)](Rig& rig) {
    return rig.target(make(rig, earlier_variant), make(rig, this_variant));
  };
}

void put_out_of_range(Buffer& key) { key[300] = key[301] = 0xFF; }
void damage_hash(Buffer& key) { key[key.size() - 33] ^= 1; }

CallRow refused_raw_key(const Subject& subject, const std::string& call,
                        std::function<Invocation(Rig&)> make, void (*damage)(Buffer&)) {
  return {subject, call, [make = std::move(make), damage](Rig& rig) {
            const Invocation earlier = make(rig);
            Invocation invocation = earlier;
            damage(std::ranges::find(invocation.arguments, Argument::key, &Argument::role)->bytes);
            return rig.target(earlier, invocation, false);
          }};
}

CallRows key_rows(const Subject& subject) {
  CallRows rows;
  const auto add = [&](const std::string& call, std::function<Invocation(Rig&, u32)> make) {
    rows.push_back({subject, call, after_another(std::move(make))});
  };
  add("generate", [](Rig& rig, u32 variant) { return generation(rig, variant); });
  if (!subject.all_calls) return rows;

  rows.push_back({subject, "generate, a failing source", [](Rig& rig) {
                    return rig.target(generation(rig, earlier_variant),
                                      generation(rig, this_variant, false), false);
                  }});
  add("from_seed", [](Rig& rig, u32 variant) {
    return Invocation{"from_seed",
                      {rig.object_out("public_key"), rig.object_out("secret_key"),
                       bytes_in(noise(rig.size("seed"), variant))}};
  });
  add("public_key", [](Rig& rig, u32 variant) {
    return Invocation{"public_key",
                      {rig.object_out("public_key"), key_in(KeyPair(rig, variant).sk)}};
  });
  rows.push_back({subject, "validate, parts that disagree",
                  [signs = subject.signs()](Rig& rig) { return refused_validation(rig, signs); }});
  if (subject.is_c()) {
    add("generate_seed", [](Rig& rig, u32 variant) {
      return Invocation{"generate_seed", {rig.object_out("seed"), source_of(variant)}};
    });
    return rows;
  }
  for (const std::string kind : {"public", "secret"}) {
    add("prepare, a " + kind + " key",
        [=](Rig& rig, u32 variant) { return preparation(rig, kind, key_of(rig, kind, variant)); });
    add("load, a " + kind + " key", [=](Rig& rig, u32 variant) {
      return loading(rig, kind, rig.encoding(kind, key_of(rig, kind, variant)));
    });
    // Every string of the right length is a public key of ML-DSA.
    rows.push_back(
        subject.signs() && kind == "public"
            ? refused_loading(subject, kind, "cut short", [](Buffer& key) { key.pop_back(); })
            : refused_loading(subject, kind, "out of range", put_out_of_range));
  }
  if (!subject.signs()) {
    rows.push_back(refused_loading(subject, "secret", "with a wrong hash", damage_hash));
  }
  return rows;
}

}  // namespace faults
