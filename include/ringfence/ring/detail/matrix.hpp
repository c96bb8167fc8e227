// Products of a matrix of residues and one of small integers, as plain LWE needs them.
#pragma once

#include "ringfence/ring/detail/magnitude.hpp"
#include "ringfence/ring/poly.hpp"

#define RINGFENCE_PORTABLE_KERNELS "ringfence/ring/kernels/scalar_matrix.inl"
#define RINGFENCE_VECTOR_KERNELS "ringfence/ring/kernels/vector_matrix.inl"
#include "ringfence/arch/instantiate.inl"

namespace ringfence::detail {

/// The word for a sum of `Terms` products of a residue and an integer in [-β, β]. Vectors take the
/// narrow one, and read residues as signed 16-bit words.
template <u64 q, size_t Terms, i32 Beta>
using MatrixSum =
    std::conditional_t<(q <= 1U << 15 && Magnitude{q - 1} * Terms * Beta < 1U << 31), i32, i64>;

/// sum += term or sum -= term, for matrices of `Entries` residues.
template <class Backend, size_t Entries, bool Subtract, u64 q>
void add_matrix(Zq<q>* sum, const Zq<q>* term) {
  dispatch<Backend, even_part(Entries) * sizeof *sum>(
      [&](auto isa) { add_residues<q, Entries, Subtract>(isa, sum, sum, term); });
}

/// sums += left·right, over the integers. All three are stored by rows, and those of `left` are
/// `left_stride` apart. One operand holds `Zq`s and the other `i16`s.
template <class Backend, size_t Rows, size_t Inner, size_t Columns, class Sum>
void add_matrix_product(Sum* sums, const auto* left, size_t left_stride, const auto* right) {
  dispatch<Backend, (sizeof(Sum) == 4 ? 4 * even_part(Columns) : 0)>(
      [&](auto isa) { add_products<Rows, Inner, Columns>(isa, sums, left, left_stride, right); });
}

}  // namespace ringfence::detail
