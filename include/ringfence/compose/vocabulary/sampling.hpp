// Polynomials from seeds: noise, uniform matrices, bounded secrets and challenges.
#pragma once

#include "ringfence/compose/vocabulary/hashes.hpp"
#include "ringfence/compose/vocabulary/packing.hpp"
#include "ringfence/sample/detail/expand.hpp"

namespace ringfence::detail::compose {

/// SHAKE256(seed ‖ nonce) for `K` nonces from `first` on, each of `NonceSize` bytes.
template <size_t K, size_t NonceSize, class Seed>
struct Streams {
  Seed seed;
  size_t first;
};

/// Starts `count` such streams, each of which fills `size` bytes of `out`.
template <size_t NonceSize, class Hashes>
RINGFENCE_NOINLINE size_t start_streams(Hashes& hashes, u8* out, size_t size, u8 count, Bytes seed,
                                        size_t first) {
  return start_job(hashes, {.kind = shake256_kind,
                            .input = {seed},
                            .out = out,
                            .size = size,
                            .stride = size,
                            .count = count,
                            .nonce_size = NonceSize,
                            .nonce = static_cast<u16>(first)});
}

template <size_t K, size_t NonceSize, class Seed>
RINGFENCE_INLINE size_t start(auto& unit, auto out, const Streams<K, NonceSize, Seed>& in) {
  constexpr size_t size = decltype(out)::extent / K;
  return start_streams<NonceSize>(unit.hashes, out.data(), size, K, in.seed, in.first);
}

template <size_t K, size_t NonceSize>
auto streams(const auto& seed, size_t first) {
  return Streams<K, NonceSize, decltype(view(seed))>{view(seed), first};
}

/// The `K` polynomials that those streams give, if each is read as fields of `Coding`.
template <class Coding, size_t K, size_t NonceSize, class Seed>
struct Sampled {
  Streams<K, NonceSize, Seed> source;
};

template <class Coding, size_t K, size_t NonceSize, class Seed>
auto sampled(Streams<K, NonceSize, Seed> source) {
  return Sampled<Coding, K, NonceSize, Seed>{source};
}

/// A `Sampled` vector as a value. It keeps the streams, and an entry is decoded where it is used.
template <class Unit, class Coding, size_t K>
class Noise {
  static constexpr size_t size = PackingOf<Unit, Coding>::size;

 public:
  static constexpr size_t length = K;

  RINGFENCE_INLINE Noise(Unit& unit, const auto& source)
      : bytes_(unit.hashes, When::by_first_use,
               [&](auto out) { return start(unit, out, source); }) {}

  auto operator[](size_t i) const { return packed_vector<Coding, K>(bytes_)[i]; }

 private:
  DigestOf<Unit, K * size> bytes_;
};

/// One such vector after another, for the attempts of a loop. With `Ahead`, the next is queued
/// while this one is in use.
template <class Unit, class Coding, size_t K, class Source, bool Ahead>
class NoiseInTurn {
  static constexpr size_t size = PackingOf<Unit, Coding>::size;

 public:
  NoiseInTurn(Unit& unit, const Source& source)
      : unit_(unit), source_(source), job_(unit.hashes, 0) {}

  /// The vector whose nonces start at `first`. It lasts until the next call.
  auto at(size_t first) {
    if (!Ahead || !started_ || source_.first != first) queue(first);
    job_.wait();
    const FixedBytes<K * size> bytes = (*buffers_)[turn_];
    if constexpr (Ahead) {
      turn_ ^= 1;
      queue(first + K);
    }
    return packed_vector<Coding, K>(bytes);
  }

 private:
  void queue(size_t first) {
    source_.first = first;
    started_ = true;
    job_.replace(0);
    job_.replace(start(unit_, view((*buffers_)[turn_]), source_));
  }

  SecretScratch<std::array<ByteArray<K * size>, Ahead ? 2 : 1>, Unit::parts> buffers_;
  Unit& unit_;
  Source source_;
  [[no_unique_address]] Pending<typename Unit::Hashes> job_;
  u8 turn_ = 0;
  bool started_ = false;
};

/// The bits that a uniform residue is drawn from, unless a standard says otherwise.
template <u64 q>
inline constexpr int candidate_bits = q <= (1U << 16) ? 16 : 24;

/// A uniform spectrum, by rejection from `Bits`-bit fields of SHAKE128(seed ‖ two bytes of nonce).
template <int Bits>
struct UniformEntry {
  FixedBytes<32> seed;
  u16 nonce;
};

/// A matrix of those. Entry (i, j) comes from seed ‖ j ‖ i, as FIPS 203 and FIPS 204 have it.
template <size_t Rows, size_t Columns, int Bits, bool Transposed = false>
struct UniformMatrix {
  static constexpr size_t length = Rows;

  struct Row {
    static constexpr size_t length = Columns;
    UniformEntry<Bits> operator[](size_t j) const {
      return {seed, static_cast<u16>(Transposed ? 256 * j + i : 256 * i + j)};
    }
    FixedBytes<32> seed;
    size_t i;
  };
  Row operator[](size_t i) const { return {seed, i}; }

  FixedBytes<32> seed;
};

template <size_t Rows, size_t Columns, int Bits>
auto transposed(UniformMatrix<Rows, Columns, Bits> matrix) {
  return UniformMatrix<Columns, Rows, Bits, true>{matrix.seed};
}

template <class Unit, size_t Rows, size_t Columns, int Bits, bool Transposed>
HashJob job_for(StoredMatrix<typename Unit::Transformed, Rows, Columns>& out,
                const UniformMatrix<Rows, Columns, Bits, Transposed>& matrix) {
  return matrix_job<typename Unit::Ring, typename Unit::Backend, Bits>(out, matrix.seed,
                                                                       Transposed);
}

/// A `UniformMatrix` in memory. It is public, and so is checked but not wiped. With several lanes,
/// a row can be used while the later ones are still sampled.
template <class Unit, size_t Rows, size_t Columns>
class Matrix {
 public:
  static constexpr size_t length = Rows;

  RINGFENCE_INLINE Matrix(Unit& unit, const auto& matrix)
      : unit_(unit), job_(unit.hashes, start_job(unit.hashes, job_for<Unit>(*entries_, matrix))) {}
  ~Matrix() {
    if constexpr (by_rows) {
      for (size_t i = 0; i < adopted_; ++i) release_all(unit_, (*entries_)[i]);
    } else if (adopted_) {
      release_all(unit_, *entries_);
    }
    wipe_dead_stack();  // which, below so large a value, lies too deep for its unit to reach
  }

  const auto& operator[](size_t i) const {
    if constexpr (by_rows) {
      if (adopted_ <= i) job_.wait_for((i + 1) * Columns);
      while (adopted_ <= i) adopt_all(unit_, (*entries_)[adopted_++]);
    } else if (!adopted_) {
      job_.wait();
      adopt_all(unit_, *entries_);
      adopted_ = true;
    }
    return (*entries_)[i];
  }

 private:
  static constexpr bool by_rows = Unit::Hashes::has_lanes;

  mutable Scratch<StoredMatrix<typename Unit::Transformed, Rows, Columns>, Unit::parts> entries_;
  Unit& unit_;
  [[no_unique_address]] Pending<typename Unit::Hashes> job_;
  mutable std::conditional_t<by_rows, size_t, bool> adopted_{};  ///< how many rows, or whether all
};

/// `K` polynomials that are uniform on [-η, η], by rejection from SHAKE256(seed ‖ two bytes of i).
template <i32 Eta, size_t K>
struct BoundedVector {
  Bytes seed;
};

template <i32 Eta, class Unit, class Tracked, size_t Count>
RINGFENCE_NOINLINE void sample_bounded(Unit& unit, std::span<Tracked, Count> out, Bytes seed,
                                       size_t first) {
  HashJob job = rejection_job<typename Unit::Ring, typename Unit::Backend, Bounded<Eta>>(out, seed);
  job.nonce = static_cast<u16>(first);
  unit.hashes.run(job);
}

/// Samples them straight into their encoding: side by side if memory and lanes allow.
template <class Unit, class Fields, i32 Eta, size_t K>
void put(Unit& unit, const Fields& out, const BoundedVector<Eta, K>& in) {
  static_assert(length_of<Fields> == K);
  if constexpr (Unit::holds && Unit::Hashes::has_lanes) {
    SecretScratch<std::array<Untracked<typename Unit::Poly>, K>, Unit::parts> s;
    sample_bounded<Eta>(unit, std::span(*s), in.seed, 0);
    for (size_t i = 0; i < K; ++i) put(unit, out[i], (*s)[i]);
  } else {
    auto& s = unit.spare->template reuse_as<typename Unit::Coefficients>();
    for (size_t i = 0; i < K; ++i) {
      sample_bounded<Eta>(unit, std::span<typename Unit::Coefficients, 1>(&s, 1), in.seed, i);
      put(unit, out[i], s);
    }
  }
}

/// The polynomial with `Tau` coefficients of ±1 that a seed gives.
template <size_t Tau, size_t Size>
struct InBall {
  FixedBytes<Size> seed;
};

template <class Unit, size_t Tau, size_t Size>
void unpack_to(Unit& unit, typename Unit::Poly& out, const InBall<Tau, Size>& in) {
  Secret<Ball<typename Unit::Poly, Tau>> ball;
  ball->value = &out;
  unit.hashes.run(ball->job(in.seed));
}

/// It is out of line, so that its copy of the job is off the stack while the hash runs.
template <class Unit, int Bits>
RINGFENCE_NOINLINE size_t queue_entry(Unit& unit, typename Unit::Transformed& out,
                                      const UniformEntry<Bits>& in) {
  HashJob job = rejection_job<typename Unit::Ring, typename Unit::Backend, Uniform<Bits>>(
      std::span(&out, 1), in.seed);
  job.nonce = in.nonce;
  return unit.hashes.add(job);
}

template <class Unit, int Bits>
void unpack_to(Unit& unit, typename Unit::Transformed& out, const UniformEntry<Bits>& in) {
  unit.hashes.finish(queue_entry(unit, out, in));
}

}  // namespace ringfence::detail::compose
