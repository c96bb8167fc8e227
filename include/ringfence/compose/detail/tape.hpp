// Random bytes that are drawn once, for a call that runs in two passes.
#pragma once

#include "ringfence/core/secret.hpp"

namespace ringfence::detail::compose {

/// Records up to two draws of 32 bytes, and plays them back.
class Tape {
 public:
  /// A draw is made into a pattern. One that did not happen, or fell short, leaves a part of that,
  /// and one that went astray overwrites its margins. Each pass copies it out for itself.
  RINGFENCE_NOINLINE bool record(MutableBytes out, auto& source) {
    const size_t turn = recorded_++ % draws;
    Room& room = rooms_[turn];
    for (size_t i = 0; i < room.size(); ++i) room[i] = pattern(i);
    source_ = std::addressof(source);
    const bool filled = source.fill(drawn(turn));
    // Each pass has the source's answer for itself.
    volatile bool answer = filled;
    *static_cast<volatile bool*>(&answers_[turn]) = filled;
    copy_bytes(out.first<draw_size>(), drawn(turn));
    return answer;
  }

  /// The first pass must have drawn from this `source`, and not through a stale address.
  RINGFENCE_NOINLINE bool replay(MutableBytes out, const void* source) noexcept {
    flaws_ |= source != source_;
    const size_t turn = replayed_++ % draws;
    const Room& room = rooms_[turn];
    for (size_t i = 0; answers_[turn] && i < room.size(); ++i) {
      const u32 untouched = zero_mask(fold_to_32(room[i] ^ pattern(i)));
      flaws_ |= i == 0 || i == room.size() - 1 ? ~untouched : untouched;
    }
    copy_bytes(out.first<draw_size>(), drawn(turn));
    return answers_[turn];
  }

  u32 flaws() const noexcept { return flaws_; }

 private:
  static constexpr size_t draw_size = 32;
  static constexpr size_t draws = 2;
  using Room = std::array<u64, draw_size / 8 + 2>;

  /// A sound source gives one of these words once in 2^62 draws.
  static constexpr u64 pattern(size_t i) noexcept { return 0xD1B5'4A32'D192'ED03 + i; }

  RINGFENCE_INLINE MutableBytes drawn(size_t turn) noexcept {
    return {reinterpret_cast<u8*>(&rooms_[turn][1]), draw_size};
  }

  std::array<Room, draws> rooms_{};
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
