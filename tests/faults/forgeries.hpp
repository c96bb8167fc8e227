// Signatures that a verifier would accept if a fault took the input of one of its hashes away.
// Anyone could make such a one, though those for a fixed challenge are made here with the key.
#pragma once

#include "support/ml_dsa_model.hpp"

namespace faults {

struct Forgery {
  enum Loss : std::uint8_t { challenge_seed, commitment };

  test::Buffer make(int set, ringfence::Bytes sk, ringfence::Bytes mu) const {
    test::ModelSigner model(set, sk);
    if (loss == commitment) return model.commit_to(mu, test::Buffer(zeros ? model.w1_size() : 0));
    model.challenge_seed = test::Buffer(zeros ? test::ModelSigner::set_of(set).lambda / 4 : 0);
    return model.sign(mu);
  }

  const char* name;
  Loss loss;
  bool zeros;  ///< whether the hash still gets as many bytes
};

inline constexpr std::array forgeries{Forgery{"c from nothing", Forgery::challenge_seed, false},
                                      Forgery{"w1 = 0", Forgery::commitment, true},
                                      Forgery{"c from zeros", Forgery::challenge_seed, true},
                                      Forgery{"no w1", Forgery::commitment, false}};

}  // namespace faults
