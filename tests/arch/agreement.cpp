// Runs every kind of kernel on the best back end, and compares with the portable one and with the
// schoolbook product. With the argument avx512, it fails unless that is the back end.
#include <cstdio>

#include <ringfence/ringfence.hpp>

#include "../freivalds/kernels.hpp"

namespace rf = ringfence;
using rf::backend::Portable;

namespace {

int failures = 0;

void expect(bool condition, const char* what, std::uint64_t detail) {
  if (condition) return;
  std::printf("%s differs at %llu\n", what, static_cast<unsigned long long>(detail));
  ++failures;
}

struct Coins {
  bool fill(rf::MutableBytes out) {
    stream.squeeze(out);
    return true;
  }
  template <class Poly>
  Poly poly() {
    std::array<std::uint64_t, Poly::n> words{};
    fill({reinterpret_cast<std::uint8_t*>(words.data()), sizeof words});
    return Poly(words);
  }
  rf::Shake128 stream;
};

bool ok(rf::Status status) { return status == rf::Status::ok; }

/// Bochs 2.7 gives 0 where a product and its addend differ only below their first 64 bits.
#if RINGFENCE_X86
[[gnu::target("fma")]] bool fma_is_exact() {
  const volatile double a = 0x1.3ef9cb81475p+44;
  return _mm_fmsub_sd(_mm_set_sd(a), _mm_set_sd(0x1.49f1e9daafb6p+48),
                      _mm_set_sd(0x1.9b1c73138f397p+92))[0] != 0;
}
#else
bool fma_is_exact() { return true; }
#endif

template <class Ring>
void compare_ring() {
  using Poly = typename Ring::Poly;
  using Checked = rf::CheckedNTT<rf::NTT<Ring>>;
  Coins coins;
  const auto f = coins.poly<Poly>();
  const auto g = coins.poly<Poly>();
  const Poly product = schoolbook(f, g);
  rf::Spectrum<Ring> fast;
  rf::Spectrum<Ring> slow;
  rf::NTT<Ring, Portable>::forward(slow, f);
  expect(ok(Checked::forward(fast, f)) && fast == slow, "the forward transform", Ring::q);
  Poly h;
  expect(ok(Checked::multiply(h, f, g)) && h == product, "the product", Ring::q);
  expect(ok(Checked::pointwise(fast, fast + slow, fast)) && ok(Checked::inverse(h, fast)) &&
             h == schoolbook(f + f, f),
         "the product in steps", Ring::q);
}

template <class Fast, class Slow>
void compare_kems(const char* name, std::uint64_t size) {
  const auto run = []<class Kem>(typename Kem::Ciphertext& ct, rf::SharedSecret& secret) {
    Coins coins;
    typename Kem::PublicKey pk;
    typename Kem::SecretKey sk;
    rf::SharedSecret again;
    return ok(Kem::generate(pk, sk, coins)) && ok(pk.load(pk.bytes())) &&
           ok(Kem::encapsulate(ct, secret, pk, coins)) && ok(Kem::decapsulate(again, ct, sk)) &&
           again == secret;
  };
  std::array<typename Fast::Ciphertext, 2> ct{};
  std::array<rf::SharedSecret, 2> secret;
  expect(run.template operator()<Fast>(ct[0], secret[0]) &&
             run.template operator()<Slow>(ct[1], secret[1]) && ct[0] == ct[1] &&
             secret[0] == secret[1],
         name, size);
}

template <int Size>
void compare_kem() {
  compare_kems<rf::MlKem<Size, rf::CheckedNTT<rf::NTT<rf::MlKemRing>>>,
               rf::MlKem<Size, rf::NTT<rf::MlKemRing, Portable>>>("ML-KEM", Size);
}

template <int Name>
void compare_dsa() {
  const auto run = []<class Dsa>(typename Dsa::Signature& signature) {
    Coins coins;
    typename Dsa::PublicKey pk;
    typename Dsa::SecretKey sk;
    return ok(Dsa::generate(pk, sk, coins)) && ok(sk.load(sk.bytes())) &&
           ok(Dsa::sign(signature, "a", "b", sk, coins)) &&
           ok(Dsa::verify(signature, "a", "b", pk)) && !ok(Dsa::verify(signature, "b", "b", pk));
  };
  using Fast = rf::MlDsa<Name, rf::CheckedNTT<rf::NTT<rf::MlDsaRing>>>;
  using Slow = rf::MlDsa<Name, rf::NTT<rf::MlDsaRing, Portable>>;
  std::array<typename Fast::Signature, 2> signature{};
  expect(run.template operator()<Fast>(signature[0]) &&
             run.template operator()<Slow>(signature[1]) && signature[0] == signature[1],
         "ML-DSA", Name);
}

}  // namespace

int main(int argc, char** /*argv*/) {
  expect(argc == 1 || rf::backend::Avx512::available(), "the back end", 512);
  compare_ring<rf::MlKemRing>();
  compare_ring<rf::NttruRing>();
  compare_ring<rf::Negacyclic<128, 193>>();
  compare_ring<rf::Cyclic<512, 40961>>();
  compare_ring<rf::Negacyclic<64, rf::largest_ntt_prime(64, 30)>>();
  compare_ring<rf::Negacyclic<64, rf::largest_ntt_prime(64, 32)>>();
  if (!rf::backend::Avx2::available() || fma_is_exact()) {
    compare_ring<rf::Negacyclic<256, rf::largest_ntt_prime(256, 50)>>();
  } else {
    std::puts("This CPU's FMA is wrong, so the kernels on doubles ran with 32 bits only.");
  }
  compare_ring<rf::Negacyclic<256, rf::largest_ntt_prime(256, 62)>>();
  compare_kem<512>();
  compare_kem<1024>();
  compare_kems<rf::checked::Nttru,
               rf::BasicNttru<rf::suite::Sha2Aes, rf::NTT<rf::NttruRing, Portable>>>("NTTRU", 768);
  compare_dsa<44>();
  compare_dsa<65>();
  expect(test::freivalds_kernel_errors<rf::backend::Auto>() == 0, "Freivalds", 0);
  std::printf("%s: %d differences\n", rf::backend::Auto::name(), failures);
  return failures == 0 ? 0 : 1;
}
