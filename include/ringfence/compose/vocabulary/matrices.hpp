// Matrices over Z_q, for a scheme with no ring. All are stored by rows.
#pragma once

#include "ringfence/compose/vocabulary/products.hpp"
#include "ringfence/ring/detail/matrix.hpp"

namespace ringfence::detail::compose {

/// For a scheme mod `Q` whose small entries are on [-β, β].
template <u64 Q, i32 Beta, class BackendTag, size_t Parts>
struct MatrixUnit : HashUnit<Keccak<BackendTag>, Parts> {
  static constexpr u64 q = Q;
  static constexpr i32 beta = Beta;
  using Backend = BackendTag;

  template <class Coding, size_t Count>
  using Pack = Packing<ResidueRun<Count, Q>, Backend, Coding>;
  /// Memory that is wiped at the end of its scope.
  template <class T, size_t Count>
  using Array = SecretScratch<std::array<T, Count>, Parts>;

  ~MatrixUnit() {
    if constexpr (!MatrixUnit::Hashes::has_lanes) wipe_dead_stack();  // else the queue does that
  }
};

/// The base of every matrix, whether it is described or held.
template <size_t Rows, size_t Columns>
struct Dimensions {
  static constexpr size_t rows = Rows;
  static constexpr size_t columns = Columns;
  static constexpr size_t entries = Rows * Columns;
};

/// Bytes that encode a matrix, or that are to be written with one.
template <class Coding, size_t Rows, size_t Columns, class View>
struct PackedMatrix : Dimensions<Rows, Columns> {
  View bytes;
};

template <class Coding, size_t Rows, size_t Columns>
auto packed_matrix(auto&& string) {
  return PackedMatrix<Coding, Rows, Columns, decltype(view(string))>{{}, view(string)};
}

/// The matrix whose entries are fields of `Coding`, an equal number from each of `K` streams.
template <class Coding, size_t Rows, size_t Columns, size_t K>
struct SampledMatrix : Dimensions<Rows, Columns> {
  Streams<K, 2, FixedBytes<32>> source;
};

template <class Coding, size_t Rows, size_t Columns, size_t K>
auto sampled_matrix(Streams<K, 2, FixedBytes<32>> source) {
  return SampledMatrix<Coding, Rows, Columns, K>{{}, source};
}

/// A uniform square matrix, whose row i comes by rejection from SHAKE128(seed ‖ two bytes of i). It
/// is never held whole: a product samples it in bands of rows.
template <size_t M>
struct UniformRows : Dimensions<M, M> {
  static constexpr size_t band = 8;
  static_assert(M % band == 0);

  FixedBytes<32> seed;
};

/// A matrix in memory, which wipes itself. `Entry` is a residue, or `i16` for small integers.
template <class Unit, class Entry, size_t Rows, size_t Columns>
class MatrixOf : public Dimensions<Rows, Columns> {
 public:
  /// `fill(entries)` makes it.
  RINGFENCE_INLINE MatrixOf(Unit& unit, auto fill) : unit_(unit) { fill(entries_->data()); }

  const Entry* data() const noexcept { return entries_->data(); }

  /// `term` is another matrix of residues, or describes one.
  void operator+=(const auto& term) { add<false>(term); }
  void operator-=(const auto& term) { add<true>(term); }

 private:
  template <bool Subtract>
  void add(const MatrixOf& term) {
    add_matrix<typename Unit::Backend, Rows * Columns, Subtract>(entries_->data(), term.data());
  }
  template <bool Subtract, std::derived_from<Dimensions<Rows, Columns>> Term>
  RINGFENCE_NOINLINE void add(const Term& term) {
    add<Subtract>(residues_of(unit_, term));
  }

  typename Unit::template Array<Entry, Rows * Columns> entries_;
  Unit& unit_;
};

template <class Unit, size_t Rows, size_t Columns>
using ResidueMatrix = MatrixOf<Unit, Zq<Unit::q>, Rows, Columns>;

// How a unit does these things. Each step that needs memory of its own is out of line, so that they
// take turns on the stack.

template <class Unit, class Coding, size_t Rows, size_t Columns, class View>
void unpack_to(Unit& /*unit*/, Zq<Unit::q>* out,
               const PackedMatrix<Coding, Rows, Columns, View>& in) {
  Unit::template Pack<Coding, Rows * Columns>::decode_residues(out, in.bytes);
}

template <class Unit, class Coding, size_t Rows, size_t Columns, size_t K>
RINGFENCE_NOINLINE void unpack_to(Unit& unit, Zq<Unit::q>* out,
                                  const SampledMatrix<Coding, Rows, Columns, K>& in) {
  const DigestOf<Unit, encoded_size<Coding, Rows * Columns>> fields(
      unit.hashes, When::now, [&](auto bytes) { return start(unit, bytes, in.source); });
  unpack_to(unit, out, packed_matrix<Coding, Rows, Columns>(fields));
}

template <class Unit, class T>
RINGFENCE_INLINE auto residues_of(Unit& unit, const T& in) {
  return ResidueMatrix<Unit, T::rows, T::columns>(unit,
                                                  [&](auto* out) { unpack_to(unit, out, in); });
}

/// The centred entries of a matrix that is small.
template <class T>
RINGFENCE_NOINLINE void centre_to(auto& unit, i16* __restrict out, const T& in) {
  const auto residues = residues_of(unit, in);
  const auto* entries = residues.data();
  for (size_t i = 0; i < T::entries; ++i) out[i] = static_cast<i16>(entries[i].centered());
}

template <class Unit, class Coding, size_t Rows, size_t Columns, class View>
void put(Unit& /*unit*/, const PackedMatrix<Coding, Rows, Columns, View>& out,
         const ResidueMatrix<Unit, Rows, Columns>& x) {
  Unit::template Pack<Coding, Rows * Columns>::encode_residues(out.bytes, x.data());
}

/// Calls `use(first, rows)` with each band of a matrix, and the number of its first row.
template <class Unit, size_t M>
RINGFENCE_INLINE void for_each_band(Unit& unit, const UniformRows<M>& a, auto use) {
  constexpr u64 q = Unit::q;
  constexpr size_t band = UniformRows<M>::band;
  Scratch<std::array<Zq<q>, band * M>, Unit::parts> rows;
  for (size_t first = 0; first < M; first += band) {
    unit.hashes.run(
        {.kind = shake128_kind,
         .input = {a.seed},
         .out = rows->data(),
         .size = M,
         .stride = M * sizeof(Zq<q>),
         .consumer =
             sample_block<ResidueRun<M, q>, typename Unit::Backend, Uniform<candidate_bits<q>>>,
         .count = band,
         .nonce_size = 2,
         .nonce = static_cast<u16>(first)});
    use(first, std::as_const(*rows).data());
  }
}

// `add_product` adds ab to `sums`, over the integers. One factor holds small integers, and the
// other is only described.

template <class Unit, class A, class B>
void add_product(Unit& unit, auto* sums, const A& a, const B& b) {
  const auto add = [&](const auto& left, const auto& right) {
    add_matrix_product<typename Unit::Backend, A::rows, A::columns, B::columns>(
        sums, left.data(), A::columns, right.data());
  };
  if constexpr (requires { a.data(); }) {
    add(a, residues_of(unit, b));
  } else {
    add(residues_of(unit, a), b);
  }
}

template <class Unit, size_t M, class B>
void add_product(Unit& unit, auto* sums, const UniformRows<M>& a, const B& b) {
  for_each_band(unit, a, [&](size_t first, const auto* rows) {
    add_matrix_product<typename Unit::Backend, UniformRows<M>::band, M, B::columns>(
        sums + first * B::columns, rows, M, b.data());
  });
}

template <class Unit, class A, size_t M>
void add_product(Unit& unit, auto* sums, const A& a, const UniformRows<M>& b) {
  for_each_band(unit, b, [&](size_t first, const auto* rows) {
    add_matrix_product<typename Unit::Backend, A::rows, UniformRows<M>::band, M>(
        sums, a.data() + first, M, rows);
  });
}

template <class Unit, class A, class B>
RINGFENCE_NOINLINE void evaluate(Unit& unit, Zq<Unit::q>* __restrict out,
                                 const MatrixProduct<A, B>& in) {
  static_assert(A::columns == B::rows);
  constexpr size_t entries = A::rows * B::columns;
  typename Unit::template Array<MatrixSum<Unit::q, A::columns, Unit::beta>, entries> sums;
  sums->fill(0);
  add_product(unit, sums->data(), in.a, in.b);
  std::copy_n(sums->data(), entries, out);
}

}  // namespace ringfence::detail::compose
