// A matrix that is sampled as coefficients, and transformed one row at a time.
#pragma once

#include "ringfence/compose/vocabulary/sampling.hpp"

namespace ringfence::detail::compose {

/// `K`×`K` uniform polynomials. Entry (i, j) comes by rejection from SHAKE128(seed ‖ j ‖ i).
template <size_t K>
struct CoefficientMatrix {
  FixedBytes<32> seed;
  bool is_transposed = false;
};

template <size_t K>
auto transposed(CoefficientMatrix<K> matrix) {
  return CoefficientMatrix<K>{matrix.seed, !matrix.is_transposed};
}

/// The transforms of its rows. They are public, and so are checked but not wiped.
template <class Unit, size_t K>
class RowsInTurn {
  using Ring = typename Unit::Ring;

 public:
  RINGFENCE_INLINE RowsInTurn(Unit& unit, CoefficientMatrix<K> matrix)
      : unit_(unit), matrix_(matrix) {}

  /// Row i. It lasts until the next call, and is checked when the result's scope ends.
  RINGFENCE_INLINE auto row(size_t i) {
    HashJob job = rejection_job<Ring, typename Unit::Backend, Uniform<candidate_bits<Ring::q>>>(
        std::span(*entries_), matrix_.seed);
    job.nonce = static_cast<u16>(matrix_.is_transposed ? i : 256 * i);
    job.column_step = matrix_.is_transposed ? 256 : 1;
    unit_.hashes.run(job);
    for (size_t j = 0; j < K; ++j) unit_.steps.forward((*spectra_)[j], (*entries_)[j].value);
    return Borrowed<Unit, Spectra>(unit_, *spectra_);
  }

 private:
  using Spectra = StoredVector<typename Unit::Transformed, K>;

  Scratch<std::array<Untracked<typename Unit::Poly>, K>, Unit::parts> entries_;
  Scratch<Spectra, Unit::parts> spectra_;
  Unit& unit_;
  CoefficientMatrix<K> matrix_;
};

template <class Unit, size_t K>
RINGFENCE_INLINE auto rows_in_turn(Unit& unit, CoefficientMatrix<K> matrix) {
  return RowsInTurn<Unit, K>(unit, matrix);
}

}  // namespace ringfence::detail::compose
