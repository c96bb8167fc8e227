// How the two passes of a hardened KEM call fill the idle lanes of Keccak.
//
// A pass is as long as its longest chain of permutations, however many lanes there are. So the
// second pass's long hash rides in the first, and the second does not wait for its short one.
#pragma once

#include "ringfence/compose/policies/hashing.hpp"

namespace ringfence::detail::compose {

/// What the passes hand each other.
struct RidingHashes {
  ByteArray<32> long_hash;                    ///< the second pass's own
  PausedHash paused;                          ///< the same, if the first pass ended before it
  std::array<ByteArray<64>, 2> short_hashes;  ///< each pass's own. Both work from the first
};

/// The second pass's long hash, and how far the first has carried it.
struct Ride {
  enum class Stage : u8 { none, paused, done };

  HashJob job;
  Stage stage = Stage::none;
};

/// For an algorithm with one long hash, of a key or by `start_hash`, and one short one by `hash`.
template <class Base>
class RidingOps : public Base {
  using Base::unit_;
  using Job = Pending<HashQueue<typename Base::Keccak>>;

  struct ShortHash {
    ~ShortHash() { job.wait(); }
    FixedBytes<64> view() const { return value; }

    Job job;
    FixedBytes<64> value;
  };

 public:
  using Base::Base;
  using Base::open;

  /// Does the `work` of a pass. The first also carries the ride's job, a block behind its own long
  /// hash. So a fault in all lanes at once does not spoil two equal hashes alike.
  RINGFENCE_INLINE void run(size_t pass, RidingHashes& hashes, Ride& ride, auto work) {
    hashes_ = &hashes;
    ride_ = &ride;
    pass_ = pass;
    const bool carries = pass == 0 && ride.job.out != nullptr;
    const size_t ticket = carries ? unit_.hashes.add_behind(ride.job) : 0;
    work();
    if (!carries) return;
    ride.stage =
        unit_.hashes.pause(ticket, hashes.paused) ? Ride::Stage::paused : Ride::Stage::done;
  }

  template <class Function, size_t KeySize>
  RINGFENCE_INLINE auto open(const KeyHash<Function, KeySize>& hash) {
    return was_carried() ? carried() : Base::open(hash);
  }

  RINGFENCE_INLINE auto start_hash(auto function, auto&... inputs) {
    return was_carried() ? carried() : Base::start_hash(function, inputs...);
  }

  template <SpongeKind Kind>
  RINGFENCE_INLINE ShortHash hash(HashFunction<Kind, 64> /*function*/, const auto&... inputs) {
    const size_t ticket =
        compose::start_hash(unit_.hashes, Kind, hashes_->short_hashes[pass_], {view(inputs)...});
    if (pass_ == 0) unit_.hashes.finish(ticket);
    return {{unit_.hashes, ticket}, hashes_->short_hashes.front()};
  }

 private:
  /// It would take two faults for both passes to use the same long hash.
  bool was_carried() const noexcept { return pass_ != 0 && ride_->stage != Ride::Stage::none; }

  RINGFENCE_INLINE auto carried() {
    const auto start = [&](MutableBytes out) -> size_t {
      HashJob job = ride_->job;
      job.out = out.data();
      if (ride_->stage == Ride::Stage::paused) return unit_.hashes.resume(job, hashes_->paused);
      copy_bytes(out, hashes_->long_hash);
      return 0;
    };
    return DigestOf<typename Base::Unit, 32>(unit_.hashes, When::by_first_use, start);
  }

  RidingHashes* hashes_ = nullptr;
  const Ride* ride_ = nullptr;
  size_t pass_ = 0;
};

/// A member of a plan. With one lane it does nothing.
template <class Base, bool = HashQueue<typename Base::Keccak>::has_lanes>
class Rider {
 public:
  using Ops = Base;

  static void book(auto /*function*/, Bytes /*head*/, Bytes /*tail*/ = {}) noexcept {}
  RINGFENCE_INLINE static void run(size_t /*pass*/, Ops& /*ops*/, auto work) { work(); }
  static u32 flaws() noexcept { return 0; }
};

template <class Base>
class Rider<Base, true> {
 public:
  using Ops = RidingOps<Base>;

  /// Names the long hash, from the second pass's arguments.
  template <SpongeKind Kind>
  void book(HashFunction<Kind, 32> /*function*/, Bytes head, Bytes tail = {}) noexcept {
    ride_.job = hash_job(Kind, hashes_->long_hash, head, tail);
  }

  RINGFENCE_INLINE void run(size_t pass, Ops& ops, auto work) {
    ops.run(pass, *hashes_, ride_, work);
  }

  u32 flaws() const noexcept {
    return difference(&hashes_->short_hashes.front(), &hashes_->short_hashes.back(), 64);
  }

 private:
  Secret<RidingHashes> hashes_;
  Ride ride_;
};

}  // namespace ringfence::detail::compose
