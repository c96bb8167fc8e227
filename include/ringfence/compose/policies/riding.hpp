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
  std::array<ByteArray<64>, 2> short_hashes;  ///< each pass's own. Both work from the first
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

  void join(RidingHashes& hashes, size_t pass, bool has_long_hash) noexcept {
    hashes_ = &hashes;
    pass_ = pass;
    has_long_hash_ = has_long_hash;
  }

  /// Starts `job` a block behind the policy's own long hash. So a fault in all lanes at once does
  /// not spoil two equal hashes alike.
  size_t carry(const HashJob& job) noexcept { return unit_.hashes.add_behind(job); }
  void await(size_t ticket) noexcept { unit_.hashes.finish(ticket); }

  template <class Function, size_t KeySize>
  RINGFENCE_INLINE auto open(const KeyHash<Function, KeySize>& hash) {
    if (has_long_hash_) return this->given_hash(FixedBytes<32>(hashes_->long_hash));
    return Base::open(hash);
  }

  RINGFENCE_INLINE auto start_hash(auto function, auto&... inputs) {
    if (has_long_hash_) return this->given_hash(FixedBytes<32>(hashes_->long_hash));
    return Base::start_hash(function, inputs...);
  }

  template <SpongeKind Kind>
  RINGFENCE_INLINE ShortHash hash(HashFunction<Kind, 64> /*function*/, const auto&... inputs) {
    const size_t ticket =
        compose::start_hash(unit_.hashes, Kind, hashes_->short_hashes[pass_], {view(inputs)...});
    if (pass_ == 0) await(ticket);
    return {{unit_.hashes, ticket}, hashes_->short_hashes.front()};
  }

 private:
  RidingHashes* hashes_ = nullptr;
  size_t pass_ = 0;
  bool has_long_hash_ = false;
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
    job_ = hash_job(Kind, hashes_->long_hash, head, tail);
  }

  /// Does the `work` of a pass. It would take two faults for both to use the same long hash.
  RINGFENCE_INLINE void run(size_t pass, Ops& ops, auto work) {
    ops.join(*hashes_, pass, pass != 0 && arrived_);
    const size_t ticket = pass == 0 && job_.out != nullptr ? ops.carry(job_) : 0;
    work();
    if (ticket == 0) return;
    ops.await(ticket);
    arrived_ = true;
  }

  u32 flaws() const noexcept {
    return difference(&hashes_->short_hashes.front(), &hashes_->short_hashes.back(), 64);
  }

 private:
  Secret<RidingHashes> hashes_;
  HashJob job_;
  bool arrived_ = false;
};

}  // namespace ringfence::detail::compose
