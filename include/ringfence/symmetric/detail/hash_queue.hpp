// Independent hashes that share the lanes of one permutation.
//
// Several states cost about as much as one, so what counts is the number of calls. A scheme queues
// each hash as soon as its input is known, and waits for it only when it needs the output. While
// it waits for one, the other lanes work through the rest of the queue.
#pragma once

#include "ringfence/symmetric/detail/hash_queue_base.hpp"

namespace ringfence::detail {

template <class Permutation>
class HashQueue<Permutation, true> : HashQueue<Permutation, false> {
  using Base = HashQueue<Permutation, false>;
  using Base::calls_, Base::entries_, Base::lane_count_, Base::lanes_, Base::memory_;
  using Base::capacity, Base::max_lanes, Base::pitch;
  using Base::state;
  using typename Base::Entry;
  using typename Base::Lane;

 public:
  using Base::calls, Base::cancel;
  using typename Base::Ticket;
  static constexpr bool has_lanes = true;

  HashQueue() noexcept {
    lane_count_ = KeccakLanes<Permutation>::most();
    wipe(memory_.states);  // idle lanes are permuted too
  }
  HashQueue(const HashQueue&) = delete;
  HashQueue& operator=(const HashQueue&) = delete;
  ~HashQueue() {
    if (growing_.entry != nullptr) wipe(growing_.parked.state);
    wipe_dead_stack();
  }

  Ticket add(const HashJob& job) noexcept {
    size_t slot = 0;
    while (slot < capacity && (entries_[slot].unfinished != 0 || is_growing(entries_[slot])))
      ++slot;
    if (slot == capacity) {
      slot = is_growing(entries_[0]) ? 1 : 0;
      finish(entries_[slot].ticket);
    }
    may_wait_ = true;
    return Base::enter(slot, job);
  }

  /// The same for one hash of one string that is still to be written. It absorbs what
  /// `note_written` reports, and takes all for written when it is awaited. A queue has one such job
  /// at a time: an earlier one must have ended.
  Ticket add_growing(const HashJob& job) noexcept {
    const Ticket ticket = add(job);
    for (Entry& entry : entries_) {
      if (entry.ticket != ticket) continue;
      growing_.entry = &entry;
      entry.started = job.count;  // `next_waiting` passes over it
    }
    growing_.input.begin(job.input[0]);
    growing_.parked.absorbed = 0;
    growing_.is_parked = true;
    return ticket;
  }

  /// Says that these bytes are final. That counts if they continue the string of such a job.
  void note_written(Bytes part) noexcept { growing_.input.note(part); }

  /// As `add` for one hash, in a new queue with lanes. It starts with the second permutation, and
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
    save(0, paused);
    cancel(ticket);
    return true;
  }

  /// As `add`, in a new queue. `job` has the input that the paused one had.
  Ticket resume(const HashJob& job, const PausedHash& paused) noexcept {
    const Ticket ticket = add(job);
    Base::start(0, entries_[0]);
    restore(0, paused);
    return ticket;
  }

  /// Runs until that job is done. The kernels' frames are large, and are wiped with the queue.
  RINGFENCE_NOINLINE void finish(Ticket ticket) noexcept {
    for (Entry& entry : entries_) {
      if (entry.ticket != ticket) continue;
      if (is_growing(entry)) growing_.input.note_all();
      while (entry.unfinished != 0) step(entry, entry.job->count);
    }
  }

  /// Runs until the first `count` hashes of that job are done.
  RINGFENCE_NOINLINE void finish_first(Ticket ticket, size_t count) noexcept {
    for (Entry& entry : entries_) {
      if (entry.ticket != ticket) continue;
      while (entry.unfinished != 0 && !has_finished(entry, count)) step(entry, count);
    }
  }

  void run(const HashJob& job) noexcept { finish(add(job)); }

 private:
  /// The job of `add_growing`. While it lacks input it is parked, since an idle lane's state is
  /// lost.
  struct Growing {
    Entry* entry = nullptr;
    bool is_parked = false;
    size_t lane = 0;
    GrowingInput input;
    PausedHash parked;
  };

  bool is_growing(const Entry& entry) const noexcept { return &entry == growing_.entry; }

  void save(size_t lane, PausedHash& paused) const noexcept {
    for (size_t i = 0; i < 25; ++i) paused.state[i] = memory_.states[i * max_lanes + lane];
    paused.absorbed = lanes_[lane].progress;
  }
  void restore(size_t lane, const PausedHash& paused) noexcept {
    for (size_t i = 0; i < 25; ++i) memory_.states[i * max_lanes + lane] = paused.state[i];
    lanes_[lane].progress = paused.absorbed;
  }

  bool has_finished(const Entry& entry, size_t count) const noexcept {
    if (entry.started < count) return false;
    const u8* end = static_cast<const u8*>(entry.job->out) + count * entry.job->stride;
    for (const Lane& lane : lanes_) {
      if (lane.entry == &entry && lane.out < end) return false;
    }
    return true;
  }

  /// Parks the growing job if its next block is not written. Once that is, it comes before all
  /// others, as the longest chain.
  void tend_growing(size_t first_free) noexcept {
    Entry& entry = *growing_.entry;
    const SpongeKind kind = entry.job->kind;
    if (!growing_.is_parked) {
      Lane& lane = lanes_[growing_.lane];
      if (lane.squeezing || growing_.input.has_block(lane.progress, kind)) return;
      save(growing_.lane, growing_.parked);
      lane.entry = nullptr;
      growing_.is_parked = true;
    } else if (growing_.input.has_block(growing_.parked.absorbed, kind)) {
      size_t lane = first_free;
      while (lane < cheap_lanes_ && lanes_[lane].entry != nullptr) ++lane;
      if (lane == cheap_lanes_) return;
      lanes_[lane] = {&entry, static_cast<u8*>(entry.job->out), 0, {}, false};
      if (growing_.parked.absorbed == 0) state(lane).clear();
      if (growing_.parked.absorbed != 0) restore(lane, growing_.parked);
      growing_.lane = lane;
      growing_.is_parked = false;
      in_use_ = (std::max)(in_use_, lane + 1);
    }
  }

  /// The awaited job comes first, and then the oldest. But a growing job waits for the `needed`
  /// hashes of a row and for the noise that is added to it, so then the later rows come last.
  Entry* next_waiting(Entry& awaited, size_t needed) noexcept {
    const bool has_more = awaited.started < awaited.job->count;
    if (has_more && (growing_.entry == nullptr || awaited.started < needed)) return &awaited;
    Entry* oldest = nullptr;
    for (Entry& entry : entries_) {
      const bool waiting =
          entry.unfinished != 0 && entry.started < entry.job->count && &entry != &awaited;
      if (waiting && (oldest == nullptr || entry.ticket < oldest->ticket)) oldest = &entry;
    }
    return oldest == nullptr && has_more ? &awaited : oldest;
  }

  /// Lanes past the cheap ones pay only if all stay busy, as with a matrix of ML-DSA.
  bool pays_for_lane(const Entry& entry, size_t lane) const noexcept {
    constexpr size_t bulk = 16384;
    const HashJob& job = *entry.job;
    return lane < cheap_lanes_ || (job.count * job.stride >= bulk &&
                                   job.count >= entry.started + lane_count_ - lane + cheap_lanes_);
  }

  /// Gives waiting hashes to the idle lanes from `first` on.
  void fill_lanes(size_t first, Entry& awaited, size_t needed) noexcept {
    Entry* next = nullptr;
    for (size_t i = first; i < lane_count_; ++i) {
      if (lanes_[i].entry != nullptr) continue;
      if (next == nullptr || next->started == next->job->count || next->started == needed)
        next = next_waiting(awaited, needed);
      may_wait_ = next != nullptr;
      if (!may_wait_ || !pays_for_lane(*next, i)) return;
      Base::begin(i, *next);
      in_use_ = (std::max)(in_use_, i + 1);
    }
  }

  /// Most blocks of a long input are a key's, at the rate of SHA3-256 and SHAKE256.
  RINGFENCE_INLINE void absorb(size_t index) noexcept {
    constexpr size_t rate = rate_of(shake256_kind);
    Lane& lane = lanes_[index];
    const HashJob& job = *lane.entry->job;
    if (rate_of(job.kind) == rate && lane.progress + rate <= job.input[0].size()) {
      state(index).template add_words<rate / 8>(&job.input[0][lane.progress]);
      lane.progress += rate;
    } else {
      Base::absorb_block(index);
    }
  }

  /// The first lane that the next permutation may use. It starts a job that was held back.
  size_t first_lane() noexcept {
    if (holds_back_ && calls_ == 0) return 1;
    if (std::exchange(holds_back_, false)) {
      entries_[0].started = 0;
      Base::start(0, entries_[0]);
    }
    return 0;
  }

  /// One permutation, with every lane doing its next block. The first `needed` hashes of a job are
  /// awaited.
  void step(Entry& awaited, size_t needed) noexcept {
    const size_t first_free = first_lane();
    if (growing_.entry != nullptr && growing_.entry->unfinished != 0) tend_growing(first_free);
    if (may_wait_) fill_lanes(first_free, awaited, needed);
    size_t first = max_lanes;
    size_t last = 0;
    size_t squeezing = 0;
    for (size_t i = 0; i < in_use_; ++i) {
      if (lanes_[i].entry == nullptr) continue;
      if (!lanes_[i].squeezing) absorb(i);
      first = (std::min)(first, i);
      last = i;
      squeezing += lanes_[i].squeezing ? 1U : 0U;
    }
    in_use_ = last + 1;
    ++calls_;
    permute_between<Permutation>(memory_.states, (std::min)(first, last), last, cheap_lanes_);
    if (squeezing > 1 &&
        KeccakLanes<Permutation>::split(memory_.blocks.data(), memory_.states.data(), in_use_)) {
      deliver_split_blocks();
    } else if (squeezing > 0) {
      squeeze_blocks(last);
    }
  }

  /// Hands on the output of the lanes up to `last`.
  RINGFENCE_INLINE void squeeze_blocks(size_t last) noexcept {
    // All blocks are copied out before any is consumed: a wide load stalls on recent narrow stores.
    for (size_t i = 0; i <= last; ++i) {
      if (lanes_[i].entry != nullptr && lanes_[i].squeezing) Base::squeeze_block(i);
    }
    for (size_t i = 0; i <= last; ++i) {
      if (lanes_[i].entry != nullptr && lanes_[i].squeezing) Base::deliver_block(i);
    }
  }

  void deliver_split_blocks() noexcept {
    for (size_t i = 0; i < in_use_; ++i) {
      Lane& lane = lanes_[i];
      if (lane.entry == nullptr || !lane.squeezing) continue;
      const HashJob& job = *lane.entry->job;
      if (job.consumer == nullptr && job.size != 0) {
        const size_t count = std::min<size_t>(rate_of(job.kind), job.size - lane.progress);
        // With the size hidden, g++ calls memcpy, which beats its inline `rep movs`.
        std::memcpy(lane.out + lane.progress, &memory_.blocks[i * pitch], opaque(count));
        lane.progress += count;
      }
      Base::deliver_block(i);
    }
  }

  Growing growing_;
  size_t cheap_lanes_ = Permutation::lanes();
  size_t in_use_ = 1;      ///< no later lane is busy
  bool may_wait_ = false;  ///< whether any hash may be waiting for a lane
  bool holds_back_ = false;
};

}  // namespace ringfence::detail
