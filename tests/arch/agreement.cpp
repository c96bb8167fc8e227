// Runs every kind of kernel on the best back end, and compares with the portable one and with the
// schoolbook product. With the argument avx512, it fails unless that is the back end.
#include <cstdio>

#include <ringfence/check/checked_ntt.hpp>
#include <ringfence/ntt/product.hpp>
#include <ringfence/symmetric/sha3.hpp>

#include "compiled/ml_dsa.hpp"
#include "compiled/ml_kem.hpp"
#include "compiled/nttru.hpp"
#include "freivalds/kernels.hpp"
#include "support/data.hpp"
#include "support/transcript.hpp"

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

/// A fused product with several passes and tables made at run time, which is too large for the
/// schoolbook.
void compare_large_ring() {
  using Ring = rf::Negacyclic<8192, rf::largest_ntt_prime(8192, 31)>;
  const auto f = Coins().poly<Ring::Poly>();
  Ring::Poly fast;
  Ring::Poly slow;
  rf::NTT<Ring, Portable>::multiply(slow, f, f);
  expect(ok(rf::CheckedNTT<rf::NTT<Ring>>::multiply(fast, f, f)) && fast == slow,
         "the large product", Ring::q);
}

void compare_schemes() {
  if constexpr (rf::detail::has_vectors) {
    expect(test::back_ends_agree<compiled::CheckedMlKem<512>>(), "ML-KEM", 512);
    expect(test::back_ends_agree<compiled::CheckedMlKem<1024>>(), "ML-KEM", 1024);
    expect(test::back_ends_agree<compiled::CheckedNttru<rf::suite::Sha2Aes>>(), "NTTRU", 768);
    expect(test::back_ends_agree<compiled::CheckedMlDsa<44>>(), "ML-DSA", 44);
    expect(test::back_ends_agree<compiled::CheckedMlDsa<65>>(), "ML-DSA", 65);
  } else {  // There is one back end, and known answers test the schemes on it.
    compare_ring<rf::MlKemRing>();
    compare_ring<rf::NttruRing>();
  }
}

}  // namespace

int main(int argc, char** /*argv*/) {
  expect(argc == 1 || rf::backend::Avx512::available(), "the back end", 512);
  compare_ring<rf::Negacyclic<128, 193>>();
  compare_ring<rf::Cyclic<512, 40961>>();
  compare_ring<rf::Negacyclic<64, rf::largest_ntt_prime(64, 30)>>();
  compare_ring<rf::Negacyclic<64, rf::largest_ntt_prime(64, 32)>>();
  if (!rf::backend::Avx2::available() || fma_is_exact()) {
    compare_ring<rf::Negacyclic<256, rf::largest_ntt_prime(256, 50)>>();
  } else {
    std::puts("This CPU's FMA is wrong, so the ring of 50 bits, which needs it, was left out.");
  }
  compare_ring<rf::Negacyclic<256, rf::largest_ntt_prime(256, 62)>>();
  compare_large_ring();
  compare_schemes();
  expect(test::freivalds_kernel_errors<rf::backend::Auto>() == 0, "Freivalds", 0);
  std::printf("%s: %d differences\n", rf::backend::Auto::name(), failures);
  return failures == 0 ? 0 : 1;
}
