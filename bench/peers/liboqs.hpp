// liboqs's ML-KEM and ML-DSA. The crate installs no headers, so the calls are declared here.
#pragma once

#include "../harness.hpp"
#include "schemes.hpp"

namespace bench::liboqs {

extern "C" {
void OQS_init();
const char* OQS_version();
void OQS_randombytes_custom_algorithm(void (*fill)(std::uint8_t*, std::size_t));

Generate OQS_KEM_ml_kem_512_keypair, OQS_KEM_ml_kem_768_keypair, OQS_KEM_ml_kem_1024_keypair;
Encapsulate OQS_KEM_ml_kem_512_encaps, OQS_KEM_ml_kem_768_encaps, OQS_KEM_ml_kem_1024_encaps;
Decapsulate OQS_KEM_ml_kem_512_decaps, OQS_KEM_ml_kem_768_decaps, OQS_KEM_ml_kem_1024_decaps;
Generate OQS_SIG_ml_dsa_44_keypair, OQS_SIG_ml_dsa_65_keypair, OQS_SIG_ml_dsa_87_keypair;
Sign OQS_SIG_ml_dsa_44_sign, OQS_SIG_ml_dsa_65_sign, OQS_SIG_ml_dsa_87_sign;
Verify OQS_SIG_ml_dsa_44_verify, OQS_SIG_ml_dsa_65_verify, OQS_SIG_ml_dsa_87_verify;
}

constexpr KemPeer ml_kem_512{OQS_KEM_ml_kem_512_keypair, OQS_KEM_ml_kem_512_encaps,
                             OQS_KEM_ml_kem_512_decaps};
constexpr KemPeer ml_kem_768{OQS_KEM_ml_kem_768_keypair, OQS_KEM_ml_kem_768_encaps,
                             OQS_KEM_ml_kem_768_decaps};
constexpr KemPeer ml_kem_1024{OQS_KEM_ml_kem_1024_keypair, OQS_KEM_ml_kem_1024_encaps,
                              OQS_KEM_ml_kem_1024_decaps};
constexpr DsaPeer ml_dsa_44{OQS_SIG_ml_dsa_44_keypair, OQS_SIG_ml_dsa_44_sign,
                            OQS_SIG_ml_dsa_44_verify};
constexpr DsaPeer ml_dsa_65{OQS_SIG_ml_dsa_65_keypair, OQS_SIG_ml_dsa_65_sign,
                            OQS_SIG_ml_dsa_65_verify};
constexpr DsaPeer ml_dsa_87{OQS_SIG_ml_dsa_87_keypair, OQS_SIG_ml_dsa_87_sign,
                            OQS_SIG_ml_dsa_87_verify};

inline void start() {
  OQS_init();
  OQS_randombytes_custom_algorithm(
      [](std::uint8_t* out, std::size_t size) { coins.fill({out, size}); });
  peer_versions["liboqs"] = OQS_version();
}

}  // namespace bench::liboqs
