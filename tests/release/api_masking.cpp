#include <ringfence/ringfence.hpp>

#include "expect.hpp"

namespace {

using namespace rf::masked;
using Poly = rf::Poly<32, 7681>;
template <std::size_t N>
using Bytes = std::array<std::uint8_t, N>;

template <Sharing Kind, class T>
T opened(const Shared<Kind, T>& x, Masks& masks) {
  T value;
  EXPECT_OK(unmask(value, x, masks));
  return value;
}

void words(Masks& masks) {
  using Word = std::array<std::uint64_t, 1>;
  Boolean<Word> x;
  Boolean<Word> y;
  Arithmetic<Word> sum;
  static_assert(decltype(x)::sharing == Sharing::boolean);
  mask(x, Word{6}, masks);
  add_public(y, Word{3}, masks);
  refresh(y, masks);
  bit_and(y, x, y, masks);
  add(x, x, y, masks);
  to_arithmetic(sum, x, masks);
  linear([](Word& share) { share[0] *= 5; }, masks, sum);
  to_boolean(y, sum, masks);
  x = std::move(y);
  EXPECT(opened(x, masks)[0] == 40);
  x.wipe();
}

void residues(Masks& masks) {
  Arithmetic<Poly> x;
  Boolean<Planes<32, 13>> bits;
  Boolean<Trits<32>> trits;
  Boolean<Verdict> verdict;
  mask(x, Poly{4, -4}, masks);
  to_boolean(bits, x, masks);
  EXPECT(opened(bits, masks).number(1) == 7677);
  to_arithmetic(x, bits, masks);
  reduce_mod_3(trits, x, masks);
  reduce_mod_3<Mod3::by_sign>(trits, x, masks);
  reduce_mod_3<Mod3::by_bits>(trits, x, masks);
  trits_to_arithmetic(x, trits, masks);
  EXPECT(opened(x, masks) == Poly{1, -1});

  Boolean<Bytes<16>> nibbles;
  mask(nibbles, Bytes<16>{0x51}, masks);
  sample_ternary(x, nibbles, masks);
  sample_ternary<Sampler::by_circuit>(x, nibbles, masks);
  sample_ternary<Sampler::by_table>(x, nibbles, masks);
  add_public(x, Poly{-1, 1}, masks);
  is_zero(verdict, x, masks);
  EXPECT(opened(verdict, masks)[0] == 0xFFFF'FFFF);
}

void symmetric(Masks& masks) {
  const Bytes<32> zeros{};
  const Boolean<Bytes<32>> input;
  Boolean<Bytes<64>> out;
  sha512(out, input, masks);
  sha512<Additions::by_carry_save>(out, input, masks);
  sha512<Additions::by_conversions>(out, input, masks);
  EXPECT(opened(out, masks) == rf::Sha512::hash(zeros));
  sha3_512(out, input, masks);
  EXPECT(opened(out, masks) == rf::Sha3_512::hash(zeros));
  Bytes<64> expected;
  rf::Shake256::hash(expected, zeros);
  shake256(out, input, masks);
  EXPECT(opened(out, masks) == expected);
  aes256_ctr(out, input, masks);
  EXPECT(opened(out, masks)[0] == 0xDC);
  Boolean<std::array<std::uint64_t, 25>> state;
  keccak(state, masks);
  EXPECT(opened(state, masks)[0] == 0xF125'8F79'40E1'DDE7);
}

template <class Kem, class Plain>
void kem(rf::SystemRandom& random) {
  typename Kem::PublicKey pk;
  typename Kem::SecretKey sk;
  typename Plain::SecretKey stored;
  typename Kem::Ciphertext ciphertext;
  typename Kem::SharedSecret sent;
  typename Kem::SharedSecret received;
  EXPECT_OK(Kem::generate(pk, sk, random));
  EXPECT_OK(Plain::generate(pk, stored, random));
  EXPECT_OK(sk.load(stored.bytes(), random));
  EXPECT_OK(Kem::public_key(pk, sk));
  EXPECT_OK(Kem::encapsulate(ciphertext, sent, pk, random));
  EXPECT_OK(Kem::decapsulate(received, ciphertext, sk, random));
  EXPECT(sent == received && sk.is_set() && Kem::SecretKey::size == stored.bytes().size());
}

}  // namespace

void use_masking() {
  rf::SystemRandom random;
  Masks masks(random);
  words(masks);
  residues(masks);
  symmetric(masks);
  EXPECT_OK(masks.status());
  kem<Nttru, rf::Nttru>(random);
  kem<NttruSha3, rf::NttruSha3>(random);
  using Checked = rf::CheckedNTT<rf::NTT<rf::NttruRing>>;
  kem<BasicNttru<rf::suite::Sha3Shake, Checked>, rf::NttruSha3>(random);
}
