// Polynomials on the heap: no block is freed unwiped, and moving one allocates nothing.
#include <cstdio>
#include <vector>

#include <ringfence/ringfence.hpp>

#include "support/freed.hpp"
#include "support/memory.hpp"

namespace rf = ringfence;
using rf::Status;

namespace {

int failures = 0;

void require(bool condition, const char* text) {
  if (!condition) std::printf("failed: %s\n", text);
  failures += condition ? 0 : 1;
}
#define EXPECT(...) require((__VA_ARGS__), #__VA_ARGS__)
#define WIPES(...)                 \
  EXPECT(test::unwiped_blocks([] { \
           auto s = secret<P>();   \
           __VA_ARGS__;            \
         }) == 0)

template <class P>
rf::Secret<P> secret() {
  rf::Secret<P> s;
  EXPECT(rf::sample::ternary(*s, rf::SeededRandom("secret")) == Status::ok);
  return s;
}

template <class P>
void polynomials() {
  WIPES(*s *= *s);
  WIPES(*s = P{});
  WIPES(*s = *s * *s + *s);
  WIPES(s = secret<P>());
  WIPES((void)invert(*s, *s));
  WIPES((void)automorphism(*s, *s, 5));

  static P f{1, 2};
  const auto* before = f.data();
  f *= f;
  EXPECT(f.data() == before && f == P{1, 4, 4});
}

template <class Ring, class P = typename Ring::Poly>
void transforms() {
  using Checked = rf::CheckedNTT<rf::NTT<Ring>>;
  WIPES((void)Checked::multiply(*s, *s, *s));
  WIPES(typename Checked::CarriedSpectrum t; (void)Checked::forward(t, *s);
        (void)Checked::pointwise(t, t, t); (void)Checked::inverse(*s, t));
}

template <class T>
void moves() {
  static rf::Secret<T> a, b;
  const auto move_about = [] {
    b = std::move(a);
    const rf::Secret<T> c = std::move(b);
    a.wipe();  // NOLINT(bugprone-use-after-move): it has no block now
    return Status::ok;
  };
  EXPECT(test::fits("moves", 32, move_about));
}

template <class Pke>
Status round_trip() {
  static typename Pke::PublicKey pk;
  static typename Pke::SecretKey sk;
  static typename Pke::Ciphertext c;
  static typename Pke::Message sent{1, 0, 1}, received;
  rf::SeededRandom random("keys and coins");
  Status status = Pke::generate(pk, sk, random);
  if (status == Status::ok) status = Pke::encrypt(c, sent, pk, random);
  if (status == Status::ok) status = Pke::decrypt(received, c, sk);
  EXPECT(status == Status::ok && received == sent);
  return status;
}

void schemes() {
  // Its checksums are on the heap. On a painted stack, a value that was not constructed would show.
  using Unsplit = rf::Mlwr<1, 4, rf::CheckedNTT<rf::NTT<rf::Negacyclic<1024, 8380417, 0>>>>;
  EXPECT(test::measure(round_trip<Unsplit>).allocations > 0);
  EXPECT(test::unwiped_blocks([] { (void)round_trip<Unsplit>(); }) == 0);
  EXPECT(test::unwiped_blocks([] { (void)round_trip<rf::Lwe640>(); }) == 0);
  EXPECT(test::fits("MlwrP4", 112, round_trip<rf::MlwrP4>));
  EXPECT(test::fits("Mlwe768", 112, round_trip<rf::Mlwe768>));
}

}  // namespace

int main() {
  using Large = rf::Negacyclic<16384, rf::largest_ntt_prime(16384, 49)>;  // 128 KB
  using P = Large::Poly;
  polynomials<P>();
  polynomials<rf::Poly<4096, 8192>>();  // on the stack, but its helper primes' work is not
  transforms<Large>();
  schemes();
  moves<P>();
  moves<rf::Spectrum<Large>>();
  moves<rf::PolyVector<P, 2>>();
  moves<rf::PolyVector<rf::Poly<256, 3329>, 256>>();
  moves<rf::Carried<P, Large>>();

  P source{1};
  P target{2};
  target = std::move(source);
  EXPECT(target == P{1} && source == P{});  // NOLINT(bugprone-use-after-move): it reads as zero

  using Bytes = rf::Secret<std::vector<char>>;
  WIPES(Bytes a; a->assign(100, 1); a = Bytes());
  EXPECT(test::unwiped_blocks([] { rf::detail::touch(std::vector<char>(100, 1).data()); }) == 1);
  return failures;
}
