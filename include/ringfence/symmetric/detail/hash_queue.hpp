// Independent hashes that share the lanes of one permutation.
//
// Eight states cost about as much as one, so what counts is the number of calls. A scheme queues
// each hash as soon as its input is known, and waits for it only when it needs the output. While
// it waits for one, the other lanes work through the rest of the queue.
#pragma once

#include "ringfence/core/secret.hpp"
#include "ringfence/symmetric/detail/sponge.hpp"

namespace ringfence::detail {

/// Takes the next block of output, and returns how much of `out` is then filled.
/// `block_slack` more bytes may be read after the block, and mean nothing.
using BlockConsumer = size_t (*)(void* out, size_t filled, const u8* block);
inline constexpr size_t block_slack = Sets::widest;

/// `count` hashes of the pieces of `input` and a nonce, which differ in their nonce and their
/// output.
struct HashJob {
  SpongeKind kind{};
  std::array<Bytes, 4> input{};

  /// Hash i writes to `out + i·stride`, until `size` bytes, or units of its consumer, are filled.
  void* out = nullptr;
  size_t size = 0;
  size_t stride = 0;
  BlockConsumer consumer = nullptr;

  /// The nonce of hash i, little-endian: nonce + (i mod columns)·column_step + ⌊i /
  /// columns⌋·row_step.
  u8 count = 1;
  u8 nonce_size = 0;
  u8 columns = 255;
  u16 nonce = 0;
  u16 column_step = 1;
  u16 row_step = 0;
};

/// One hash of head ‖ tail, as many bytes as `out` holds.
inline HashJob hash_job(SpongeKind kind, MutableBytes out, Bytes head, Bytes tail = {}) noexcept {
  return {.kind = kind, .input = {head, tail}, .out = out.data(), .size = out.size()};
}

/// A hash that was stopped between two blocks of its input.
struct PausedHash {
  KeccakStates<1> state;
  size_t absorbed;
};

template <class Permutation>
inline constexpr size_t max_lanes_of = 1;
template <class Backend>
inline constexpr size_t max_lanes_of<Keccak<Backend>> = Keccak<Backend>::max_lanes;

/// Inputs and outputs must live until their job is finished or cancelled, or until the queue's last
/// call. Jobs that nobody waits for may never run.
template <class Permutation>
class HashQueue {
  static constexpr size_t max_lanes = max_lanes_of<Permutation>;
  static constexpr size_t capacity = max_lanes > 1 ? 6 : 1;
  static constexpr size_t max_rate = rate_of(shake128_kind);

 public:
  /// Names a job. It is never 0.
  using Ticket = size_t;
  /// Whether a job gains from being queued before its output is needed.
  static constexpr bool has_lanes = max_lanes > 1;

  HashQueue() noexcept {
    if constexpr (max_lanes > 1) {
      lane_count_ = Permutation::lanes();
      wipe(memory_.states);  // idle lanes are permuted too
    }
  }
  HashQueue(const HashQueue&) = delete;
  HashQueue& operator=(const HashQueue&) = delete;
  ~HashQueue() {
    wipe(memory_.states);
    wipe(std::span(memory_.blocks).first(lane_count_ * max_rate));
    if constexpr (max_lanes > 1) wipe_dead_stack();
  }

  Ticket add(const HashJob& job) noexcept {
    size_t slot = 0;
    while (slot < capacity && entries_[slot].unfinished != 0) ++slot;
    if (slot == capacity) {
      slot = 0;
      finish(entries_[0].ticket);
    }
    u8 pieces = static_cast<u8>(job.input.size());
    while (pieces > 0 && job.input[pieces - 1].empty()) --pieces;
    new (&jobs_[slot]) HashJob(job);
    entries_[slot] = {
        &jobs_[slot].template as<HashJob>(), ++tickets_, pieces, 0, 0, job.count, job.nonce};
    return tickets_;
  }

  /// The same for one hash, in a new queue with lanes. It starts with the second permutation, and
  /// the first lane is kept for it.
  Ticket add_behind(const HashJob& job) noexcept {
    const Ticket ticket = add(job);
    entries_[0].started = job.count;
    holds_back_ = true;
    return ticket;
  }

  /// Stops such a job, for another queue to `resume`. If it is not absorbing, it is finished
  /// instead, and the answer is false.
  bool pause(Ticket ticket, PausedHash& paused) noexcept {
    const Lane& lane = lanes_[0];
    if (lane.entry == nullptr || lane.entry->ticket != ticket || lane.squeezing) {
      finish(ticket);
      return false;
    }
    for (size_t i = 0; i < 25; ++i) paused.state[i] = memory_.states[i * max_lanes];
    paused.absorbed = lane.progress;
    cancel(ticket);
    return true;
  }

  /// As `add`, in a new queue. `job` has the input that the paused one had.
  Ticket resume(const HashJob& job, const PausedHash& paused) noexcept {
    const Ticket ticket = add(job);
    start(0, entries_[0]);
    for (size_t i = 0; i < 25; ++i) memory_.states[i * max_lanes] = paused.state[i];
    lanes_[0].progress = paused.absorbed;
    return ticket;
  }

  /// Runs until that job is done.
  RINGFENCE_NOINLINE void finish(Ticket ticket) noexcept {
    for (Entry& entry : entries_) {
      if (entry.ticket != ticket || entry.unfinished == 0) continue;
      while (entry.unfinished != 0) step(entry);
      // The vector kernels' frames are large. They are wiped with the caller's scratch space.
      if constexpr (max_lanes == 1) wipe_dead_stack();
    }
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

 private:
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

  /// The awaited job comes first, and then the oldest.
  Entry* next_waiting(Entry& awaited) noexcept {
    if (awaited.started < awaited.job->count) return &awaited;
    Entry* oldest = nullptr;
    for (Entry& entry : entries_) {
      const bool waiting = entry.unfinished != 0 && entry.started < entry.job->count;
      if (waiting && (oldest == nullptr || entry.ticket < oldest->ticket)) oldest = &entry;
    }
    return oldest;
  }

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

  void permute(size_t busy, size_t last) noexcept {
    ++calls_;
    if constexpr (max_lanes == 1) {
      NativeKeccak<Permutation>::permute(memory_.states);
    } else if (busy == 1) {
      Permutation::template permute_some<1>(&memory_.states[last], max_lanes);
    } else {
      Permutation::permute_lanes(memory_.states);
    }
  }

  /// The first lane that the next permutation may use. It starts a job that was held back.
  RINGFENCE_INLINE size_t first_lane() noexcept {
    if constexpr (has_lanes) {
      if (holds_back_ && calls_ == 0) return 1;
      if (std::exchange(holds_back_, false)) {
        entries_[0].started = 0;
        start(0, entries_[0]);
      }
    }
    return 0;
  }

  /// One permutation, with every lane doing its next block.
  void step(Entry& awaited) noexcept {
    size_t busy = 0;
    size_t last = 0;
    Entry* next = &awaited;
    for (size_t i = first_lane(); i < lane_count_; ++i) {
      if (lanes_[i].entry == nullptr) {
        if (next != nullptr) next = next_waiting(awaited);
        if (next == nullptr) continue;
        start(i, *next);
      }
      if (!lanes_[i].squeezing) absorb_block(i);
      ++busy;
      last = i;
    }
    permute(busy, last);
    // All blocks are copied out before any is consumed: a wide load stalls on recent narrow stores.
    for (size_t i = 0; i <= last; ++i) {
      if (lanes_[i].entry != nullptr && lanes_[i].squeezing) squeeze_block(i);
    }
    for (size_t i = 0; i <= last; ++i) {
      if (lanes_[i].entry != nullptr && lanes_[i].squeezing) deliver_block(i);
    }
  }

  void squeeze_block(size_t index) noexcept {
    Lane& lane = lanes_[index];
    const HashJob& job = *lane.entry->job;
    if (job.consumer != nullptr) {
      state(index).read(0, {&memory_.blocks[index * max_rate], max_rate});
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
      lane.progress = job.consumer(lane.out, lane.progress, &memory_.blocks[index * max_rate]);
    }
    if (lane.progress == job.size) {
      --lane.entry->unfinished;
      lane.entry = nullptr;
    }
  }

  struct Memory {
    alignas(8 * max_lanes) KeccakStates<max_lanes> states;
    ByteArray<max_lanes * max_rate + block_slack> blocks;
  } memory_;
  std::array<Uninitialized<HashJob>, capacity> jobs_;
  std::array<Entry, capacity> entries_{};
  std::array<Lane, max_lanes> lanes_{};
  size_t lane_count_ = 1;
  Ticket tickets_ = 0;
  size_t calls_ = 0;
  [[no_unique_address]] std::conditional_t<has_lanes, bool, std::false_type> holds_back_{};
};

}  // namespace ringfence::detail
