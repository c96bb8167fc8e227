// The interfaces of key.hpp, on the library's schemes.
#pragma once

#include <ringfence/interop/der.hpp>

#include "key.hpp"

namespace cli {

template <class Scheme, class Interface>
class SchemeKey : public Interface {
 public:
  using PublicKey = typename Scheme::PublicKey;
  using SecretKey = typename Scheme::SecretKey;

  const rf::der::Algorithm& algorithm() const override { return rf::der::algorithm_of<PublicKey>; }
  rf::Status generate() override { return Scheme::generate(pk_, sk_, rf::SystemRandom()); }
  rf::Status load(const rf::der::KeyInfo& info) override {
    return info.kind == rf::der::KeyKind::public_key ? rf::der::load(pk_, info)
                                                     : rf::der::load<Scheme>(pk_, sk_, info);
  }

  rf::Bytes public_bytes() const override { return pk_.bytes(); }
  rf::Bytes secret_bytes() const override { return sk_.bytes(); }
  rf::Bytes seed() const override { return sk_.seed(); }
  rf::Status public_der(Buffer& out) const override {
    out.resize(rf::der::size<PublicKey>());
    return rf::der::write(out, pk_);
  }
  rf::Status secret_der(Buffer& out, rf::der::Form form) const override {
    out.resize(rf::der::size<SecretKey>(form));
    return rf::der::write(out, sk_, form);
  }

 protected:
  PublicKey pk_;
  SecretKey sk_;
};

template <class Kem>
class KemKeyOf final : public SchemeKey<Kem, KemKey> {
 public:
  std::size_t ciphertext_size() const override { return sizeof(typename Kem::Ciphertext); }

  rf::Status encapsulate(Buffer& ciphertext, Buffer& secret) const override {
    rf::SharedSecret shared;
    ciphertext.resize(ciphertext_size());
    const rf::Status status = Kem::encapsulate(ciphertext, shared, this->pk_, rf::SystemRandom());
    secret = copy_of(shared.bytes());
    return status;
  }

  rf::Status decapsulate(Buffer& secret, rf::Bytes ciphertext) const override {
    rf::SharedSecret shared;
    const rf::Status status = Kem::decapsulate(shared, ciphertext, this->sk_);
    secret = copy_of(shared.bytes());
    return status;
  }
};

template <class Dsa>
class DsaKeyOf final : public SchemeKey<Dsa, DsaKey> {
 public:
  std::size_t signature_size() const override { return sizeof(typename Dsa::Signature); }

  rf::Status sign(Buffer& signature, const Pieces& message, rf::Bytes context) const override {
    typename Dsa::Stream stream;
    const rf::Status status = absorb(stream, message, context);
    if (status != rf::Status::ok) return status;
    signature.resize(signature_size());
    return Dsa::sign(signature, stream, this->sk_, rf::SystemRandom());
  }

  rf::Status verify(rf::Bytes signature, const Pieces& message, rf::Bytes context) const override {
    // A stream that did not start makes `verify` fail, so no path returns `ok` but through it.
    typename Dsa::Stream stream;
    (void)absorb(stream, message, context);
    return Dsa::verify(signature, stream, this->pk_);
  }

 private:
  rf::Status absorb(typename Dsa::Stream& stream, const Pieces& message, rf::Bytes context) const {
    const rf::Status status = stream.start(context, this->pk_);
    if (status != rf::Status::ok) return status;
    for (rf::Bytes piece = message(); !piece.empty(); piece = message()) stream.absorb(piece);
    return status;
  }
};

/// An empty key of the first type whose parameter set is `algorithm`, or else of the last.
template <class First, class... Others>
std::unique_ptr<Key> make_one_of([[maybe_unused]] const rf::der::Algorithm& algorithm) {
  if constexpr (sizeof...(Others) > 0) {
    if (algorithm != rf::der::algorithm_of<typename First::PublicKey>) {
      return make_one_of<Others...>(algorithm);
    }
  }
  return std::make_unique<First>();
}

}  // namespace cli
