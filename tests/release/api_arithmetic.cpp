#include <sstream>
#include <vector>

#include <ringfence/ringfence.hpp>

#include "expect.hpp"

namespace {

using rf::Status;
using Ring = rf::Negacyclic<16, 257, 3>;
using Poly = Ring::Poly;
using Ntt = rf::NTT<Ring>;

void core() {
  EXPECT(std::string_view(rf::to_string(Status::ok)) == "ok");
  EXPECT(rf::first_failure(Status::ok, Status::wrong_length) == Status::wrong_length);
  rf::require_ok(Status::ok, [] {});
  ringfence_require_ok(RINGFENCE_OK, [] {});
  using enum rf::Status;
  for (const Status status :
       {fault_detected,    random_failure,     wrong_length,   invalid_key,       key_not_set,
        invalid_signature, invalid_ciphertext, malformed_hint, context_too_long,  not_invertible,
        wrong_modulus,     degree_too_high,    out_of_range,   not_started,       malformed_der,
        malformed_pem,     no_key_found,       encrypted_key,  found_certificate, wrong_algorithm,
        found_public_key,  found_secret_key,   several_keys,   inconsistent_key,  seed_unknown,
        key_file_too_large}) {
    EXPECT(status != ok && std::string_view(to_string(status)) != to_string(Status{}));
  }

  using Block = std::array<std::uint8_t, 32>;
  static_assert(rf::RandomSource<rf::SystemRandom>);
  rf::Secret<Block> secret;
  rf::SystemRandom random;
  EXPECT_OK(rf::draw(rf::MutableBytes(*secret), random));
  rf::Secret<Block> moved = std::move(secret);
  EXPECT(*moved != Block{} && moved->size() == 32);
  Block copy = *moved;
  EXPECT(rf::wipe_unless_ok(wrong_length, copy) == wrong_length && copy == Block{});
  copy = *moved;
  rf::wipe_bytes(copy.data(), 16);
  rf::wipe(std::span(copy).last(16));
  moved.wipe();
  EXPECT(copy == Block{} && *moved == Block{});
  EXPECT(rf::Bytes(rf::ByteView("abc")).size() == 3);
}

void hashes() {
  EXPECT(rf::Sha3_224::hash("abc")[0] == 0xE6 && rf::Sha3_384::hash("abc")[0] == 0xEC);
  EXPECT(rf::Sha3_256().absorb("a").absorb("bc").digest() == rf::Sha3<256>::hash("abc"));
  const rf::Sha3_512::Digest sha3 = rf::Sha3_512::hash("abc");
  const rf::Sha512::Digest sha2 = rf::Sha512().absorb("abc").digest();
  EXPECT(sha3[0] == 0xB7 && sha2[0] == 0xDD && sha2 == rf::Sha2<512>::hash("abc"));
  std::array<std::uint8_t, 9> a{};
  std::array<std::uint8_t, 9> b{};
  rf::Shake128::hash(a, "");
  rf::Shake<128>().absorb("").squeeze(b);
  EXPECT(a == b && a[0] == 0x7F);
  rf::Shake256::hash(a, "seed");
  EXPECT(rf::SeededRandom("seed").fill(b) && a == b);
  EXPECT(rf::BasicSeededRandom<rf::Keccak<>>("seed", 1).fill(b) && a != b);
  rf::KeccakStates<1> one{};
  rf::KeccakStates<4> four{};
  rf::KeccakStates<8> eight{};
  rf::Keccak<rf::backend::Portable>::permute(one);
  rf::Keccak<>::permute(four);
  rf::Keccak<>::permute(eight);
  EXPECT(one[0] == 0xF125'8F79'40E1'DDE7 && four[3] == one[0] && eight[7] == one[0]);
}

void residues() {
  rf::Zq<3329> a{-5};
  static_assert(sizeof(rf::Zq<3329>::Word) == 2 && rf::Zq<3329>::q == 3329);
  EXPECT(a.value() == 3324 && a.centered() == -5 && rf::Zq<3329>::from_canonical(3324) == a);
  EXPECT(a + 1 - a * -a == 21 && a.pow(-1) == a.inverse() && a != 5);
  ((a += 7) -= 1) *= 3;
  EXPECT_OK(rf::invert(a, a));
  EXPECT(a * 3 == 1);
  static_assert(rf::is_prime(7681) && rf::smallest_ntt_prime(256) == 7681);
  static_assert(rf::smallest_ntt_prime(256, rf::Shape::cyclic, 300) == 769);
  static_assert(rf::largest_ntt_prime(256, 14, rf::Shape::negacyclic) == 15361);
  static_assert(rf::smallest_root_of_unity(256, 3329) == 17);
  static_assert(rf::has_order(rf::root_of_unity(256, 3329), 256, 3329));
}

void polynomials() {
  Poly f{1, 2};
  const std::vector<int> list{-1, 1};
  const Poly g(list);
  static_assert(Poly::n == 16 && Poly::q == 257 && Poly::shape == rf::Shape::negacyclic);
  EXPECT(g == Poly(list.begin(), list.end()) && g.size() == 16 && g.data() == &*g.begin());
  EXPECT(f * g == rf::schoolbook(f, g) && f * 2 - f == -(-f) && 2 * f == f + f);
  (((f += g) -= g) *= Poly{1}) *= Poly::Coefficient(1);
  f.add_term(16, 1);
  f[0] += 1;
  EXPECT(f == Poly{1, 2} && f.end() - f.begin() == 16);
  const rf::Poly<6, 8, rf::Shape::trinomial> t{0, 0, 0, 1};
  EXPECT(t * t == decltype(t){-1, 0, 0, 1});

  rf::PolyVector<Poly, 2> v{f, g};
  rf::PolyMatrix<Poly, 2, 2> a{v, v + v - v};
  EXPECT((a * v)[1] == dot(v, v) && rf::transpose(a)[0][1] == f && (a * a)[0] == (f + g) * v);
  Poly h;
  EXPECT_OK(rf::dot<Ntt>(h, v, v));
  EXPECT_OK(rf::multiply<Ntt>(v, a, v));
  EXPECT(v[0] == h && v.size() == 2);
  EXPECT_OK(rf::multiply<Ntt>(h, f, g));

  EXPECT_OK(rf::invert(h, f));
  EXPECT(h * f == Poly{1});
  EXPECT_OK(rf::automorphism(h, g, 3));
  EXPECT(h == Poly{-1, 0, 0, 1});
  EXPECT(rf::infinity_norm(f) == 2 && rf::one_norm(f) == 3 && rf::squared_norm(f) == 5);
  std::array<std::int64_t, 16> lifted{};
  rf::centered_lift(std::span(lifted), g);
  EXPECT(lifted[0] == -1 && rf::centered_lift<7>(g)[0] == 6 && rf::switch_modulus<514>(f)[1] == 4);
  std::ostringstream text;
  text << rf::Poly<2, 17>{1, -1};
  EXPECT(text.str() == "[1 16]");

  std::array<std::uint8_t, rf::packed_size<Poly>> whole{};
  std::array<std::uint8_t, rf::packed_size<Poly, 2>> rounded{};
  EXPECT_OK(rf::first_failure(rf::pack(whole, f), rf::pack<2>(rounded, Poly{128})));
  EXPECT_OK(rf::first_failure(rf::unpack(h, whole), rf::unpack<2>(f, rounded)));
  EXPECT(h == Poly{1, 2} && f == Poly{129});
}

void samplers() {
  rf::SeededRandom random("samplers");
  Poly f;
  const auto within = [&f](Status status, std::uint64_t bound) {
    return status == Status::ok && f != Poly() && infinity_norm(f) <= bound;
  };
  EXPECT(within(rf::sample::uniform(f, random), 128));
  EXPECT(within(rf::sample::bounded<2>(f, random), 2));
  EXPECT(within(rf::sample::bounded_without_rejection<2, 32>(f, random), 2));
  EXPECT(within(rf::sample::binomial<3>(f, random), 3));
  EXPECT(within(rf::sample::ternary(f, random), 1));
  EXPECT(within(rf::sample::gaussian<3, 2>(f, random), 14));
  EXPECT(within(rf::sample::fixed_weight<5>(f, random), 1) && one_norm(f) == 5);
  EXPECT(within(rf::sample::fixed_weight<2, 1>(f, random), 1) && one_norm(f) == 3);
}

/// An engine of a user's own, with every optional member.
struct Accelerator {
  using Params = Ring;
  using Backend = rf::backend::Portable;
  using Keccak = rf::Keccak<Backend>;
  using Spectrum = rf::Spectrum<Ring>;
  static void forward(Spectrum& out, const Poly& f) { Ntt::forward(out, f); }
  static void inverse(Poly& out, const Spectrum& s) { Ntt::inverse(out, s); }
  static Status pointwise(Spectrum& out, const Spectrum& a, const Spectrum& b) {
    Ntt::pointwise(out, a, b);
    return Status::ok;
  }
  template <std::size_t K>
  static void dot(auto& out, const rf::Terms<Ring, K>& a, const rf::Terms<Ring, K>& b) {
    Ntt::dot(out, a, b);
  }
};

template <class Backend>
void back_end(std::string_view name) {
  Poly h;
  rf::NTT<Ring, Backend>::multiply(h, Poly{0, 1}, Poly{0, 1});
  EXPECT(h == Poly{0, 0, 1} && Backend::name() == name);
  EXPECT(Backend::available() || rf::backend::Auto::name() != name);
}

void transforms() {
  static_assert(std::same_as<Ring, rf::RingParams<rf::Shape::negacyclic, 16, 257, 3, 0>>);
  static_assert(Ring::layers == 3 && Ring::leaves == 8 && Ring::leaf_degree == 2);
  static_assert(rf::MlKemRing::root == 17 && rf::MlDsaRing::root_order == 512);
  static_assert(std::same_as<rf::NttruRing, rf::Trinomial<768, 7681>> && rf::Cyclic<8, 17>::n == 8);
  static_assert(rf::Engine<Accelerator> && std::same_as<Ntt::Params::Poly, Ntt::Poly>);
  back_end<rf::backend::Portable>("Portable");
  back_end<rf::backend::CortexM4>("CortexM4");
  back_end<rf::backend::Avx2>("Avx2");
  back_end<rf::backend::Avx512>("Avx512");

  const Poly f{1, 2, 3};
  Poly h;
  Ntt::Spectrum s;
  Ntt::Spectrum t;
  Ntt::forward(s, f);
  s.store(h);
  t.load(h);
  t.set(0, s[0]);
  EXPECT(t == s && s + s - t * 2 == -Ntt::Spectrum() && s.size() == 16);
  EXPECT(std::abs(s.words()[0]) <= static_cast<int>(Ntt::Spectrum::bound));
  Ntt::pointwise(t, s, s);
  Ntt::inverse(h, t);
  EXPECT(h == f * f);
  Ntt::dot(h, std::array{s, s}, std::array{s, s});
  EXPECT(h == f * f * 2);

  using Checked = rf::CheckedNTT<Accelerator, 2>;
  static_assert(std::same_as<Checked::CarriedPoly, rf::Carried<Poly, Ring, 2>>);
  Checked::CarriedPoly carried = Checked::carry(f);
  carried = carried * 3 - (carried + carried);
  EXPECT_OK(Checked::verify(carried));
  Checked::CarriedSpectrum spectrum;
  EXPECT_OK(Checked::forward(spectrum, carried));
  EXPECT_OK(Checked::pointwise(t, spectrum, s));
  EXPECT_OK(Checked::inverse(h, t));
  EXPECT_OK(Checked::dot(carried, std::array{&s}, std::array{&s}));
  EXPECT(carried.value == h);
  EXPECT_OK(Checked::multiply(h, f, f));
  rf::Checksum<Ring, 2> sum;
  sum.compute(h);
  EXPECT(mismatch(sum, carried.checksum) == 0 && sum.size() == 4 && sum.points[0] != 0);
}

}  // namespace

void use_arithmetic() {
  core();
  hashes();
  residues();
  polynomials();
  samplers();
  transforms();
}
