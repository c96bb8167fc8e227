// A queue of hashes in one lane, and the steps of a lane, on which a queue with several builds.
#pragma once

#include "ringfence/core/secret.hpp"
#include "ringfence/symmetric/detail/hash_job.hpp"
#include "ringfence/symmetric/detail/keccak_lanes.hpp"

namespace ringfence::detail {

/// Inputs and outputs must live until their job is finished or cancelled, or until the queue's last
/// call. Jobs that nobody waits for may never run.
template <class Permutation, bool HasLanes = (max_lanes_of<Permutation> > 1)>
class HashQueue {
 public:
  /// Names a job. It is never 0.
  using Ticket = size_t;
  /// Whether a job gains from being queued before its output is needed.
  static constexpr bool has_lanes = false;

  HashQueue() noexcept {}  // NOLINT(modernize-use-equals-default): `{}` must not clear the memory
  HashQueue(const HashQueue&) = delete;
  HashQueue& operator=(const HashQueue&) = delete;
  ~HashQueue() {
    wipe(memory_.states);
    wipe(std::span(memory_.blocks).first(lane_count_ * pitch));
  }

  Ticket add(const HashJob& job) noexcept {
    if (entries_[0].unfinished != 0) finish(entries_[0].ticket);
    return enter(0, job);
  }

  /// Runs until that job is done.
  RINGFENCE_NOINLINE void finish(Ticket ticket) noexcept {
    if (entries_[0].ticket != ticket || entries_[0].unfinished == 0) return;
    drain();
    wipe_dead_stack();
  }

  void run(const HashJob& job) noexcept { finish(add(job)); }

  /// Drops what is left of that job, so that its inputs and outputs may go.
  RINGFENCE_NOINLINE void cancel(Ticket ticket) noexcept {
    for (Lane& lane : lanes_) {
      if (lane.entry != nullptr && lane.entry->ticket == ticket) lane.entry = nullptr;
    }
    for (Entry& entry : entries_) {
      if (entry.ticket == ticket) entry.unfinished = 0;
    }
  }

  /// With one lane: the start of the last block that was squeezed, from the state itself.
  void squeeze_again(MutableBytes out) noexcept { state(0).read(0, out); }

  /// How often a permutation was called, on one state or on several.
  size_t calls() const noexcept { return calls_; }

 protected:
  static constexpr size_t max_lanes = max_lanes_of<Permutation>;
  static constexpr size_t capacity = max_lanes > 1 ? 6 : 1;
  static constexpr size_t pitch = block_pitch<Permutation>;

  struct Entry {
    const HashJob* job;
    Ticket ticket;
    u8 pieces;  ///< of its input, up to the last that is not empty
    u8 started;
    u8 column;
    u8 unfinished;
    u16 row_nonce;
  };

  struct Lane {
    Entry* entry;  ///< null if the lane is idle
    u8* out;
    size_t progress;  ///< bytes absorbed, and then units filled
    ByteArray<2> nonce;
    bool squeezing;
  };

  StateBytes<max_lanes, Permutation> state(size_t lane) noexcept { return {&memory_.states[lane]}; }

  RINGFENCE_INLINE Ticket enter(size_t slot, const HashJob& job) noexcept {
    u8 pieces = static_cast<u8>(job.input.size());
    while (pieces > 0 && job.input[pieces - 1].empty()) --pieces;
    new (&jobs_[slot]) HashJob(job);
    entries_[slot] = {
        &jobs_[slot].template as<HashJob>(), ++tickets_, pieces, 0, 0, job.count, job.nonce};
    return tickets_;
  }

  /// Gives a lane the next hash of a job.
  void start(size_t lane, Entry& entry) noexcept {
    const HashJob& job = *entry.job;
    const auto nonce = static_cast<u16>(entry.row_nonce + entry.column * job.column_step);
    lanes_[lane] = {&entry,
                    static_cast<u8*>(job.out) + entry.started * job.stride,
                    0,
                    {static_cast<u8>(nonce), static_cast<u8>(nonce >> 8)},
                    false};
    state(lane).clear();
    ++entry.started;
    if (++entry.column == job.columns) {
      entry.column = 0;
      entry.row_nonce = static_cast<u16>(entry.row_nonce + job.row_step);
    }
  }

  /// Most hashes are of a seed and a nonce, which go straight into the state.
  void begin(size_t index, Entry& entry) noexcept {
    start(index, entry);
    Lane& lane = lanes_[index];
    const HashJob& job = *entry.job;
    const Bytes seed = job.input[0];
    if (entry.pieces == 1 && seed.size() % 8 == 0 && seed.size() < rate_of(job.kind)) {
      const auto nonce = static_cast<u16>(lane.nonce[0] | lane.nonce[1] << 8);
      state(index).begin_with(seed, nonce, job.nonce_size, job.kind);
      lane.squeezing = true;
    }
  }

  void absorb_block(size_t index) noexcept {
    Lane& lane = lanes_[index];
    const HashJob& job = *lane.entry->job;
    size_t skip = lane.progress;
    size_t at = 0;
    const Bytes nonce = Bytes(lane.nonce).first(job.nonce_size);
    for (size_t i = 0, pieces = lane.entry->pieces; i <= pieces; ++i) {
      const Bytes piece = i < pieces ? job.input[i] : nonce;
      if (skip >= piece.size()) {
        skip -= piece.size();
        continue;
      }
      const size_t count = std::min<size_t>(piece.size() - skip, rate_of(job.kind) - at);
      state(index).add(at, piece.subspan(std::exchange(skip, 0), count));
      at += count;
    }
    lane.progress += at;
    if (at < rate_of(job.kind)) {
      state(index).pad(at, job.kind);
      lane.progress = 0;
      lane.squeezing = true;
    }
  }

  void squeeze_block(size_t index) noexcept {
    Lane& lane = lanes_[index];
    const HashJob& job = *lane.entry->job;
    if (job.consumer != nullptr) {
      state(index).read(0, {&memory_.blocks[index * pitch], max_rate});
    } else {
      const size_t count = std::min<size_t>(rate_of(job.kind), job.size - lane.progress);
      state(index).read(0, {lane.out + lane.progress, count});
      lane.progress += count;
    }
  }

  void deliver_block(size_t index) noexcept {
    Lane& lane = lanes_[index];
    const HashJob& job = *lane.entry->job;
    if (job.consumer != nullptr) {
      lane.progress = job.consumer(lane.out, lane.progress, &memory_.blocks[index * pitch]);
    }
    if (lane.progress == job.size) {
      --lane.entry->unfinished;
      lane.entry = nullptr;
    }
  }

  struct Memory {
    alignas(8 * max_lanes) KeccakStates<max_lanes> states;
    ByteArray<max_lanes * pitch + block_slack> blocks;
  } memory_;
  std::array<Uninitialized<HashJob>, capacity> jobs_;
  std::array<Entry, capacity> entries_{};
  std::array<Lane, max_lanes> lanes_{};
  size_t lane_count_ = 1;
  Ticket tickets_ = 0;
  size_t calls_ = 0;

 private:
  /// Runs the job to its end, a block at a time. It is a call, so that its frame is wiped.
  RINGFENCE_NOINLINE void drain() noexcept {
    while (entries_[0].unfinished != 0) {
      if (lanes_[0].entry == nullptr) begin(0, entries_[0]);
      if (!lanes_[0].squeezing) absorb_block(0);
      ++calls_;
      NativeKeccak<Permutation>::permute(memory_.states);
      if (!lanes_[0].squeezing) continue;
      squeeze_block(0);
      deliver_block(0);
    }
  }
};

}  // namespace ringfence::detail
