// Each function here keeps the promise of the hardened call that it wraps. One that takes several
// steps copies its arguments twice, works from the first copy and checks against the second, and
// draws its status from memory after the last destructor.
#include "ringfence_c.h"

#include <ringfence/ringfence.hpp>

namespace rf = ringfence;

namespace {

using Dsa = rf::hardened::MlDsa65;
using Kem = rf::hardened::MlKem768;
using rf::Status;
using rf::detail::afresh;
using rf::detail::Witness;

struct Stream {
  Dsa::Stream message;
  Dsa::PublicKey key;
};
static_assert(sizeof(Stream) <= sizeof(ringfence_dsa_stream));
static_assert(Dsa::PublicKey::size == RINGFENCE_DSA_PUBLIC_KEY_SIZE &&
              sizeof(Dsa::Signature) == RINGFENCE_DSA_SIGNATURE_SIZE &&
              Kem::PublicKey::size == RINGFENCE_KEM_PUBLIC_KEY_SIZE &&
              Kem::SecretKey::size == RINGFENCE_KEM_SECRET_KEY_SIZE &&
              sizeof(Kem::Ciphertext) == RINGFENCE_KEM_CIPHERTEXT_SIZE);

RINGFENCE_INLINE Stream& inside(ringfence_dsa_stream* stream) {
  return *std::launder(reinterpret_cast<Stream*>(stream));
}
RINGFENCE_INLINE const Stream& inside(const ringfence_dsa_stream* stream) {
  return *std::launder(reinterpret_cast<const Stream*>(stream));
}

struct Callback {
  bool fill(rf::MutableBytes out) const {
    return function != nullptr && function(state, out.data(), out.size());
  }
  bool operator==(const Callback&) const = default;

  ringfence_random function;
  void* state;
};

RINGFENCE_INLINE uint32_t code(Status status) { return static_cast<uint32_t>(status); }

/// The statuses of a call's steps, each twice. One that was never set is a fault.
template <size_t Count>
class Steps {
 public:
  RINGFENCE_INLINE Steps() {
    // A loop would need a pointer, and a skip could leave an input's address in that.
#pragma GCC unroll 8
    for (size_t step = 0; step < Count; ++step) set(step, Status::fault_detected);
  }

  RINGFENCE_INLINE void set(size_t step, Status status) {
    statuses_[0][step] = status;
    statuses_[1][step] = status;
  }
  /// For a step that only a fault can make fail.
  RINGFENCE_INLINE void require(size_t step, bool holds) {
    set(step, holds ? Status::ok : Status::fault_detected);
  }

  RINGFENCE_INLINE Status failure() const { return first_failure(0); }
  RINGFENCE_INLINE uint32_t verdict() const {
    const uint32_t first = rf::detail::flaws_afresh(first_failure(0));
    const uint32_t second = rf::detail::flaws_afresh(first_failure(1));
    return code(rf::detail::verdict(failure(), first, second));
  }

 private:
  RINGFENCE_NOINLINE Status first_failure(size_t row) const {
    Status status = Status::ok;
    for (const Status next : statuses_[row]) status = rf::first_failure(status, next);
    return status;
  }

  volatile Status statuses_[2][Count];
};

/// Calls `work(steps, first, second)` with two copies of the arguments. The copies are compared as
/// the last step, and `wipe(second)` follows a failure.
template <size_t Count, class Arguments>
RINGFENCE_INLINE uint32_t guarded(auto work, auto wipe, auto... arguments) {
  static_assert(std::has_unique_object_representations_v<Arguments>);
  const Arguments first{arguments...};
  rf::detail::touch(&first);  // or the second might be copied from it
  const Arguments second{arguments...};
  Steps<Count + 1> steps;
  work(steps, *afresh(&first), *afresh(&second));
  steps.require(Count, rf::detail::difference(&first, &second, sizeof first) == 0);
  if (steps.failure() != Status::ok) {
    wipe(*afresh(&second));
    return code(rf::detail::refusal(steps.failure()));
  }
  return steps.verdict();
}

bool same_bytes(rf::Bytes a, rf::Bytes b) {
  return a.size() == b.size() && rf::detail::difference(a.data(), b.data(), a.size()) == 0;
}

/// Copies the bytes of a key or a secret, and says whether they arrived.
RINGFENCE_INLINE bool hand_out(auto& object, uint8_t* const& to, uint8_t* const& to_again) {
  constexpr size_t size = std::remove_reference_t<decltype(*object)>::size;
  rf::detail::copy_bytes({to, size}, (*object).bytes());
  return rf::detail::difference_of<size>((*object).bytes().data(), to_again) == 0;
}

}  // namespace

// Weak, since the C library has it too.
[[gnu::weak]] const char* ringfence_status_name(uint32_t status) {
  return to_string(static_cast<Status>(status));
}

uint32_t ringfence_dsa_start(ringfence_dsa_stream* stream, const uint8_t* public_key,
                             size_t key_size, const uint8_t* context, size_t context_size) {
  struct Arguments {
    ringfence_dsa_stream* stream;
    rf::Bytes key, context;
  };
  const auto work = [](auto& steps, const Arguments& first, const Arguments& second) {
    auto& [message, key] = *new (first.stream) Stream;
    steps.set(0, key.load(first.key));
    const rf::Bytes used = first.context;
    steps.set(1, message.start(used, key));
    steps.require(2, &message == &inside(second.stream).message &&
                         same_bytes(used, second.context) &&
                         same_bytes(inside(second.stream).key.bytes(), second.key));
  };
  const auto wipe = [](const Arguments& second) { inside(second.stream).key.wipe(); };
  return guarded<3, Arguments>(work, wipe, stream, rf::Bytes(public_key, key_size),
                               rf::Bytes(context, context_size));
}

void ringfence_dsa_absorb(ringfence_dsa_stream* stream, const uint8_t* piece, size_t size) {
  inside(stream).message.absorb({piece, size});
}

uint32_t ringfence_dsa_has_absorbed(const ringfence_dsa_stream* stream, uint64_t size) {
  return code(inside(stream).message.has_absorbed(size));
}

uint32_t ringfence_dsa_verify(const ringfence_dsa_stream* stream, const uint8_t* signature,
                              size_t signature_size) {
  return code(Dsa::verify({signature, signature_size}, inside(stream).message, inside(stream).key));
}

void ringfence_dsa_end(ringfence_dsa_stream* stream) {
  rf::wipe(*stream);
  new (stream) Stream;
}

uint32_t ringfence_dsa_agree(const ringfence_dsa_stream* first,
                             const ringfence_dsa_stream* second) {
  return code(inside(first).message.agrees_with(inside(second).message));
}

uint32_t ringfence_kem_validate(const uint8_t* secret_key, size_t key_size) {
  const auto work = [](auto& steps, const rf::Bytes& first, const rf::Bytes& second) {
    Kem::SecretKey sk;
    steps.set(0, sk.load(first));
    steps.set(1, Kem::validate(sk));
    steps.require(2, same_bytes(sk.bytes(), second));
  };
  return guarded<3, rf::Bytes>(work, [](const rf::Bytes& /*second*/) {}, secret_key, key_size);
}

uint32_t ringfence_kem_generate(uint8_t* public_key, uint8_t* secret_key, ringfence_random random,
                                void* state) {
  struct Arguments {
    uint8_t* pk;
    uint8_t* sk;
    Callback random;
  };
  const auto work = [](auto& steps, const Arguments& first, const Arguments& second) {
    Kem::PublicKey pk;
    Witness made_pk(pk);
    Kem::SecretKey sk;
    Witness made_sk(sk);
    steps.set(0, Kem::generate(pk, sk, first.random));
    steps.require(1, hand_out(made_pk, first.pk, second.pk) && (*made_pk).is_set());
    steps.require(2, hand_out(made_sk, first.sk, second.sk) && (*made_sk).is_set());
    steps.require(3, first.random == second.random);
  };
  const auto wipe = [](const Arguments& second) {
    rf::wipe_bytes(second.pk, Kem::PublicKey::size);
    rf::wipe_bytes(second.sk, Kem::SecretKey::size);
  };
  return guarded<4, Arguments>(work, wipe, public_key, secret_key, Callback{random, state});
}

uint32_t ringfence_kem_encapsulate(uint8_t* ciphertext, uint8_t* secret, const uint8_t* public_key,
                                   size_t key_size, ringfence_random random, void* state) {
  struct Arguments {
    uint8_t* ciphertext;
    uint8_t* secret;
    rf::Bytes key;
    Callback random;
  };
  const auto work = [](auto& steps, const Arguments& first, const Arguments& second) {
    Kem::SharedSecret shared;
    Witness made(shared);
    Kem::PublicKey pk;
    steps.set(0, pk.load(first.key));
    steps.require(1, same_bytes(pk.bytes(), second.key));
    uint8_t* const used = first.ciphertext;
    steps.set(2, Kem::encapsulate({used, sizeof(Kem::Ciphertext)}, shared, pk, first.random));
    steps.require(3, used == second.ciphertext && first.random == second.random &&
                         &shared == &*made && hand_out(made, first.secret, second.secret));
  };
  const auto wipe = [](const Arguments& second) {
    rf::wipe_bytes(second.ciphertext, sizeof(Kem::Ciphertext));
    rf::wipe_bytes(second.secret, Kem::SharedSecret::size);
  };
  return guarded<4, Arguments>(work, wipe, ciphertext, secret, rf::Bytes(public_key, key_size),
                               Callback{random, state});
}

uint32_t ringfence_kem_decapsulate(uint8_t* secret, const uint8_t* ciphertext,
                                   size_t ciphertext_size, const uint8_t* secret_key,
                                   size_t key_size) {
  struct Arguments {
    uint8_t* secret;
    rf::Bytes ciphertext, key;
  };
  const auto work = [](auto& steps, const Arguments& first, const Arguments& second) {
    Kem::SharedSecret shared;
    Witness made(shared);
    Kem::SecretKey sk;
    steps.set(0, sk.load(first.key));
    steps.require(1, same_bytes(sk.bytes(), second.key));
    const rf::Bytes used = first.ciphertext;
    steps.set(2, Kem::decapsulate(shared, used, sk));
    steps.require(3, used.data() == second.ciphertext.data() && &shared == &*made &&
                         hand_out(made, first.secret, second.secret));
  };
  const auto wipe = [](const Arguments& second) {
    rf::wipe_bytes(second.secret, Kem::SharedSecret::size);
  };
  return guarded<4, Arguments>(work, wipe, secret, rf::Bytes(ciphertext, ciphertext_size),
                               rf::Bytes(secret_key, key_size));
}
