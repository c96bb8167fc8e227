// The C interfaces of the optional peers, which peers/ builds.
#pragma once

#include <cstddef>
#include <cstdint>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

void* tfhe32_new(std::size_t n, std::uint32_t q);
void tfhe32_multiply(const void* plan, std::uint32_t* f, std::uint32_t* g);
void tfhe32_free(void* plan);
void* tfhe64_new(std::size_t n, std::uint64_t q);
void tfhe64_multiply(const void* plan, std::uint64_t* f, std::uint64_t* g);
void tfhe64_free(void* plan);

void OQS_init();
void OQS_randombytes_custom_algorithm(void (*fill)(std::uint8_t*, std::size_t));

using OqsGenerate = int(std::uint8_t* pk, std::uint8_t* sk);
using OqsEncapsulate = int(std::uint8_t* ct, std::uint8_t* secret, const std::uint8_t* pk);
using OqsDecapsulate = int(std::uint8_t* secret, const std::uint8_t* ct, const std::uint8_t* sk);
using OqsSign = int(std::uint8_t* signature, std::size_t* signature_size,
                    const std::uint8_t* message, std::size_t size, const std::uint8_t* sk);
using OqsVerify = int(const std::uint8_t* message, std::size_t size, const std::uint8_t* signature,
                      std::size_t signature_size, const std::uint8_t* pk);

OqsGenerate OQS_KEM_ml_kem_512_keypair, OQS_KEM_ml_kem_768_keypair, OQS_KEM_ml_kem_1024_keypair;
OqsEncapsulate OQS_KEM_ml_kem_512_encaps, OQS_KEM_ml_kem_768_encaps, OQS_KEM_ml_kem_1024_encaps;
OqsDecapsulate OQS_KEM_ml_kem_512_decaps, OQS_KEM_ml_kem_768_decaps, OQS_KEM_ml_kem_1024_decaps;
OqsGenerate OQS_SIG_ml_dsa_44_keypair, OQS_SIG_ml_dsa_65_keypair, OQS_SIG_ml_dsa_87_keypair;
OqsSign OQS_SIG_ml_dsa_44_sign, OQS_SIG_ml_dsa_65_sign, OQS_SIG_ml_dsa_87_sign;
OqsVerify OQS_SIG_ml_dsa_44_verify, OQS_SIG_ml_dsa_65_verify, OQS_SIG_ml_dsa_87_verify;
}
// NOLINTEND(readability-identifier-naming)
