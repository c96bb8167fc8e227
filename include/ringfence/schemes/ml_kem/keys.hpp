// The keys of ML-KEM: their parts, and the checks of input (FIPS 203, sections 7.2 and 7.3).
#pragma once

#include "ringfence/compose/keys.hpp"
#include "ringfence/schemes/ml_kem/k_pke.hpp"

namespace ringfence::detail::ml_kem {

/// dk = dk_PKE ‖ ek ‖ H(ek) ‖ z.
template <ParameterSet P>
auto split_dk(auto dk) {
  return split<384 * P.k, P.ek_size(), 32, 32>(dk);
}

template <ParameterSet P>
struct PublicFormat {
  static constexpr bool hardened = true;
  static constexpr size_t size = P.ek_size();

  /// The modulus check.
  template <class Backend>
  static bool valid(FixedBytes<size> ek) {
    return valid_fields<Backend, Verbatim<12>, 256, MlKemRing::q>(ek.first(384 * P.k));
  }
};

template <ParameterSet P>
struct SecretFormat {
  static constexpr bool hardened = true;
  static constexpr size_t size = P.dk_size();
  static constexpr size_t seed_size = 64;  ///< d ‖ z

  static Bytes public_key(FixedBytes<size> dk) { return split_dk<P>(dk).second; }

  /// H(ek). On a hosted system both passes of `load` use one, or it would take twice as long.
  struct Memo {
    ByteArray<32> test;
    bool is_known;
  };

  /// The hash check, and the modulus check on both vectors.
  template <class Backend>
  static bool valid(FixedBytes<size> dk, Memo& memo) {
    const auto [dk_pke, ek, h, z] = split_dk<P>(dk);
    if (!memo.is_known) Sponge<sha3_kind<256>, Keccak<Backend>>{}.absorb(ek).squeeze(memo.test);
    memo.is_known = hosted;
    return valid_fields<Backend, Verbatim<12>, 256, MlKemRing::q>(dk_pke) &&
           PublicFormat<P>::template valid<Backend>(ek) && key_parts_agree(h, memo.test);
  }
  template <class Backend>
  static bool valid(FixedBytes<size> dk) {
    return valid<Backend>(dk, *Secret<Memo>());
  }
};

// The algorithms take a key by its parts. An ordinary key describes them, and a prepared key stores
// them.

template <class Key, class Hash>
struct EncapsulationKey {
  Key ek_pke;
  Hash h;  ///< H(ek)
};

template <class Vector, class Key, class Hash>
struct DecapsulationKey {
  Vector s_hat;
  Key ek_pke;
  Hash h;
  Hash z;
};

template <class Transformed, size_t k>
using StoredEncryptionKey =
    k_pke::EncryptionKey<StoredVector<Transformed, k>, StoredMatrix<Transformed, k, k>>;
template <class Transformed, size_t k>
using PreparedEk = EncapsulationKey<StoredEncryptionKey<Transformed, k>, ByteArray<32>>;
template <class Transformed, size_t k>
using PreparedDk = DecapsulationKey<StoredVector<Transformed, k>,
                                    StoredEncryptionKey<Transformed, k>, ByteArray<32>>;

template <ParameterSet P>
auto parts_of(FixedBytes<P.ek_size()> ek) {
  return EncapsulationKey{k_pke::encryption_key<P>(ek), key_hash(H, ek)};
}

template <ParameterSet P>
auto parts_of(FixedBytes<P.dk_size()> dk) {
  const auto [dk_pke, ek_pke, h, z] = split_dk<P>(dk);
  return DecapsulationKey{k_pke::decryption_key<P>(dk_pke), k_pke::encryption_key<P>(ek_pke), h, z};
}

template <ParameterSet P, class Prepared>
  requires requires(Prepared key) { key.ek_pke; }
const Prepared& parts_of(const Prepared& key) {
  return key;  // NOLINT(bugprone-return-const-ref-from-parameter): it is the caller's key
}

template <ParameterSet P, class Transformed>
void prepare(auto& ops, PreparedEk<Transformed, P.k>& out, FixedBytes<P.ek_size()> ek) {
  const auto key = parts_of<P>(ek);
  const auto h = ops.open(key.h);
  ops.store(out.ek_pke.A_hat_transposed, key.ek_pke.A_hat_transposed);
  ops.store(out.ek_pke.t_hat, key.ek_pke.t_hat);
  ops.copy(out.h, h);
}

template <ParameterSet P, class Transformed>
void prepare(auto& ops, PreparedDk<Transformed, P.k>& out, FixedBytes<P.dk_size()> dk) {
  const auto key = parts_of<P>(dk);
  ops.store(out.ek_pke.A_hat_transposed, key.ek_pke.A_hat_transposed);
  ops.store(out.ek_pke.t_hat, key.ek_pke.t_hat);
  ops.store(out.s_hat, key.s_hat);
  ops.copy(out.h, key.h);
  ops.copy(out.z, key.z);
}

}  // namespace ringfence::detail::ml_kem
