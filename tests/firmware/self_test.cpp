// What can go wrong only on the Cortex-M4, tested with no file.
#include <ringfence/ringfence.hpp>

#include "../support/nttru_parts.hpp"
#include "random.hpp"

namespace rf = ringfence;
using rf::Status;
using rf::backend::CortexM4;
using rf::backend::Portable;

namespace {

int failures = 0;

void expect(bool condition, const char* what) {
  if (condition) return;
  board_print("FAILED: ");
  board_report(what);
  ++failures;
}

rf::Shake128 stream;

/// A value at the least alignment that its type allows.
template <class T>
struct Misaligned {
  alignas(16) std::uint8_t offset;
  T value;
};

bool within_bound(const auto& s) {
  const auto bound = static_cast<std::int64_t>(s.bound);
  return std::all_of(s.words(), s.words() + s.size(),
                     [&](std::int64_t word) { return -bound <= word && word <= bound; });
}

template <class Ring>
void test_ring(const char* name) {
  using Ntt = rf::NTT<Ring>;
  using Slow = rf::NTT<Ring, Portable>;
  using Checked = rf::CheckedNTT<Ntt>;
  using Word = typename Ntt::Spectrum::Word;
  static Misaligned<typename Ring::Poly> f, g, h;
  static Misaligned<rf::Spectrum<Ring>> s, t, u, work;
  for (std::size_t round = 0; round < 12; ++round) {
    for (std::size_t i = 0; i < Ring::n; ++i) {
      std::array<std::uint8_t, 8> bytes{};
      stream.squeeze(bytes);
      f.value[i] = round == 0 ? Ring::q - 1 : std::bit_cast<std::uint64_t>(bytes);
      g.value[i] = round == 1 ? Ring::q / 2 : f.value[i / 2].value() + i;
      // The widest words that a spectrum may hold, with signs that follow each layer in turn.
      const auto bound = static_cast<Word>(s.value.bound);
      s.value.words()[i] = ((i / (Ring::n % 3 == 0 ? 3 : 1) + 512) >> round) % 2 == 0
                               ? bound
                               : static_cast<Word>(-bound);
    }
    expect(Checked::multiply(h.value, f.value, g.value) == Status::ok, name);
    if (Ring::n <= 256 || round == 2) expect(h.value == schoolbook(f.value, g.value), name);
    Slow::pointwise(u.value, s.value, s.value);
    expect(Checked::pointwise(t.value, s.value, s.value) == Status::ok && t.value == u.value, name);
    Slow::inverse(g.value, u.value);
    expect(Checked::dot(h.value, std::array{&s.value}, std::array{&s.value}) == Status::ok &&
               h.value == g.value,
           name);
    Slow::forward(u.value, f.value);
    expect(Checked::forward(t.value, f.value) == Status::ok && t.value == u.value, name);
    Slow::inverse(g.value, s.value);
    expect(Checked::inverse(h.value, s.value) == Status::ok && h.value == g.value, name);
    const std::array terms{&s.value, &s.value, &t.value, &s.value};
    Slow::dot(u.value, terms, terms);
    expect(Checked::dot(h.value, terms, terms) == Status::ok, name);
    Slow::inverse(g.value, u.value + u.value);
    expect(h.value + h.value == g.value, name);
    Slow::pointwise(u.value, s.value, s.value);
    t.value = s.value;
    const Status added =
        rf::detail::EngineCalls<Ntt>::add_product(t.value, work.value, s.value, s.value);
    expect(added == Status::ok && t.value == u.value + s.value && within_bound(t.value), name);
    Ntt::forward(t.value, f.value);
    expect(within_bound(t.value), name);
    s.value.store(g.value);
    s.value.template store<Portable>(h.value);
    expect(g.value == h.value, name);
    h.value = f.value - g.value;
    for (std::size_t i = 0; i < Ring::n; ++i) expect(h.value[i] == f.value[i] - g.value[i], name);
  }
}

void test_wide_products() {
  using rf::detail::afresh;
  using rf::detail::multiply_wide;
  const std::uint64_t word = afresh(std::uint64_t{1} << 32);
  const std::uint64_t most = afresh(~std::uint64_t{0});
  expect(multiply_wide(word, word).high == 1 && multiply_wide(most, most).high == most - 1,
         "the wide product");
}

void test_keccak() {
  rf::KeccakStates<4> fast;
  for (std::size_t i = 0; i < fast.size(); ++i) fast[i] = i * 0x9E37'79B9'7F4A'7C15;
  auto slow = fast;
  rf::Keccak<>::permute(fast);
  rf::Keccak<Portable>::permute(slow);
  expect(fast == slow, "Keccak");
}

/// Every place at which a run of bytes can start and end, in two blocks.
void test_sponge() {
  std::array<std::uint8_t, 300> message{};
  stream.squeeze(message);
  for (std::size_t cut = 0; cut <= message.size(); ++cut) {
    const auto digest = [&]<class Backend>(Backend /*backend*/) {
      rf::detail::Sponge<rf::detail::shake128_kind, rf::Keccak<Backend>> sponge;
      std::array<std::uint8_t, 300> out{};
      sponge.absorb(std::span(message).first(cut)).absorb(std::span(message).subspan(cut));
      sponge.squeeze(std::span(out).first(cut));
      sponge.squeeze(std::span(out).subspan(cut));
      return out;
    };
    expect(digest(CortexM4{}) == digest(Portable{}), "the sponge");
  }
}

/// Fields of any value and at any alignment, and, if it `Encodes`, every residue.
template <std::uint64_t q, class Coding, bool Encodes = true>
void test_coding() {
  using Run = rf::detail::ResidueRun<64, q>;
  using Fast = rf::detail::Packing<Run, CortexM4, Coding>;
  using Slow = rf::detail::Packing<Run, Portable, Coding>;
  static Misaligned<typename Run::Poly> f, g;
  std::array<std::uint8_t, Fast::size + 3> room{};
  std::array<std::uint8_t, Fast::size> expected{};
  for (std::size_t round = 0; round < 512; ++round) {
    const auto bytes = std::span(room).subspan(round % 4).template first<Fast::size>();
    stream.squeeze(bytes);
    if (round < 2) std::ranges::fill(bytes, round == 0 ? 0 : 0xFF);
    Fast::decode_residues(f.value.data(), bytes);
    Slow::decode_residues(g.value.data(), bytes);
    expect(f.value == g.value, "decoding");
    if constexpr (Encodes) {
      for (std::size_t i = 0; i < Run::n; ++i) f.value[i] = round * Run::n + i;
      Fast::encode_residues(bytes, f.value.data());
      Slow::encode_residues(expected, f.value.data());
      expect(std::ranges::equal(bytes, expected), "encoding");
    }
  }
}

void test_codings() {
  using namespace rf::detail;
  test_coding<3329, Verbatim<12>>();
  test_coding<3329, Compressed<4>>();
  test_coding<3329, Compressed<10>>();
  test_coding<3329, Binomial<2>, false>();
  test_coding<15361, Verbatim<14>>();
  test_coding<15361, Compressed<6>>();
  test_coding<15361, Compressed<12>>();
  test_coding<8380417, Verbatim<10>, false>();
  test_coding<8380417, Scaled<10, -8192>, false>();
  test_coding<8380417, Offset<(1 << 17) - 1, 1 << 17>, false>();
  test_coding<8380417, Offset<(1 << 19) - 1, 1 << 19>, false>();
}

/// From every number of residues that are already filled. Nothing may be written past the last.
template <std::uint64_t q, int Bits>
void test_rejection() {
  using Run = rf::detail::ResidueRun<128, q>;
  using Rule = rf::detail::Uniform<Bits>;
  for (std::size_t filled = 0; filled < Run::n; ++filled) {
    std::array<std::uint8_t, 168> block{};
    stream.squeeze(block);
    // The last candidate that is kept, or the first that is not.
    rf::detail::store_as(&block[6 * (filled % 4)], static_cast<std::uint32_t>(q - filled / 4 % 2));
    std::array<rf::Zq<q>, Run::n + 8> fast{};
    auto slow = fast;
    const auto count = rf::detail::sample_block<Run, CortexM4, Rule>(&fast, filled, block.data());
    expect(count == rf::detail::sample_block<Run, Portable, Rule>(&slow, filled, block.data()),
           "the count of rejection sampling");
    std::fill(slow.begin() + static_cast<std::ptrdiff_t>(count), slow.end(), 0);
    expect(fast == slow, "rejection sampling");
  }
}

/// Around each multiple of γ2, where the high part or the sign of the low one changes.
void test_hints() {
  constexpr int gamma2 = (rf::MlDsaRing::q - 1) / 32;
  static rf::MlDsaRing::Poly r;
  for (std::size_t round = 0; round < 16; ++round) {
    std::array<std::uint8_t, 32> hints{};
    std::array<std::uint8_t, 128> fast{};
    auto slow = fast;
    stream.squeeze(hints);
    for (std::size_t i = 0; i < r.size(); ++i)
      r[i] = rf::MlDsaRing::Poly::Coefficient(i % 33 * gamma2 + (i + round) % 5) - 2;
    rf::detail::Rounding<rf::MlDsaRing, CortexM4, gamma2>::use_hints(fast, r, hints);
    rf::detail::Rounding<rf::MlDsaRing, Portable, gamma2>::use_hints(slow, r, hints);
    expect(fast == slow, "hints");
  }
}

void test_nttru() {
  static test::NttruParts<rf::backend::CortexM4> parts;
  expect(parts.samples() && parts.reduces_mod_3(), "NTTRU's ternary values");
  expect(parts.packs_messages() && parts.packs_spectra() && parts.finds_flaws(),
         "NTTRU's encodings");
  expect(parts.inverts(), "the inverse of leaves");
}

/// QEMU's chip has no generator, so this must give up.
void test_missing_generator() {
  std::array<std::uint8_t, 2> out{1, 1};
  expect(!HardwareRandom().fill(out) && out[0] + out[1] == 0, "a missing generator");
}

}  // namespace

static_assert(rf::backend::CortexM4::available());
static_assert(sizeof(rf::MlDsa65::PublicKey) <= 8 * 1024);

int main() {
  test_wide_products();
  test_keccak();
  test_sponge();
  test_codings();
  test_hints();
  test_rejection<3329, 12>();
  test_rejection<8380417, 24>();
  test_ring<rf::MlKemRing>("ML-KEM's ring");
  test_ring<rf::MlDsaRing>("ML-DSA's ring");
  test_ring<rf::Cyclic<128, 15361, 6>>("a 14-bit ring");
  test_ring<rf::Negacyclic<512, 12289, 8>>("a last pass of three layers");
  test_ring<rf::Negacyclic<128, 16776961>>("a 24-bit ring");
  test_ring<rf::Negacyclic<64, 3329, 1>>("large leaves");
  test_ring<rf::Trinomial<48, 7681>>("a trinomial ring");
  test_ring<rf::NttruRing>("NTTRU's ring");
  test_nttru();
  test_missing_generator();
  test_ring<rf::Negacyclic<16, rf::largest_ntt_prime(16, 62)>>("a 62-bit ring");
  const rf::Poly<8, (1ULL << 62) - 1> f{-1, 1ULL << 60, 3};
  expect(f * f == schoolbook(f, f), "helper primes");
  return failures;
}
