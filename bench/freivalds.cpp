// Classic against fast verification at full size, from the signature's bytes to the verdict.
#include <memory>

#include <ringfence/freivalds.hpp>

#include "harness.hpp"

namespace bench {
namespace {

using ModQ = rf::moduli::ModQ<>;
constexpr std::string_view message = "thirty-two bytes that are signed";

/// Keys take seconds to make, so they are made only if a benchmark that needs them runs.
template <class T>
T& on_demand() {
  static const auto value = std::make_unique<T>();
  return *value;
}

template <class Sig>
struct Signed {
  Signed() {
    require(Sig::generate(pk, sk, rf::SeededRandom("a key")));
    require(Sig::sign(signature, message, sk, coins));
  }
  typename Sig::PublicKey pk;
  typename Sig::SecretKey sk;
  typename Sig::Signature signature;
};

template <class Sig, class Moduli>
struct Compressed {
  Compressed() {
    const auto& [pk, sk, signature] = on_demand<Signed<Sig>>();
    require(Sig::template extend<Moduli>(extended, signature, message, pk));
    require(verifier.compress(pk, coins));
    require(verifier.verify(extended, "another") == rf::Status::invalid_signature, Sig::name);
  }
  rf::FreivaldsVerifier<Sig, Moduli> verifier;
  typename Sig::Signature extended;
};

/// Each batch starts with calls that are not timed, so that its key is in the cache if it fits.
template <class T>
void add_warm(const std::string& name, rf::Status (*call)(T&), int batches = 40) {
  const auto run = [call](benchmark::State& state) {
    T& subject = on_demand<T>();
    for (int i = 0; i < 3; ++i) require(call(subject));
    while (state.KeepRunning()) require(call(subject));
  };
  configure(benchmark::RegisterBenchmark(name.c_str(), run), batches);
}

template <class Sig, class Moduli>
void add_policy(const std::string& name) {
  add_warm<Compressed<Sig, Moduli>>(name,
                                    [](auto& x) { return x.verifier.verify(x.extended, message); });
}

template <class Sig>
void add_scheme() {
  const std::string row = std::string("freivalds|") + Sig::name + "|";
  add_warm<Signed<Sig>>(row + "classic",
                        [](auto& x) { return Sig::verify(x.signature, message, x.pk); });
  add_policy<Sig, rf::moduli::SecretPrimes<>>(row + "ringfence");
  if constexpr (!std::is_same_v<Sig, rf::Cocyclic<1280>>) {
    add_policy<Sig, rf::moduli::Coprimes<>>(row + "coprimes");
    add_policy<Sig, ModQ>(row + "mod q");
  }
  add_warm<Signed<Sig>>(
      row + "sign",
      [](auto& x) {
        rf::Status status = rf::Status::ok;  // the same eight in every batch
        typename Sig::Signature out;
        for (std::uint16_t i = 0; i < 8; ++i) {
          status = first_failure(status, Sig::sign(out, message, x.sk, rf::SeededRandom("", i)));
        }
        return status;
      },
      3);
  for (std::uint16_t seed = 0; seed < 4; ++seed) {
    const auto run = [seed](benchmark::State& state) {
      typename Sig::PublicKey pk;
      typename Sig::SecretKey sk;
      while (state.KeepRunning()) require(Sig::generate(pk, sk, rf::SeededRandom("", seed)));
    };
    const std::string name = row + "generate|" + std::to_string(seed);
    benchmark::RegisterBenchmark(name.c_str(), run)->Iterations(1)->UseRealTime();
  }
  add_warm<Compressed<Sig, rf::moduli::SecretPrimes<>>>(
      row + "compress",
      [](auto& x) { return x.verifier.compress(on_demand<Signed<Sig>>().pk, coins); }, 3);
}

const Group freivalds_group([] {
  add_scheme<rf::Gpv<1152>>();
  add_scheme<rf::FiatShamir<1088>>();
  add_scheme<rf::Cocyclic<1280>>();
});

}  // namespace
}  // namespace bench
