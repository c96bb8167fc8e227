// The parts that the schemes spend their time in.
#include <memory>

#include "harness.hpp"

namespace bench {
namespace {

template <class Ring, class Backend>
void add_transforms(const std::string& ring) {
  using Ntt = rf::NTT<Ring, Backend>;
  using Checked = rf::CheckedNTT<Ntt>;
  struct Values {
    typename Ring::Poly f = random_poly<typename Ring::Poly>(1);
    typename Ring::Poly back;
    rf::Spectrum<Ring> s;
  };
  const auto x = std::make_shared<Values>();
  require(Checked::forward(x->s, x->f));
  require(Checked::inverse(x->back, x->s));
  require(x->back == x->f, ring);
  const std::string row = "transform|" + ring + ", " + Backend::name();
  add(row + ", forward|plain", [=] { Ntt::forward(x->s, x->f); });
  add(row + ", forward|checked", [=] { require(Checked::forward(x->s, x->f)); });
  add(row + ", inverse|plain", [=] { Ntt::inverse(x->back, x->s); });
  add(row + ", inverse|checked", [=] { require(Checked::inverse(x->back, x->s)); });
}

template <class Backend>
void add_backend() {
  add_transforms<rf::MlKemRing, Backend>("ML-KEM");
  add_transforms<rf::MlDsaRing, Backend>("ML-DSA");
}

template <std::size_t Count>
void add_keccak() {
  struct alignas(64) Aligned {
    rf::KeccakStates<Count> states{};
  };
  add("keccak|" + std::to_string(Count) + "|ringfence",
      [x = std::make_shared<Aligned>()] { rf::Keccak<>::permute(x->states); });
}

const Group kernel_group([] {
  add_backend<rf::backend::Auto>();
  if (avx2_is_second()) add_backend<rf::backend::Avx2>();
  add_keccak<1>();
  add_keccak<4>();
  add_keccak<8>();
});

}  // namespace
}  // namespace bench
