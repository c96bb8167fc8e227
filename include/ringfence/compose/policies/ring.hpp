// The plain and the checked policy: all that a scheme over a ring may do.
#pragma once

#include "ringfence/compose/memory.hpp"
#include "ringfence/compose/policies/hashing.hpp"
#include "ringfence/compose/vocabulary/norms.hpp"
#include "ringfence/compose/vocabulary/products.hpp"

namespace ringfence::detail::compose {

/// See docs/compose.md.
template <class U>
class BasicRingOps : public HashingOps<U> {
 protected:
  using Unit = U;
  using Slot = typename Unit::Slot;
  using Coefficients = typename Unit::Coefficients;
  using HashingOps<Unit>::unit_;

 public:
  using Backend = typename Unit::Backend;
  /// What a prepared key stores a spectrum as.
  using Transformed = typename Unit::Transformed;

  // Sampling.

  /// A vector of noise. Its seed must last until it is first read.
  template <class Coding, size_t K, size_t NonceSize, class Seed>
  RINGFENCE_INLINE auto sample(Sampled<Coding, K, NonceSize, Seed> vector) {
    return Noise<Unit, Coding, K>(unit_, vector.source);
  }

  /// The same with other nonces for each attempt of a loop: see `NoiseInTurn::at`.
  template <class Coding, size_t K, size_t NonceSize, class Seed>
  RINGFENCE_INLINE auto sample_in_turn(Sampled<Coding, K, NonceSize, Seed> vector) {
    constexpr bool ahead = Unit::holds && Unit::Hashes::has_lanes;
    return NoiseInTurn<Unit, Coding, K, decltype(vector.source), ahead>(unit_, vector.source);
  }

  // Packing.

  /// A packed polynomial or spectrum, or a vector of either, as a value.
  template <class T>
  RINGFENCE_INLINE auto decode(const T& in) {
    using Result = std::conditional_t<requires { in.fields; }, Transformed, Coefficients>;
    return each<Result>(
        in, [&](Slot& out, const auto& x) { make(unit_, out.template reuse_as<Result>(), x); });
  }

  /// Reads hints, and fails unless their encoding is the one that is valid.
  template <size_t Omega, size_t K, class View>
  void read(Hints<K>& out, const PackedHints<Omega, K, View>& in) {
    this->require(unpack_hints<Omega, K>(out.rows(), in.bytes) == 0, Status::malformed_hint);
  }

  /// Encodes a value or a vector into packed bytes, rounding it if it is `Coded`.
  void write(auto&& out, const auto& in) {
    put(unit_, out, in);
    if constexpr (requires { unit_.hashes.note_written(out.bytes); }) {
      unit_.hashes.note_written(out.bytes);
    }
  }

  /// The same into a new secret string.
  RINGFENCE_INLINE auto encode(const auto& in) { return encoding(unit_, in); }

  // Arithmetic. Values also have += and -=.

  /// The transform of a polynomial or a vector.
  RINGFENCE_INLINE auto ntt(const auto& in) {
    return each<Transformed>(in, [&](Slot& out, const auto& x) {
      transform(unit_, out.template reuse_as<Transformed>(), *unit_.spare, x);
    });
  }

  /// A `product` or a `dot`, as a spectrum.
  RINGFENCE_INLINE auto multiply(const auto& in) {
    return Value<Unit, Transformed>(unit_,
                                    [&](Slot& out) { evaluate<Transformed>(unit_, out, in); });
  }

  /// The inverse transform of a spectrum, a `product`, a `dot` or a `matrix_product`.
  RINGFENCE_INLINE auto inverse_ntt(const auto& in) {
    return Value<Unit, Coefficients>(unit_,
                                     [&](Slot& out) { evaluate<Coefficients>(unit_, out, in); });
  }
  template <class A, class B>
  RINGFENCE_INLINE auto inverse_ntt(const MatrixProduct<A, B>& in) {
    return Vector<Unit, Coefficients, length_of<A>>(unit_, [&](Slot& out, size_t i) {
      evaluate<Coefficients>(unit_, out, dot(in.a[i], in.b));
    });
  }

  /// Whether a claim about an attempt of rejection sampling holds. The outcome becomes public.
  bool passes(const auto& claim) {
    return declassify(flaws_in(unit_, claim) == 0,
                      "whether an attempt is rejected is independent of the key");
  }

  // Memory.

  /// What is used for each row of a product: held if the memory policy allows, and else left lazy.
  template <class T>
  RINGFENCE_INLINE auto cache(const NttOf<T>& vector) {
    if constexpr (Unit::holds) {
      // The kernels' frames are left to the vector that it comes from or goes into.
      return Vector<Unit, Transformed, length_of<T>, false>(unit_, [&](Slot& out, size_t i) {
        transform(unit_, out.template reuse_as<Transformed>(), *unit_.spare, vector.x[i]);
      });
    } else {
      return vector;
    }
  }
  template <size_t Rows, size_t Columns, int Bits, bool Transposed>
  RINGFENCE_INLINE auto cache(const UniformMatrix<Rows, Columns, Bits, Transposed>& matrix) {
    if constexpr (Unit::holds) return Matrix<Unit, Rows, Columns>(unit_, matrix);
    if constexpr (!Unit::holds) return matrix;
  }

  /// The transform of a matrix, of which only one row is held at a time: see `RowsInTurn::row`.
  RINGFENCE_INLINE auto ntt_by_rows(const auto& matrix) { return rows_in_turn(unit_, matrix); }

  // Keys. An ordinary key describes each of its parts, and a prepared key stores it.

  /// A part of either kind of key, ready for use.
  RINGFENCE_INLINE static auto open(const auto& description) { return description; }
  template <size_t Rows, size_t Columns, int Bits, bool Transposed>
  RINGFENCE_INLINE auto open(const UniformMatrix<Rows, Columns, Bits, Transposed>& matrix) {
    return cache(matrix);
  }
  template <class Entry, size_t K>
  RINGFENCE_INLINE auto open(const std::array<Entry, K>& stored) {
    return Borrowed<Unit, std::array<Entry, K>>(unit_, stored);
  }
  template <class Function, size_t KeySize>
  RINGFENCE_INLINE auto open(const KeyHash<Function, KeySize>& hash) {
    return digest(unit_, When::by_first_use, hash.function, hash.key);
  }
  template <size_t Size>
  RINGFENCE_INLINE static FixedBytes<Size> open(const ByteArray<Size>& stored) {
    return stored;
  }

  /// Works out a part of an ordinary key, for a prepared one.
  template <size_t Rows, size_t Columns>
  void store(StoredMatrix<Transformed, Rows, Columns>& out, const auto& matrix) {
    unit_.hashes.run(job_for<Unit>(out, matrix));
    adopt_all(unit_, out);
  }
  template <size_t K, class T>
  void store(StoredVector<Transformed, K>& out, const InNttDomain<T>& vector) {
    for (size_t i = 0; i < K; ++i) make(unit_, out[i], vector[i]);
    release_all(unit_, out);
  }
  template <size_t K, class T>
  void store(StoredVector<Transformed, K>& out, const NttOf<T>& vector) {
    for (size_t i = 0; i < K; ++i) transform(unit_, out[i], *unit_.spare, vector.x[i]);
    release_all(unit_, out);
  }

 private:
  /// `step(slot, x)` for one polynomial, or for each entry of a vector.
  template <class Result, class T>
  RINGFENCE_INLINE auto each(const T& in, auto step) {
    if constexpr (length_of<T> == 0) {
      return Value<Unit, Result>(unit_, [&](Slot& out) { step(out, in); });
    } else {
      return Vector<Unit, Result, length_of<T>>(unit_,
                                                [&](Slot& out, size_t i) { step(out, in[i]); });
    }
  }
};

template <class E, class Memory, size_t Parts>
struct RingUnitFor {
  static_assert(std::same_as<Memory, memory::Fast> || std::same_as<Memory, memory::Low>,
                "Unknown memory policy: use memory::Fast or memory::Low.");
  using Type = RingUnit<E, std::same_as<Memory, memory::Fast>, Parts>;
};

/// It is plain if engine `E` is, and checked if that is a `CheckedNTT`.
template <class E, class Memory, size_t Parts = on_stack>
using RingOps = BasicRingOps<typename RingUnitFor<E, Memory, Parts>::Type>;

}  // namespace ringfence::detail::compose
