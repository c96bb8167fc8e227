// Hash functions, and their outputs as values.
//
// Where Keccak has several lanes, an output is queued when it is declared and awaited when it is
// first read. While one is awaited, the other lanes work through the rest of the queue.
#pragma once

#include "ringfence/compose/vocabulary/strings.hpp"
#include "ringfence/compose/vocabulary/units.hpp"

namespace ringfence::detail::compose {

/// The first `Size` bytes of a sponge. A scheme names its own, such as H and G.
template <SpongeKind Kind, size_t Size>
struct HashFunction {};

/// The hash of a public key, as a part of that key: a prepared key stores it.
template <class Function, size_t KeySize>
struct KeyHash {
  Function function;
  FixedBytes<KeySize> key;
};

template <class Function>
auto key_hash(Function function, auto key) {
  return KeyHash<Function, decltype(key)::extent>{function, key};
}

/// A job in a queue, which is dropped if nobody waits for it.
template <class Hashes, bool = Hashes::has_lanes>
class Pending {
 public:
  explicit Pending(Hashes& hashes) : hashes_(hashes) {}
  Pending(const Pending&) = delete;
  Pending& operator=(const Pending&) = delete;
  ~Pending() { drop(); }

  void start(Hashes& hashes, const HashJob& job) { ticket_ = hashes.add(job); }
  void wait() const {
    if (ticket_ != 0) hashes_.finish(std::exchange(ticket_, 0));
  }
  void drop() {
    if (ticket_ != 0) hashes_.cancel(std::exchange(ticket_, 0));
  }

 private:
  Hashes& hashes_;
  mutable typename Hashes::Ticket ticket_ = 0;
};

/// With one lane, a job runs at once.
template <class Hashes>
class Pending<Hashes, false> {
 public:
  explicit Pending(Hashes& /*hashes*/) {}
  RINGFENCE_INLINE void start(Hashes& hashes, const HashJob& job) { hashes.run(job); }
  void wait() const {}
  void drop() {}
};

/// When an output is computed.
enum class When { now, by_first_use };

/// `Size` bytes of output, which wipe themselves.
template <class Hashes, size_t Size, size_t Parts>
class Digest {
 public:
  /// `job` says all but where the output goes.
  RINGFENCE_INLINE Digest(Hashes& hashes, HashJob&& job, When when) : job_(hashes) {
    job.out = bytes_->data();
    job_.start(hashes, job);
    if (when == When::now) job_.wait();
  }
  /// One that was computed elsewhere.
  Digest(Hashes& hashes, FixedBytes<Size> given) : job_(hashes) { copy_bytes(*bytes_, given); }

  FixedBytes<Size> view() const {
    job_.wait();
    return *bytes_;
  }

 private:
  mutable SecretScratch<ByteArray<Size>, Parts> bytes_;
  [[no_unique_address]] Pending<Hashes> job_;
};

template <class Unit, size_t Size>
using DigestOf = Digest<typename Unit::Hashes, Size, Unit::parts>;

/// The hash of up to four strings, one after the other.
template <class Unit, SpongeKind Kind, size_t Size>
RINGFENCE_INLINE auto digest(Unit& unit, When when, HashFunction<Kind, Size> /*function*/,
                             const auto&... inputs) {
  return DigestOf<Unit, Size>(unit.hashes, {.kind = Kind, .input = {view(inputs)...}, .size = Size},
                              when);
}

}  // namespace ringfence::detail::compose
