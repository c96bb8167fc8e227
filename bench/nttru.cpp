// NTTRU, beside liboqs's ML-KEM-768.
#include "kem.hpp"
#include "peers/liboqs.hpp"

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

const Group nttru_group([] {
  add_suite<rf::suite::Sha2Aes>("nttru|Nttru");
  add_suite<rf::suite::Sha3Shake>("nttru|NttruSha3");
#ifdef WITH_LIBOQS
  liboqs::start();
  add_kem_peer<rf::MlKem<768>>(liboqs::ml_kem_768, "nttru|liboqs", "ML-KEM-768");
#endif
});

}  // namespace
}  // namespace bench
