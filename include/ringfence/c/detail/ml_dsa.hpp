// ML-DSA on raw keys, and on a stream in its caller's memory.
#pragma once

#include "ringfence/c/detail/keys.hpp"
#include "ringfence/schemes/ml_dsa.hpp"

namespace ringfence::detail::c {

/// A caller's digest. Each pass makes its own `Prehash`, so a fault in that misleads only one.
struct Digest {
  void message(auto use) const {
    if (bytes.size() <= 64) use(bytes);
    if (ctx.size() <= 255) use(ctx);
  }

  size_t hash;
  Bytes bytes;
  Bytes ctx;
};

struct FormattedDigest : ml_dsa::FormattedMessage {
  FormattedDigest(auto& ops, const Digest& digest)
      : PH(static_cast<HashAlgorithm>(digest.hash), digest.bytes) {
    ops.require(digest.hash >= RINGFENCE_SHA_256 && digest.hash <= RINGFENCE_SHAKE_256,
                Status::out_of_range);
    FormattedMessage::operator=(ml_dsa::format(ops, ml_dsa::Prehashed{&PH, digest.ctx}));
  }

  Prehash PH;
};

FormattedDigest format(auto& ops, const Digest& digest) { return {ops, digest}; }

/// `Storage` is the C type of a stream. Zeros are a `Stream` that was never started, and starting
/// one writes all of it.
template <int Name, Level L, class Storage>
class Dsa : MlDsa<Name, EngineAt<L, MlDsaRing>> {
  using Protections = compose::LevelOf<EngineAt<L, MlDsaRing>>;
  using Ops = compose::RingOps<typename Protections::Engine, memory::Default>;

 public:
  using Scheme = MlDsa<Name, EngineAt<L, MlDsaRing>>;
  using Keys = c::Keys<Scheme, ml_dsa::KeyGeneration<ml_dsa::parameter_set<Name>(), Ops>,
                       typename Protections::Protection>;
  static constexpr size_t signature_size = sizeof(typename Scheme::Signature);

  RINGFENCE_INLINE static Status sign(u8* signature, Bytes message, Bytes context, Bytes sk,
                                      const Callback& random) {
    const MutableBytes sigma(signature, signature_size);
    return screened({sigma}, {message, context, sk}, [&]() RINGFENCE_STEP {
      return Scheme::sign(sigma, message, context, Secret{sk}, random);
    });
  }
  RINGFENCE_INLINE static Status verify(Bytes sigma, Bytes message, Bytes context, Bytes pk) {
    return screened({}, {sigma, message, context, pk}, [&]() RINGFENCE_STEP {
      return Scheme::verify(sigma, message, context, Public{pk});
    });
  }

  RINGFENCE_INLINE static Status sign_digest(u8* signature, Digest digest, Bytes sk,
                                             const Callback& random) {
    const MutableBytes sigma(signature, signature_size);
    return screened({sigma}, {digest.bytes, digest.ctx, sk}, [&]() RINGFENCE_STEP {
      return Scheme::signing(sigma, compose::passed(digest), Secret{sk}, random);
    });
  }
  RINGFENCE_INLINE static Status verify_digest(Bytes sigma, Digest digest, Bytes pk) {
    return screened({}, {sigma, digest.bytes, digest.ctx, pk}, [&]() RINGFENCE_STEP {
      return Scheme::verifying(sigma, compose::passed(digest), Public{pk});
    });
  }

  RINGFENCE_INLINE static Status sign_mu(u8* signature, Bytes mu, Bytes sk,
                                         const Callback& random) {
    const MutableBytes sigma(signature, signature_size);
    return screened({sigma}, {mu, sk}, [&]() RINGFENCE_STEP {
      return Scheme::sign(sigma, ExternalMu(mu), Secret{sk}, random);
    });
  }
  RINGFENCE_INLINE static Status verify_mu(Bytes sigma, Bytes mu, Bytes pk) {
    return screened({}, {sigma, mu, pk}, [&]() RINGFENCE_STEP {
      return Scheme::verify(sigma, ExternalMu(mu), Public{pk});
    });
  }

  RINGFENCE_INLINE static Status start_signing(Storage* stream, Bytes context, Bytes sk) {
    return start(stream, context, Secret{sk});
  }
  RINGFENCE_INLINE static Status start_verifying(Storage* stream, Bytes context, Bytes pk) {
    return start(stream, context, Public{pk});
  }

  /// After a mistake the stream has ended, so a status that is ignored loses no piece in silence.
  RINGFENCE_INLINE static void absorb(Storage* stream, Bytes piece) {
    const Status status = screened({bytes_of(stream)}, {piece}, [&]() RINGFENCE_STEP {
      inside(stream).absorb(piece);
      return Status::ok;
    });
    if (status != Status::ok) end(stream);
  }
  RINGFENCE_INLINE static Status has_absorbed(const Storage* stream, u64 size) {
    return screened({}, {bytes_of(stream)},
                    [&]() RINGFENCE_STEP { return inside(stream).has_absorbed(size); });
  }
  RINGFENCE_INLINE static Status mu(u8* out, const Storage* stream) {
    const std::span<u8, RINGFENCE_ML_DSA_MU_SIZE> mu(out, RINGFENCE_ML_DSA_MU_SIZE);
    return screened({mu}, {bytes_of(stream)},
                    [&]() RINGFENCE_STEP { return inside(stream).mu(mu); });
  }
  RINGFENCE_INLINE static Status agree(const Storage* first, const Storage* second) {
    return screened({}, {bytes_of(first), bytes_of(second)},
                    [&]() RINGFENCE_STEP { return inside(first).agrees_with(inside(second)); });
  }
  RINGFENCE_INLINE static Status sign_stream(u8* signature, const Storage* stream, Bytes sk,
                                             const Callback& random) {
    const MutableBytes sigma(signature, signature_size);
    return screened({sigma}, {bytes_of(stream), sk}, [&]() RINGFENCE_STEP {
      return Scheme::sign(sigma, inside(stream), Secret{sk}, random);
    });
  }
  RINGFENCE_INLINE static Status verify_stream(Bytes sigma, const Storage* stream, Bytes pk) {
    return screened({}, {sigma, bytes_of(stream), pk}, [&]() RINGFENCE_STEP {
      return Scheme::verify(sigma, inside(stream), Public{pk});
    });
  }
  static void end(Storage* stream) {
    if (stream != nullptr) wipe_bytes(stream, sizeof *stream);
  }

 private:
  using Public = typename Keys::Public;
  using Secret = typename Keys::Secret;
  using Stream = typename Scheme::Stream;
  static_assert(sizeof(Stream) <= sizeof(Storage) && alignof(Stream) <= alignof(Storage));

  RINGFENCE_INLINE static Status start(Storage* stream, Bytes context, auto key) {
    return screened({bytes_of(stream)}, {context, key.encoding},
                    [&]() RINGFENCE_STEP { return inside(stream).start(context, key); });
  }

  RINGFENCE_INLINE static Stream& inside(Storage* stream) {
    return *std::launder(reinterpret_cast<Stream*>(stream));
  }
  RINGFENCE_INLINE static const Stream& inside(const Storage* stream) {
    return *std::launder(reinterpret_cast<const Stream*>(stream));
  }
  RINGFENCE_INLINE static MutableBytes bytes_of(Storage* stream) {
    return {reinterpret_cast<u8*>(stream), sizeof *stream};
  }
  RINGFENCE_INLINE static Bytes bytes_of(const Storage* stream) {
    return {reinterpret_cast<const u8*>(stream), sizeof *stream};
  }
};

}  // namespace ringfence::detail::c
