// Random bytes that are drawn once, for a call that runs in two passes.
#pragma once

#include "ringfence/core/secret.hpp"

namespace ringfence::detail::compose {

/// Records up to two draws of 32 bytes, and plays them back.
class Tape {
 public:
  /// A draw is made into a pattern. One that did not happen, or fell short, leaves a part of that,
  /// and one that went astray overwrites its margins.
  RINGFENCE_NOINLINE bool record(MutableBytes out, auto& source) {
    const size_t turn = recorded_ % draws;
    for (size_t i = 0; i < room_.size(); ++i) room_[i] = pattern(turn, i);
    const MutableBytes drawn(reinterpret_cast<u8*>(&room_[1]), draw_size);
    source_ = std::addressof(source);
    const bool filled = source.fill(drawn);
    // Each pass has the source's answer for itself.
    volatile bool answer = filled;
    *static_cast<volatile bool*>(&answers_[turn]) = filled;
    copy_bytes(bytes_[turn], drawn);
    copy_bytes(out.first<draw_size>(), drawn);
    ++recorded_;
    for (size_t i = 0; answer && i < room_.size(); ++i) {
      const u32 untouched = zero_mask(fold_to_32(room_[i] ^ pattern(turn, i)));
      flaws_ |= i == 0 || i == room_.size() - 1 ? ~untouched : untouched;
    }
    return answer;
  }

  /// The first pass must have drawn from this `source`, and not through a stale address.
  RINGFENCE_NOINLINE bool replay(MutableBytes out, const void* source) noexcept {
    flaws_ |= source != source_;
    const size_t turn = replayed_++ % draws;
    copy_bytes(out.first<draw_size>(), bytes_[turn]);
    return answers_[turn];
  }

  u32 flaws() const noexcept { return flaws_; }

 private:
  static constexpr size_t draw_size = 32;
  static constexpr size_t draws = 2;

  /// A sound source gives one of these words once in 2^62 draws. Each draw has its own, or the
  /// margins of the first would hide that the second's pattern went astray.
  static constexpr u64 pattern(size_t turn, size_t i) noexcept {
    return 0xD1B5'4A32'D192'ED03 + 8 * turn + i;
  }

  std::array<u64, draw_size / 8 + 2> room_{};
  std::array<ByteArray<draw_size>, draws> bytes_{};
  std::array<bool, draws> answers_{};
  const void* source_ = nullptr;
  size_t recorded_ = 0;
  size_t replayed_ = 0;
  u32 flaws_ = 0;
};

/// The random source of one pass.
template <class Random>
struct Taped {
  bool fill(MutableBytes out) const {
    return replays ? tape.replay(out, std::addressof(source)) : tape.record(out, source);
  }

  Random& source;
  Tape& tape;
  bool replays;
};

}  // namespace ringfence::detail::compose
