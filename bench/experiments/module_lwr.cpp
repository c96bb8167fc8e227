// The Module-LWR paper's Table 7, and its product by the three methods that it discusses.
#include "experiments.hpp"

namespace experiments {
namespace {

using Poly = rf::MlDsaRing::Poly;

struct Times {
  double generate, encrypt, decrypt;
};

Times print_row(const char* name, Times times) {
  std::printf("| %s | %.2f | %.2f | %.2f |\n", name, 1e6 * times.generate, 1e6 * times.encrypt,
              1e6 * times.decrypt);
  return times;
}

template <class Pke>
Times time_encryption() {
  typename Pke::PublicKey pk;
  typename Pke::SecretKey sk;
  typename Pke::Ciphertext ciphertext;
  const typename Pke::Message message{1, 2, 3};
  typename Pke::Message decrypted;
  Counter random;
  const Times times{fastest([&] { require(Pke::generate(pk, sk, random)); }),
                    fastest([&] { require(Pke::encrypt(ciphertext, message, pk, random)); }),
                    fastest([&] { require(Pke::decrypt(decrypted, ciphertext, sk)); })};
  require(decrypted == message, "the message did not decrypt");
  return times;
}

template <class Kem>
Times time_encapsulation() {
  typename Kem::PublicKey pk;
  typename Kem::SecretKey sk;
  typename Kem::Ciphertext ciphertext;
  rf::SharedSecret sent;
  rf::SharedSecret received;
  Counter random;
  const Times times{fastest([&] { require(Kem::generate(pk, sk, random)); }),
                    fastest([&] { require(Kem::encapsulate(ciphertext, sent, pk, random)); }),
                    fastest([&] { require(Kem::decapsulate(received, ciphertext, sk)); })};
  require(sent == received, "the shared secrets differ");
  return times;
}

/// The 2N coefficients of f·g over the integers, by Karatsuba's method down to `Base` coefficients.
/// With `Base` = N it is schoolbook. Centred residues mod q leave 64 bits enough for every level.
template <std::size_t N, std::size_t Base>
void integer_product(std::int64_t* out, const std::int64_t* f, const std::int64_t* g) {
  if constexpr (N <= Base) {
    std::fill_n(out, 2 * N, 0);
    for (std::size_t i = 0; i < N; ++i) {
      for (std::size_t j = 0; j < N; ++j) out[i + j] += f[i] * g[j];
    }
  } else {
    constexpr std::size_t half = N / 2;
    std::int64_t sums[N];
    std::int64_t middle[N];
    for (std::size_t i = 0; i < half; ++i) {
      sums[i] = f[i] + f[half + i];
      sums[half + i] = g[i] + g[half + i];
    }
    integer_product<half, Base>(out, f, g);
    integer_product<half, Base>(out + N, f + half, g + half);
    integer_product<half, Base>(middle, sums, sums + half);
    for (std::size_t i = 0; i < N; ++i) middle[i] -= out[i] + out[N + i];
    for (std::size_t i = 0; i < N; ++i) out[half + i] += middle[i];
  }
}

template <std::size_t Base>
void multiply(Poly& h, const Poly& f, const Poly& g) {
  constexpr std::size_t n = Poly::n;
  std::int64_t left[n];
  std::int64_t right[n];
  std::int64_t whole[2 * n];
  rf::centered_lift(left, f);
  rf::centered_lift(right, g);
  integer_product<n, Base>(whole, left, right);
  for (std::size_t i = 0; i < n; ++i) h[i] = whole[i] - whole[n + i];
}

}  // namespace

void module_lwr() {
  std::puts(
      "\nModule-LWR: microseconds\n\n| Set | Key generation | Encryption | Decryption |\n"
      "|---|--:|--:|--:|");
  print_row("`MlwrP1`", time_encryption<rf::MlwrP1>());
  print_row("`MlwrP2`", time_encryption<rf::MlwrP2>());
  const Times ours = print_row("`MlwrP3`", time_encryption<rf::MlwrP3>());
  print_row("`MlwrP4`", time_encryption<rf::MlwrP4>());
  const Times standard = print_row("`MlKem1024`", time_encapsulation<rf::MlKem1024>());
  std::printf("\nMlwrP3 takes %.2f of ML-KEM-1024's time to generate keys, and %.2f to encrypt.\n",
              ours.generate / standard.generate, ours.encrypt / standard.encrypt);

  rf::PolyVector<Poly, 2> operands;
  require(rf::sample::uniform(operands, rf::SeededRandom("operands")));
  const Poly expected = rf::schoolbook(operands[0], operands[1]);
  const auto time_product = [&](const char* name,
                                void (*product)(Poly&, const Poly&, const Poly&)) {
    Poly h;
    std::printf("| %s | %.2f |\n", name, 1e6 * fastest([&] {
                                           product(h, operands[0], operands[1]);
                                           rf::detail::touch(&h);
                                         }));
    require(h == expected, "two products differ");
  };
  std::puts("\n| One product | Microseconds |\n|---|--:|");
  time_product("Schoolbook", multiply<Poly::n>);
  time_product("Karatsuba", multiply<16>);
  time_product("NTT, portable", rf::NTT<rf::MlDsaRing, rf::backend::Portable>::multiply);
  time_product("NTT", rf::NTT<rf::MlDsaRing>::multiply);
}

}  // namespace experiments
