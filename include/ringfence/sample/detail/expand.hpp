// Polynomials from seeds, as jobs for a `HashQueue`.
#pragma once

#include "ringfence/encode/detail/pack.hpp"
#include "ringfence/sample/detail/rules.hpp"
#include "ringfence/sample/kernels/sample_m4.hpp"
#include "ringfence/symmetric/detail/hash_queue.hpp"

#define RINGFENCE_AVX2_KERNELS "ringfence/sample/kernels/sample_avx2.inl"
#define RINGFENCE_NEON_KERNELS "ringfence/sample/kernels/sample_neon.inl"
#define RINGFENCE_AVX512_KERNELS "ringfence/sample/kernels/sample_avx512.inl"
#define RINGFENCE_KERNELS "ringfence/sample/kernels/sample.inl"
#include "ringfence/arch/instantiate.inl"

namespace ringfence::detail {

/// The `BlockConsumer` of a rejection sampler.
template <class Ring, class Backend, class Rule>
size_t sample_block(void* out, size_t filled, const u8* block) {
  return dispatch<Backend>(
      [&](auto isa) { return accept_candidates<Rule, Ring::q, Ring::n>(isa, out, filled, block); });
}

/// Fills each `out[i].value` by rejection, from seed ‖ nonce with two bytes of nonce i.
template <class Ring, class Backend, class Rule, class Tracked, size_t Count>
HashJob rejection_job(std::span<Tracked, Count> out, Bytes seed) {
  static_assert(sizeof(out[0].value) == Ring::n * sizeof(Zq<Ring::q>));
  return {.kind = Rule::kind,
          .input = {seed},
          .out = &out[0].value,
          .size = Ring::n,
          .stride = sizeof(Tracked),
          .consumer = sample_block<Ring, Backend, Rule>,
          .count = static_cast<u8>(out.size()),
          .nonce_size = 2};
}

/// A uniform matrix of spectra, as both standards expand it: entry (i, j) comes from seed ‖ j ‖ i.
template <class Ring, class Backend, int Bits, class Tracked, size_t Columns, size_t Rows>
HashJob matrix_job(std::array<std::array<Tracked, Columns>, Rows>& out, Bytes seed,
                   bool transposed = false) {
  HashJob job = rejection_job<Ring, Backend, Uniform<Bits>>(std::span(out[0]), seed);
  job.out = &out;
  job.count = Rows * Columns;
  job.columns = Columns;
  job.column_step = transposed ? 256 : 1;
  job.row_step = transposed ? 1 : 256;
  return job;
}

/// A polynomial with `Tau` coefficients of ±1: SampleInBall (FIPS 204, Algorithm 29).
///
/// Its addresses depend on the seed. ML-DSA's is the commitment hash, which a signature publishes;
/// that of a rejected attempt is the hash of a secret used once, and reveals nothing of the key.
template <class Poly, size_t Tau>
struct Ball {
  Poly* value = nullptr;
  u64 signs = 0;
  size_t placed = 0;

  static size_t consume(void* out, size_t filled, const u8* block) {
    Ball& ball = *static_cast<Ball*>(out);
    Poly& c = *ball.value;
    size_t next = 0;
    if (filled == 0) {
      ringfence::wipe(c);
      ball.signs = load64<std::endian::little>(block);
      ball.placed = 0;
      next = 8;
    }
    size_t placed = ball.placed;
    u64 signs = ball.signs;
    for (; next < rate_of(shake256_kind) && placed < Tau; ++next) {
      const size_t i = Poly::n - Tau + placed;
      const size_t j = declassify(block[next], "the challenge is the hash of a commitment");
      if (j > i) continue;
      c[i] = c[j];
      c[j] = Zq<Poly::q>::from_canonical(1 + multiplicand(signs & 1) * (Poly::q - 2));
      signs >>= 1;
      ++placed;
    }
    ball.signs = signs;
    ball.placed = placed;
    return placed + 1;  // the signs count as the first unit
  }

  HashJob job(Bytes seed) {
    return {
        .kind = shake256_kind, .input = {seed}, .out = this, .size = Tau + 1, .consumer = consume};
  }
};

}  // namespace ringfence::detail
