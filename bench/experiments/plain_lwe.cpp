// Lwe640's two matrix products, against NTL's mat_zz_p.
#include <NTL/mat_lzz_p.h>

#include <random>
#include <vector>

#include "experiments.hpp"

namespace experiments {
namespace {

constexpr std::size_t m = 640;
constexpr std::uint64_t q = 7681;
using Residue = rf::Zq<q>;

/// The same random matrix for us and for NTL: uniform residues, or small integers.
template <class Entry>
struct Matrix {
  Matrix(std::size_t rows, std::size_t columns) : ours(rows * columns) {
    std::mt19937 generator(static_cast<unsigned>(rows + columns));
    theirs.SetDims(static_cast<long>(rows), static_cast<long>(columns));
    for (std::size_t i = 0; i < ours.size(); ++i) {
      const auto value = static_cast<std::int16_t>(std::is_integral_v<Entry>
                                                       ? static_cast<int>(generator() % 5) - 2
                                                       : static_cast<int>(generator() % q));
      ours[i] = value;
      theirs[static_cast<long>(i / columns)][static_cast<long>(i % columns)] = value;
    }
  }
  std::vector<Entry> ours;
  NTL::mat_zz_p theirs;
};

template <std::size_t Rows, std::size_t Columns, class Left, class Right>
void compare(const char* name) {
  const Matrix<Left> left(Rows, m);
  const Matrix<Right> right(m, Columns);
  NTL::mat_zz_p expected;
  const double theirs = fastest([&] { NTL::mul(expected, left.theirs, right.theirs); });

  std::vector<rf::detail::MatrixSum<q, m, 2>> sums(Rows * Columns);
  std::vector<Residue> product(Rows * Columns);
  const double ours = fastest([&] {
    std::ranges::fill(sums, 0);
    rf::detail::add_matrix_product<rf::backend::Auto, Rows, m, Columns>(
        sums.data(), left.ours.data(), m, right.ours.data());
    std::ranges::copy(sums, product.begin());
  });
  for (std::size_t i = 0; i < product.size(); ++i) {
    const auto entry = expected[static_cast<long>(i / Columns)][static_cast<long>(i % Columns)];
    require(product[i] == NTL::rep(entry), "two matrix products differ");
  }
  std::printf("| %s | %.0f | %.1f | %.1f |\n", name, 1e6 * theirs, 1e6 * ours, theirs / ours);
}

}  // namespace

void plain_lwe() {
  const NTL::zz_pPush modulus(q);
  std::puts(
      "\nLwe640's products, reduced mod q: microseconds\n\n"
      "| Product | mat_zz_p | ringfence | Ratio |\n|---|--:|--:|--:|");
  compare<m, 16, Residue, std::int16_t>("A·S");
  compare<16, m, std::int16_t, Residue>("R·A");
}

}  // namespace experiments
