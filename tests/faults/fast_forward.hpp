// Spares a faulted run the parts of a call that its fault does not reach.
//
// The clean run is cut into stretches where functions begin and end. If a faulted run comes to the
// start of one, and every register and byte that the stretch reads is as it was in the clean run,
// then the stretch can only do what it did there, and its results are copied in. A Keccak
// permutation on other input is computed on the host, unless its constants are damaged.
#pragma once

#include "trace.hpp"

namespace faults {

class FastForward {
 public:
  /// `trace` is of `call`. Takes the block hook of `worker`.
  FastForward(const Image& image, const Call& call, const Trace& trace, Machine& worker);
  FastForward(const FastForward&) = delete;
  FastForward& operator=(const FastForward&) = delete;

  /// Before each run.
  void expect(const Fault& fault);

 private:
  /// Neighbouring bytes of RAM, and where `values_` has what they held.
  struct Piece {
    u32 offset;
    u32 size;
    std::size_t values;
  };
  struct Stretch {
    u32 begin;  ///< as steps
    u32 end;
    u32 next;  ///< the address at its end
    const Machine::Registers* before;
    const Machine::Registers* after;
    std::uint64_t needs;  ///< registers, as in `Instruction`
    std::uint64_t changes;
    std::vector<Piece> loads{};
    std::vector<Piece> stores{};
    Regions tables{};      ///< what it reads of the flash
    bool copyable = true;  ///< not if it reaches a peripheral, or a hook acted in it
  };
  /// A stretch, with its stack pointer and a word that it loads, by which most are ruled out.
  struct Candidate {
    u32 stretch;
    u32 stack = 0;
    u32 offset = 0;
    u32 word = 0;
    u32 mask = 0;
  };
  struct Station {
    std::vector<Candidate> candidates;  ///< the stretches that start at this address
    std::optional<bool> interleaved{};  ///< set if a permutation does
  };
  class LazyRegisters;

  void cut(const Trace& trace);
  void record_memory(const Image& image, const Call& call, const Trace& trace);
  std::vector<Piece> pieces_of(std::vector<std::pair<u32, std::uint8_t>>& bytes);
  Candidate candidate(u32 index) const;
  void arrive(u32 address);
  bool applies(const Stretch& stretch, LazyRegisters& registers) const;
  bool reads_damage(const Stretch& stretch) const;

  Machine& worker_;
  std::vector<Stretch> stretches_;
  Buffer values_;
  std::unordered_map<u32, Station> stations_;
  std::vector<bool> maybe_station_ = std::vector<bool>(1 << 19);
  u32 cursor_ = 0;  ///< the run is thought to be in this stretch, or soon after it
  std::optional<u32> damaged_;
  bool stack_moved_ = false;
};

}  // namespace faults
