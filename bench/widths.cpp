// Products against tfhe-ntt for each width of q in the list WIDTHS, which the build defines.
#include "product.hpp"

namespace bench {
namespace {

template <std::size_t N, int Bits>
void add_width() {
  constexpr std::uint64_t q = rf::largest_ntt_prime(N, Bits);
  if constexpr (q != 0) {
    add_beside_tfhe<rf::Negacyclic<N, q>>("widths|" + std::to_string(Bits) + "|" +
                                          std::to_string(N) + " ");
  }
}

template <int... Bits>
void add_sweep() {
  ((add_width<1024, Bits>(), add_width<4096, Bits>(), add_width<32768, Bits>()), ...);
}

const Group widths_group(add_sweep<WIDTHS>);

}  // namespace
}  // namespace bench
