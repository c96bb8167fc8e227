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
struct HashFunction {
  static constexpr size_t size = Size;
};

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

/// Starts a job and returns its ticket. With one lane it runs at once, and needs none.
template <class Hashes>
RINGFENCE_INLINE size_t start_job(Hashes& hashes, const HashJob& job) {
  if constexpr (Hashes::has_lanes) return hashes.add(job);
  hashes.run(job);
  return 0;
}

template <class Hashes>
RINGFENCE_INLINE void finish_job(Hashes& hashes, size_t ticket) {
  if constexpr (Hashes::has_lanes) hashes.finish(ticket);
}

template <class Hashes>
RINGFENCE_NOINLINE size_t start_hash(Hashes& hashes, SpongeKind kind, MutableBytes out,
                                     std::initializer_list<Bytes> input) {
  HashJob job{.kind = kind, .out = out.data(), .size = out.size()};
  size_t count = 0;
  for (const Bytes piece : input) job.input[count++] = piece;
  return start_job(hashes, job);
}

/// A job that was started. It is dropped if nobody waits for it.
template <class Hashes, bool = Hashes::has_lanes>
class Pending {
 public:
  Pending(Hashes& hashes, size_t ticket) : hashes_(hashes), ticket_(ticket) {}
  Pending(const Pending&) = delete;
  Pending& operator=(const Pending&) = delete;
  ~Pending() { replace(0); }

  void wait() const {
    if (ticket_ != 0) hashes_.finish(std::exchange(ticket_, 0));
  }
  /// Waits for the first `count` of its hashes.
  void wait_for(size_t count) const {
    if (ticket_ != 0) hashes_.finish_first(ticket_, count);
  }
  void replace(size_t ticket) {
    if (ticket_ != 0) hashes_.cancel(ticket_);
    ticket_ = ticket;
  }

 private:
  Hashes& hashes_;
  mutable size_t ticket_;
};

template <class Hashes>
class Pending<Hashes, false> {
 public:
  Pending(Hashes& /*hashes*/, size_t /*ticket*/) {}
  void wait() const {}
  void replace(size_t /*ticket*/) {}
};

/// When an output is computed.
enum class When { now, by_first_use };

/// `Size` bytes of output, which wipe themselves.
template <class Hashes, size_t Size, size_t Parts>
class Digest {
 public:
  /// `start(out)` writes them, or starts the job that will, and returns its ticket or 0.
  RINGFENCE_INLINE Digest(Hashes& hashes, When when, auto start)
      : job_(hashes, start(bytes_.view())) {
    if (when == When::now) job_.wait();
  }

  FixedBytes<Size> view() const {
    job_.wait();
    return bytes_.view();
  }

 private:
  mutable SecretString<Size, Parts> bytes_;
  [[no_unique_address]] Pending<Hashes> job_;
};

template <class Unit, size_t Size>
using DigestOf = Digest<typename Unit::Hashes, Size, Unit::parts>;

/// The hash of up to four strings, one after the other.
template <class Unit, SpongeKind Kind, size_t Size>
RINGFENCE_INLINE auto digest(Unit& unit, When when, HashFunction<Kind, Size> /*function*/,
                             const auto&... inputs) {
  static_assert(sizeof...(inputs) <= std::tuple_size_v<decltype(HashJob::input)>);
  return DigestOf<Unit, Size>(unit.hashes, when, [&](MutableBytes out) {
    return start_hash(unit.hashes, Kind, out, {view(inputs)...});
  });
}

/// The hash of an output that is still to be written. With several lanes it runs beside the other
/// hashes: at once if an earlier pass has written that output, and else as far as `write` has
/// filled it from its start. With one lane it runs when it is read.
template <class Unit, SpongeKind Kind, size_t Size>
class HashOfOutput {
 public:
  HashOfOutput(Unit& unit, HashFunction<Kind, Size> /*function*/, Bytes output,
               [[maybe_unused]] bool is_written)
      : hashes_(unit.hashes), output_(output), job_(unit.hashes, 0) {
    if constexpr (Unit::Hashes::has_lanes) {
      const HashJob job = hash_job(Kind, bytes_.view(), output);
      job_.replace(is_written ? hashes_.add(job) : hashes_.add_growing(job));
    }
  }

  FixedBytes<Size> view() const {
    if constexpr (!Unit::Hashes::has_lanes) start_hash(hashes_, Kind, bytes_.view(), {output_});
    job_.wait();
    return bytes_.view();
  }

 private:
  mutable SecretString<Size, Unit::parts> bytes_;
  typename Unit::Hashes& hashes_;
  Bytes output_;
  [[no_unique_address]] Pending<typename Unit::Hashes> job_;
};

}  // namespace ringfence::detail::compose
