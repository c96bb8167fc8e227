// The parts that a scheme is built from, all chosen by its engine.
#pragma once

#include "ringfence/compose/detail/validation.hpp"
#include "ringfence/compose/vocabulary/units.hpp"
#include "ringfence/core/random.hpp"
#include "ringfence/sample/detail/expand.hpp"

namespace ringfence::detail {

/// What one operation of a scheme works with: its arithmetic and its hashing.
template <class E>
struct Toolkit {
  using Ring = typename E::Params;
  using Poly = typename Ring::Poly;
  using Backend = typename BackendOf<E>::Type;
  using Steps = Pipeline<E>;
  using Coefficients = typename Steps::Coefficients;
  using Transformed = typename Steps::Transformed;
  using Hashes = HashQueue<typename KeccakOf<E>::Type>;
  using Ticket = typename Hashes::Ticket;
  template <class Coding>
  using Pack = Packing<Ring, Backend, Coding>;

  Steps steps;
  Hashes hashes;

  /// `adopt` and `release` for a value, a vector or a matrix.
  template <class T>
  void adopt(T& values) {
    if constexpr (std::ranges::range<T>) {
      for (auto& value : values) adopt(value);
    } else {
      steps.adopt(values);
    }
  }
  template <class T>
  void release(const T& values) {
    if constexpr (std::ranges::range<T>) {
      for (const auto& value : values) release(value);
    } else {
      steps.release(values);
    }
  }

  /// Decodes a value and adopts it.
  template <class Coding, class Tracked>
  void decode(Tracked& out, FixedBytes<Pack<Coding>::size> in) {
    Pack<Coding>::decode(out.value, in);
    steps.adopt(out);
  }

  /// Decodes polynomial `index` of `in` and transforms it.
  template <class Coding>
  void decode_forward(Transformed& out, Poly& room, Bytes in, size_t index) {
    Pack<Coding>::decode(room, part<Pack<Coding>::size>(in, index));
    steps.forward(out, room);
  }

  /// Encodes a value as polynomial `index` of `out`, and releases it.
  template <class Coding, class Tracked>
  void encode(MutableBytes out, size_t index, const Tracked& in) {
    Pack<Coding>::encode(part<Pack<Coding>::size>(out, index), in.value);
    steps.release(in);
  }
};

/// Starts a secret key from its seed, which may be the key's own.
template <class Format>
Status set_seed(BasicSecretKey<Format>& sk, Bytes seed) noexcept {
  if (seed.size() != Format::seed_size) return Status::wrong_length;
  auto& key = KeyAccess::content(sk);
  copy_bytes(key.seed, seed);
  key.has_seed = true;
  return Status::ok;
}

/// `Scheme::from_seed` with a seed drawn in parts of 32 bytes, in the standard's order.
template <class Scheme, class Random>
Status generate_from_seed(typename Scheme::PublicKey& pk, typename Scheme::SecretKey& sk,
                          Random& random) {
  SecretScratch<ByteArray<Scheme::SecretKey::seed_size>> seed;
  for (size_t i = 0; i < seed->size() / 32; ++i) {
    const Status status = draw(part<32>(*seed, i), random);
    if (status != Status::ok) return KeyAccess::conclude(refusal(status), pk, sk);
  }
  return Scheme::from_seed(pk, sk, *seed);
}

}  // namespace ringfence::detail
