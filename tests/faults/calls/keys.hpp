// The calls on keys, which all schemes have. `variant` picks one of many sets of inputs.
#pragma once

#include "rows.hpp"

namespace faults {

inline constexpr u32 earlier_variant = 1;
inline constexpr u32 this_variant = 2;

struct KeyPair {
  KeyPair(Rig& rig, u32 variant);

  Buffer pk;
  Buffer sk;
};

Invocation generation(Rig& rig, u32 variant, bool healthy = true);
/// `kind` is "public" or "secret".
Buffer loaded(Rig& rig, const std::string& kind, const Buffer& encoding);
Buffer prepared(Rig& rig, const std::string& kind, const Buffer& key);

/// Each makes an encoding invalid. The second is for a secret key of ML-KEM.
void put_out_of_range(Buffer& key);
void damage_hash(Buffer& key);
/// A call with a raw key that `damage` has made invalid, after the same with the sound one.
CallRow refused_raw_key(const Subject& subject, const std::string& call,
                        std::function<Invocation(Rig&)> make, void (*damage)(Buffer&));

/// A call that succeeds, after the same with other inputs.
std::function<WholeCall(Rig&)> after_another(std::function<Invocation(Rig&, u32 variant)> make);

}  // namespace faults
