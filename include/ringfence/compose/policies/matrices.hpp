// The policy of a scheme on matrices over Z_q.
#pragma once

#include "ringfence/compose/policies/hashing.hpp"
#include "ringfence/compose/vocabulary/matrices.hpp"

namespace ringfence::detail::compose {

/// The `Parts` for a scheme of dimension `M` whose largest matrix in memory has `Entries` entries.
/// A product needs a band and, for each entry, a sum, a residue, a small factor and its 16 coins.
template <u64 Q, i32 Beta, size_t M, size_t Entries>
inline constexpr size_t parts_for_matrices =
    belongs_on_heap(UniformRows<M>::band * M * sizeof(Zq<Q>) +
                    Entries * (sizeof(MatrixSum<Q, M, Beta>) + sizeof(Zq<Q>) + 2 + 2))
        ? 16
        : on_stack;

/// It has no checked form. Small entries are on [-β, β].
template <u64 Q, i32 Beta, class BackendTag, size_t Parts>
class MatrixOps : public HashingOps<MatrixUnit<Q, Beta, BackendTag, Parts>> {
  using Unit = MatrixUnit<Q, Beta, BackendTag, Parts>;
  using HashingOps<Unit>::unit_;

 public:
  using Backend = BackendTag;

  /// A packed or a sampled matrix, as residues. Those have += and -=.
  RINGFENCE_INLINE auto residues(const auto& in) { return residues_of(unit_, in); }

  /// The same as integers, if it is small.
  template <class T>
  RINGFENCE_INLINE auto integers(const T& in) {
    return MatrixOf<Unit, i16, T::rows, T::columns>(unit_,
                                                    [&](i16* out) { centre_to(unit_, out, in); });
  }

  /// A `matrix_product` of such integers and a described matrix, in either order, as residues.
  template <class A, class B>
  RINGFENCE_INLINE auto multiply(const MatrixProduct<A, B>& in) {
    return ResidueMatrix<Unit, A::rows, B::columns>(unit_,
                                                    [&](Zq<Q>* out) { evaluate(unit_, out, in); });
  }

  /// Encodes residues into packed bytes.
  void write(const auto& out, const auto& in) { put(unit_, out, in); }
};

}  // namespace ringfence::detail::compose
