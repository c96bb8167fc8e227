// NTTRU. ml_kem.cpp adds the rows that it is compared with.
#include "kem.hpp"

namespace bench {
namespace {

template <class Suite>
void add_suite(const std::string& rows) {
  using Ntt = rf::NTT<rf::NttruRing>;
  using Narrow = rf::NTT<rf::NttruRing, rf::backend::Avx2>;
  const auto fixed = std::make_shared<Exchange<rf::BasicNttru<Suite>>>();
  add_kem<rf::BasicNttru<Suite, Ntt>>(fixed, rows, "ringfence");
  add_kem<rf::BasicNttru<Suite, rf::CheckedNTT<Ntt>>>(fixed, rows, "checked");
  if (avx2_is_second()) add_kem<rf::BasicNttru<Suite, Narrow>>(fixed, rows, "Avx2");
}

}  // namespace

void add_nttru() {
  add_suite<rf::suite::Sha2Aes>("nttru|Nttru");
  add_suite<rf::suite::Sha3Shake>("nttru|NttruSha3");
}

}  // namespace bench
