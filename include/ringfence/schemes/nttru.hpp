// NTTRU (Lyubashevsky and Seiler, TCHES 2019), and its variant on SHA-3. Its algorithms are in
// nttru/algorithms.hpp.
#pragma once

#include "ringfence/compose/kem.hpp"
#include "ringfence/schemes/nttru/algorithms.hpp"

namespace ringfence {

/// NTTRU with the primitives of `Suite`, on engine `E`. It is a research scheme: prefer ML-KEM.
///
/// `generate` draws a seed of 32 bytes, and another if that gives no key. `from_seed` then gives
/// `Status::not_invertible`. `encapsulate` draws 32 bytes.
///
/// Unlike ML-KEM it rejects openly: for a ciphertext that `encapsulate` cannot have made,
/// `decapsulate` gives `Status::invalid_ciphertext` and a secret of zeros, which must not be used.
template <class Suite, class E = NTT<NttruRing>>
class BasicNttru : public BasicKem<detail::nttru::Algorithms<Suite, E>> {};

/// NTTRU as its authors define it, and with SHA-3 in place of SHA-512 and AES.
using Nttru = BasicNttru<suite::Sha2Aes>;
using NttruSha3 = BasicNttru<suite::Sha3Shake>;

namespace checked {
using Nttru = BasicNttru<suite::Sha2Aes, CheckedNTT<NTT<NttruRing>>>;
using NttruSha3 = BasicNttru<suite::Sha3Shake, CheckedNTT<NTT<NttruRing>>>;
}  // namespace checked

}  // namespace ringfence
