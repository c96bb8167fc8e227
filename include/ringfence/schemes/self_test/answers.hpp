// The known answers. tests/schemes/known_answers_test.cpp derives each from models of the
// standards.
#pragma once

#include "ringfence/core/bytes.hpp"
#include "ringfence/schemes/ml_dsa/parameters.hpp"

namespace ringfence::detail::known_answers {

/// A set is told by the size of its public key, which no level or engine changes.
template <class Scheme, size_t... Sizes>
concept HasKeyOf =
    requires { typename Scheme::PreparedPublicKey; } && ((Scheme::PublicKey::size == Sizes) || ...);
template <class Scheme>
concept IsKem = HasKeyOf<Scheme, 800, 1184, 1568>;
template <class Scheme>
concept IsDsa = HasKeyOf<Scheme, 1312, 1952, 2592>;

template <class Dsa>
inline constexpr ml_dsa::ParameterSet set_of = HasKeyOf<Dsa, 1312>   ? ml_dsa::ml_dsa_44
                                               : HasKeyOf<Dsa, 1952> ? ml_dsa::ml_dsa_65
                                                                     : ml_dsa::ml_dsa_87;

template <class Kem>
inline constexpr u64 of_kem = HasKeyOf<Kem, 800>    ? 0x959A'61C1'E7BF'A6F3
                              : HasKeyOf<Kem, 1184> ? 0x0B0A'DADA'78D2'C704
                                                    : 0x3425'6583'3DED'9A5C;

struct Signing {
  u32 seed;  ///< the first whose signature takes two attempts
  u64 digest_of_keys;
  u64 digest;
};

template <class Dsa>
inline constexpr Signing of_dsa =
    HasKeyOf<Dsa, 1312>   ? Signing{6, 0x52A7'9677'6815'74FF, 0x5384'92A8'26FC'C48D}
    : HasKeyOf<Dsa, 1952> ? Signing{5, 0x5B28'1422'6AE9'6991, 0xF914'B945'8374'2486}
                          : Signing{4, 0x1594'7E90'FF3C'F950, 0x4555'FA09'377D'E2DD};

inline constexpr u64 of_verification = 0xFA57'50C6'96B3'D9DE;

/// What the inputs do not give of a signature under `write_weak_key`.
template <ml_dsa::ParameterSet P>
struct WeakSignature {
  u32 seed;  ///< the first whose z is short enough
  ByteArray<P.lambda / 4> c_tilde;
  ByteArray<P.omega> hints;
  ByteArray<P.k> hint_counts;
};

template <size_t KeySize>
inline constexpr std::nullptr_t weak_signature{};
template <>
inline constexpr WeakSignature<ml_dsa::ml_dsa_44> weak_signature<1312>{
    0,
    {0xD9, 0xD3, 0x15, 0x68, 0xAD, 0xD6, 0x28, 0x02, 0x45, 0xDE, 0x01,
     0x64, 0x3A, 0x9C, 0x70, 0x83, 0xB4, 0x86, 0x5E, 0xB3, 0x0B, 0x5C,
     0x88, 0x62, 0x5F, 0x86, 0xA7, 0x45, 0x0B, 0x53, 0xBA, 0x07},
    {57,  68,  78,  82,  92, 121, 158, 249, 14, 117, 153, 159, 170,
     196, 204, 212, 249, 57, 61,  188, 26,  45, 89,  109, 210, 227},
    {8, 17, 20, 26}};
template <>
inline constexpr WeakSignature<ml_dsa::ml_dsa_65> weak_signature<1952>{
    0,
    {0xD5, 0xFB, 0x54, 0x04, 0xFD, 0xAF, 0x0F, 0xC8, 0xEB, 0x34, 0xB9, 0x9A,
     0xCE, 0x2A, 0x16, 0x8C, 0x63, 0x8F, 0x23, 0x43, 0xC3, 0x55, 0xDB, 0xA4,
     0x02, 0x1B, 0xFB, 0x29, 0xC5, 0x5B, 0xC4, 0x69, 0x3E, 0xC0, 0x45, 0x18,
     0x91, 0xCC, 0x63, 0x14, 0x06, 0x35, 0x53, 0x20, 0xC2, 0x7F, 0x70, 0x01},
    {62, 120, 135, 36, 208, 245, 254, 6, 181, 253, 98, 228, 181, 14, 117, 192},
    {3, 7, 10, 12, 13, 16}};
template <>
inline constexpr WeakSignature<ml_dsa::ml_dsa_87> weak_signature<2592>{
    0,
    {0xF8, 0x03, 0x73, 0x1B, 0x45, 0x5A, 0x43, 0x11, 0xC7, 0x95, 0xD5, 0x05, 0xCA,
     0x9A, 0xB7, 0xC9, 0x66, 0x08, 0x99, 0x2F, 0x71, 0xD9, 0x5F, 0x0D, 0x6A, 0xA4,
     0x5F, 0xEF, 0x6D, 0x5A, 0xE3, 0xF4, 0x6F, 0xA7, 0xFE, 0x5C, 0xBB, 0x8A, 0x0C,
     0xDA, 0x73, 0x63, 0x69, 0x78, 0x91, 0x2E, 0xF4, 0x02, 0x4F, 0x5E, 0x6C, 0xEA,
     0x66, 0x98, 0x13, 0x8D, 0x18, 0x34, 0x49, 0x9B, 0xE2, 0xF7, 0x7B, 0x50},
    {41, 9,  96,  139, 146, 154, 243, 9,   81,  82, 159,
     54, 86, 123, 151, 2,   37,  223, 229, 210, 11, 233},
    {1, 7, 11, 15, 15, 19, 20, 22}};

}  // namespace ringfence::detail::known_answers
