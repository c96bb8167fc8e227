// Runs a plain bitsliced circuit, written for words of any type, on Boolean shares.
//
// The circuit is called on `Wire`s, which are only the numbers of slots. Its XORs wait in a queue
// until an AND needs one of them, and are then worked off in one step for each share.
#pragma once

#include "ringfence/masking/shares.hpp"

namespace ringfence::masked::detail {

/// Room for `Slots` inputs and gates, each of `Width` words.
template <size_t Slots, size_t Width>
class Circuit {
  static_assert(Slots < 256);

 public:
  struct Wire {
    Circuit* circuit;
    u8 slot;

    Wire operator^(Wire other) const { return {circuit, circuit->queue(slot, other.slot)}; }
    Wire operator~() const { return {circuit, circuit->queue(slot, ones)}; }
    Wire operator&(Wire other) const { return {circuit, circuit->multiply(slot, other.slot)}; }
    Wire operator|(Wire other) const { return *this ^ other ^ (*this & other); }
  };

  explicit Circuit(Masks& masks) noexcept : masks_(masks) {}

  /// Word w of slot i is at i·Width + w. The inputs go first, and `run` leaves the outputs there.
  Boolean<Words<Slots * Width>> wires{unset};

  /// `gates` takes an array of `Inputs` wires, and returns an array of other wires.
  template <size_t Inputs, class Gates>
  RINGFENCE_NOINLINE void run(Gates gates) {
    std::array<Wire, Inputs> inputs;
    for (used_ = 0; used_ < Inputs; ++used_) inputs[used_] = {this, static_cast<u8>(used_)};
    const auto outputs = gates(inputs);
    flush();
    each_share(masks_, [&](size_t s) {
      for (size_t i = 0; i < outputs.size(); ++i) {
        copy_words(at(s, i), at(s, outputs[i].slot), Width);
      }
    });
  }

 private:
  static constexpr u8 ones = 255;
  struct Sum {
    u8 out, left, right;
  };

  u32* at(size_t s, size_t slot) { return share(wires, s).data() + slot * Width; }

  u8 new_slot() {
    if (used_ < Slots) return static_cast<u8>(used_++);
    Supply::of(masks_).note(Status::out_of_range);
    return 0;
  }

  RINGFENCE_NOINLINE u8 queue(u8 left, u8 right) {
    if (waiting_ == queue_.size()) flush();
    const u8 out = new_slot();
    queue_[waiting_++] = {out, left, right};
    return out;
  }

  RINGFENCE_NOINLINE u8 multiply(u8 left, u8 right) {
    if (waiting_ != 0 && std::max<u8>(left, right) >= queue_[0].out) flush();
    const u8 out = new_slot();
    and_many(both(wires, out * Width), both(wires, left * Width), both(wires, right * Width), Width,
             masks_);
    return out;
  }

  void flush() {
    each_share(masks_, [this](size_t s) {
      for (const Sum& sum : std::span(queue_).first(waiting_)) {
        u32* out = at(s, sum.out);
        const u32* left = at(s, sum.left);
        if (sum.right == ones) {
          for (size_t w = 0; w < Width; ++w) out[w] = left[w] ^ if_first(s);
        } else {
          const u32* right = at(s, sum.right);
          RINGFENCE_UNROLL
          for (size_t w = 0; w < Width; ++w) out[w] = left[w] ^ right[w];
        }
      }
    });
    waiting_ = 0;
  }

  Masks& masks_;
  size_t used_ = 0;
  size_t waiting_ = 0;
  std::array<Sum, 40> queue_{};
};

}  // namespace ringfence::masked::detail
