// AWS-LC's ML-KEM and ML-DSA, by the functions beneath its EVP interface. They take keys as bytes
// and coins as arguments, and allocate nothing.
#pragma once

#include "../harness.hpp"
#include "schemes.hpp"

// The crate puts its version before each symbol.
#define AWS_LC_PASTE(prefix, name) prefix##name
#define AWS_LC_PREFIXED(prefix, name) AWS_LC_PASTE(prefix, name)
#define AWS_LC(name) AWS_LC_PREFIXED(AWS_LC_PREFIX, name)

namespace bench::aws_lc {

using In = const std::uint8_t*;
using Out = std::uint8_t*;

// These give 0 for success.
using KemGenerate = int(Out pk, std::size_t* pk_size, Out sk, std::size_t* sk_size, In seed);
using KemEncapsulate = int(Out ct, std::size_t* ct_size, Out secret, std::size_t* secret_size,
                           In pk, In seed);
using KemDecapsulate = int(Out secret, std::size_t* secret_size, In ct, In sk);

// These give 1.
using DsaGenerate = int(Out pk, Out sk, In seed);
using DsaSign = int(In sk, Out signature, std::size_t* signature_size, In message, std::size_t size,
                    In prefix, std::size_t prefix_size, In seed);
using DsaVerify = int(In pk, In signature, std::size_t signature_size, In message, std::size_t size,
                      In context, std::size_t context_size);

extern "C" {
const char* AWS_LC(awslc_version_string)();
KemGenerate AWS_LC(ml_kem_512_keypair_deterministic);
KemEncapsulate AWS_LC(ml_kem_512_encapsulate_deterministic);
KemDecapsulate AWS_LC(ml_kem_512_decapsulate);
KemGenerate AWS_LC(ml_kem_768_keypair_deterministic);
KemEncapsulate AWS_LC(ml_kem_768_encapsulate_deterministic);
KemDecapsulate AWS_LC(ml_kem_768_decapsulate);
KemGenerate AWS_LC(ml_kem_1024_keypair_deterministic);
KemEncapsulate AWS_LC(ml_kem_1024_encapsulate_deterministic);
KemDecapsulate AWS_LC(ml_kem_1024_decapsulate);
DsaGenerate AWS_LC(ml_dsa_44_keypair_internal);
DsaSign AWS_LC(ml_dsa_44_sign_internal);
DsaVerify AWS_LC(ml_dsa_44_verify);
DsaGenerate AWS_LC(ml_dsa_65_keypair_internal);
DsaSign AWS_LC(ml_dsa_65_sign_internal);
DsaVerify AWS_LC(ml_dsa_65_verify);
DsaGenerate AWS_LC(ml_dsa_87_keypair_internal);
DsaSign AWS_LC(ml_dsa_87_sign_internal);
DsaVerify AWS_LC(ml_dsa_87_verify);
}

template <std::size_t Size>
std::array<std::uint8_t, Size> draw() {
  std::array<std::uint8_t, Size> seed;
  coins.fill(seed);
  return seed;
}

template <class Kem, KemGenerate* generate, KemEncapsulate* encapsulate,
          KemDecapsulate* decapsulate>
constexpr KemPeer kem() {
  return {[](Out pk, Out sk) {
            std::size_t pk_size = Kem::PublicKey::size;
            std::size_t sk_size = Kem::SecretKey::size;
            return generate(pk, &pk_size, sk, &sk_size, draw<64>().data());
          },
          [](Out ct, Out secret, In pk) {
            std::size_t ct_size = sizeof(typename Kem::Ciphertext);
            std::size_t secret_size = 32;
            return encapsulate(ct, &ct_size, secret, &secret_size, pk, draw<32>().data());
          },
          [](Out secret, In ct, In sk) {
            std::size_t secret_size = 32;
            return decapsulate(secret, &secret_size, ct, sk);
          }};
}

template <DsaGenerate* generate, DsaSign* sign, DsaVerify* verify>
constexpr DsaPeer dsa() {
  return {[](Out pk, Out sk) { return generate(pk, sk, draw<32>().data()) - 1; },
          [](Out signature, std::size_t* signature_size, In message, std::size_t size, In sk) {
            constexpr std::array<std::uint8_t, 2> no_context{};
            return sign(sk, signature, signature_size, message, size, no_context.data(),
                        no_context.size(), draw<32>().data()) -
                   1;
          },
          [](In message, std::size_t size, In signature, std::size_t signature_size, In pk) {
            return verify(pk, signature, signature_size, message, size, nullptr, 0) - 1;
          }};
}

#ifdef WITH_AWS_LC
constexpr KemPeer ml_kem_512 =
    kem<rf::MlKem<512>, AWS_LC(ml_kem_512_keypair_deterministic),
        AWS_LC(ml_kem_512_encapsulate_deterministic), AWS_LC(ml_kem_512_decapsulate)>();
constexpr KemPeer ml_kem_768 =
    kem<rf::MlKem<768>, AWS_LC(ml_kem_768_keypair_deterministic),
        AWS_LC(ml_kem_768_encapsulate_deterministic), AWS_LC(ml_kem_768_decapsulate)>();
constexpr KemPeer ml_kem_1024 =
    kem<rf::MlKem<1024>, AWS_LC(ml_kem_1024_keypair_deterministic),
        AWS_LC(ml_kem_1024_encapsulate_deterministic), AWS_LC(ml_kem_1024_decapsulate)>();
constexpr DsaPeer ml_dsa_44 = dsa<AWS_LC(ml_dsa_44_keypair_internal),
                                  AWS_LC(ml_dsa_44_sign_internal), AWS_LC(ml_dsa_44_verify)>();
constexpr DsaPeer ml_dsa_65 = dsa<AWS_LC(ml_dsa_65_keypair_internal),
                                  AWS_LC(ml_dsa_65_sign_internal), AWS_LC(ml_dsa_65_verify)>();
constexpr DsaPeer ml_dsa_87 = dsa<AWS_LC(ml_dsa_87_keypair_internal),
                                  AWS_LC(ml_dsa_87_sign_internal), AWS_LC(ml_dsa_87_verify)>();
#endif

inline void start() {
  const std::string name_and_version = AWS_LC(awslc_version_string)();
  peer_versions["AWS-LC"] = name_and_version.substr(name_and_version.rfind(' ') + 1);
}

}  // namespace bench::aws_lc
