// ML-KEM and ML-DSA keys as SubjectPublicKeyInfo and PKCS#8, in DER. It runs on bare metal.
#pragma once

#include "ringfence/interop/der_inspect.hpp"
#include "ringfence/schemes/ml_dsa.hpp"
#include "ringfence/schemes/ml_kem.hpp"

namespace ringfence {
namespace detail::der {

using ringfence::der::Form;

template <class Key, class... Schemes>
constexpr size_t position_among() noexcept {
  const std::array owns{(std::same_as<Key, typename Schemes::PublicKey> ||
                         std::same_as<Key, typename Schemes::SecretKey>)...};
  return static_cast<size_t>(std::ranges::find(owns, true) - owns.begin());
}

template <class Key>
constexpr const Algorithm& algorithm_of() noexcept {
  constexpr size_t position =
      position_among<Key, MlKem512, MlKem768, MlKem1024, MlDsa44, MlDsa65, MlDsa87>();
  static_assert(position < ringfence::der::algorithms.size(),
                "Only ML-KEM and ML-DSA keys have a DER encoding: store this key's bytes().");
  return ringfence::der::algorithms[position];
}

inline constexpr size_t identifier_size = element_size(element_size(9));

inline void write_identifier(Writer& out, const Algorithm& algorithm) noexcept {
  const auto oid = algorithm.oid();
  out.open(Tag::sequence, element_size(oid.size()));
  out.element(Tag::object_identifier, oid);
}

/// The lengths of the nested elements of PKCS#8, innermost first.
struct SecretLayout {
  constexpr SecretLayout(const Algorithm& algorithm, Form form) noexcept
      : parts((form == Form::expanded ? 0 : element_size(algorithm.seed_size())) +
              (form == Form::seed ? 0 : element_size(algorithm.expanded_size))),
        choice(form == Form::both ? element_size(parts) : parts),
        fields(element_size(1) + identifier_size + element_size(choice)) {}
  size_t parts, choice, fields;
};

constexpr size_t public_fields_size(const Algorithm& algorithm) noexcept {
  return identifier_size + element_size(1 + algorithm.public_size);
}

/// `ok` if the encoding lacks this part, or has it as it was derived.
inline Status agrees(Bytes stated, Bytes derived) noexcept {
  return stated.empty() || key_parts_agree(stated, derived) ? Status::ok : Status::inconsistent_key;
}

/// Loading cannot tell a damaged secret vector, which would give wrong results in silence. ML-DSA
/// finds one as it derives the public key, which is all that its `validate` would do.
template <class Scheme>
Status load_expanded(typename Scheme::PublicKey& pk, typename Scheme::SecretKey& sk, Bytes bytes) {
  Status status = sk.load(bytes);
  if (status == Status::ok) status = Scheme::public_key(pk, sk);
  if constexpr (requires { typename Scheme::Ciphertext; }) {
    if (status != Status::ok) return status;
    status = Scheme::validate(sk);
    if (status == Status::invalid_key) return Status::inconsistent_key;
  }
  return status;
}

}  // namespace detail::der

namespace der {

/// The parameter set of a public or secret key type.
template <class Key>
inline constexpr const Algorithm& algorithm_of = detail::der::algorithm_of<Key>();

/// The length of a public key's encoding.
template <class PublicKey>
  requires(!requires { PublicKey::seed_size; })
constexpr std::size_t size() noexcept {
  static_assert(algorithm_of<PublicKey>.public_size == PublicKey::size);
  return detail::der::element_size(detail::der::public_fields_size(algorithm_of<PublicKey>));
}

/// The length of a secret key's encoding.
template <class SecretKey>
constexpr std::size_t size(Form form) noexcept {
  static_assert(algorithm_of<SecretKey>.expanded_size == SecretKey::size &&
                algorithm_of<SecretKey>.seed_size() == SecretKey::seed_size);
  return detail::der::element_size(detail::der::SecretLayout(algorithm_of<SecretKey>, form).fields);
}

/// Loads the public key that `inspect` found.
template <class Format>
Status load(BasicPublicKey<Format>& pk, const KeyInfo& info) {
  const Status status = fits(info, KeyKind::public_key, {&algorithm_of<BasicPublicKey<Format>>, 1});
  return wipe_unless_ok(status == Status::ok ? pk.load(info.public_key) : status, pk);
}

/// Loads the private key that `inspect` found, and derives its public key. All the parts that the
/// encoding holds must belong together.
template <class Scheme>
Status load(typename Scheme::PublicKey& pk, typename Scheme::SecretKey& sk, const KeyInfo& info) {
  using namespace detail::der;
  Status status =
      fits(info, KeyKind::secret_key, {&der::algorithm_of<typename Scheme::SecretKey>, 1});
  if (status == Status::ok) {
    status = info.seed.empty() ? load_expanded<Scheme>(pk, sk, info.expanded)
                               : Scheme::from_seed(pk, sk, info.seed);
  }
  if (status == Status::ok) status = agrees(info.expanded, sk.bytes());
  if (status == Status::ok) status = agrees(info.public_key, pk.bytes());
  return wipe_unless_ok(status, pk, sk);
}

/// Reads a SubjectPublicKeyInfo.
template <class Format>
Status read(BasicPublicKey<Format>& pk, ByteView encoding) {
  KeyInfo info;
  const Status status = inspect(info, encoding);
  return wipe_unless_ok(status == Status::ok ? load(pk, info) : status, pk);
}

/// Reads PKCS#8 in any form, and in the older layouts bare-seed, bare-priv and oqskeypair.
template <class Scheme>
Status read(typename Scheme::PublicKey& pk, typename Scheme::SecretKey& sk, ByteView encoding) {
  KeyInfo info;
  const Status status = inspect(info, encoding);
  return wipe_unless_ok(status == Status::ok ? load<Scheme>(pk, sk, info) : status, pk, sk);
}

/// Writes a SubjectPublicKeyInfo into exactly `size<PublicKey>()` bytes.
template <class Format>
Status write(MutableBytes encoding, const BasicPublicKey<Format>& pk) noexcept {
  using namespace detail::der;
  using Key = BasicPublicKey<Format>;
  if (!pk.is_set()) return wipe_unless_ok(Status::key_not_set, encoding);
  if (encoding.size() != size<Key>()) return wipe_unless_ok(Status::wrong_length, encoding);
  Writer out(encoding);
  out.open(Tag::sequence, public_fields_size(der::algorithm_of<Key>));
  write_identifier(out, der::algorithm_of<Key>);
  out.open(Tag::bit_string, 1 + Key::size);
  out.byte(0);
  out.bytes(pk.bytes());
  return Status::ok;
}

/// Writes PKCS#8 into exactly `size<SecretKey>(form)` bytes.
template <class Format>
Status write(MutableBytes encoding, const BasicSecretKey<Format>& sk, Form form) noexcept {
  using namespace detail::der;
  using Key = BasicSecretKey<Format>;
  if (!sk.is_set()) return wipe_unless_ok(Status::key_not_set, encoding);
  if (form != Form::expanded && sk.seed().empty()) {
    return wipe_unless_ok(Status::seed_unknown, encoding);
  }
  if (encoding.size() != size<Key>(form)) return wipe_unless_ok(Status::wrong_length, encoding);
  const SecretLayout layout(der::algorithm_of<Key>, form);
  Writer out(encoding);
  out.open(Tag::sequence, layout.fields);
  out.open(Tag::integer, 1);
  out.byte(0);
  write_identifier(out, der::algorithm_of<Key>);
  out.open(Tag::octet_string, layout.choice);
  if (form == Form::both) out.open(Tag::sequence, layout.parts);
  if (form != Form::expanded) {
    out.element(form == Form::seed ? Tag::seed : Tag::octet_string, sk.seed());
  }
  if (form != Form::seed) out.element(Tag::octet_string, sk.bytes());
  return Status::ok;
}

}  // namespace der
}  // namespace ringfence
