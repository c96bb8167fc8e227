// What the kernels of a run-time transform are told: its passes, its reductions and its tables.
#pragma once

#include "ringfence/dynamic/detail/memory.hpp"
#include "ringfence/ntt/detail/passes.hpp"

namespace ringfence::detail {

/// Whether a model has room for all forward layers. It then reduces only for the sake of the
/// spectrum: before the last layer if that is within registers, and else after it.
template <class M>
inline constexpr bool is_roomy = !M::rounds;

/// Whether any modulus of a model's class reduces there, in a layer across registers or within
/// them. If none does, no code is compiled for it.
template <class M>
constexpr bool may_reduce(Place place, bool within) noexcept {
  if (place == Place::left) return within || !is_roomy<M>;
  if (place == Place::product) return M::radix_bits >= 64;
  if (place == Place::entry) return M::radix_bits != 0 && !is_roomy<M>;
  return true;
}

/// The bit of `PassPlan::reductions` for a place in one of the pass's layers.
constexpr u64 reduction_bit(Place place, size_t depth) noexcept {
  const auto index = static_cast<size_t>(place);
  return u64{1} << (place <= Place::product ? 5 + 3 * depth + index : index - 3);
}

/// One pass over the nodes of layer `start`.
struct PassPlan {
  size_t start;
  size_t count;   ///< its layers across registers
  size_t inner;   ///< and within them, which only the tail has
  size_t block;   ///< the words of a node
  size_t stride;  ///< the words from one register to the next
  bool narrow;    ///< which of two kernels runs it
  bool innermost;
  u64 reductions[2] = {};  ///< for a lazy spectrum, and for a canonical one

  RINGFENCE_SETUP void place_reductions(const Schedule<max_layers>& schedule, u64 q,
                                        bool roomy) noexcept {
    for (size_t index = 0; index <= static_cast<size_t>(Place::high); ++index) {
      const auto place = static_cast<Place>(index);
      for (size_t depth = 0; depth < count + inner; ++depth) {
        if (schedule.at(place, start + depth).needed()) {
          reductions[0] |= reduction_bit(place, depth);
        }
      }
    }
    const u64 last = reduction_bit(Place::spectrum, 0);
    reductions[1] = (reductions[0] & ~last) | (schedule.spectrum.bound >= q ? last : 0);
    if (roomy && inner == 0) reductions[0] = reductions[1] |= last;
  }
};

/// The bytes of a word, the lanes of a register, and the most layers across registers of the two
/// kernels.
///
/// The narrow one is for the trinomial's first layer and its tail, and for what is too small for
/// the wide one. Where there is none, the two are the same.
struct PassSizes {
  size_t word;
  size_t width;
  size_t wide;
  size_t narrow;
};

/// Spreads the layers evenly over passes. None, if the ring is too small for these kernels.
RINGFENCE_SETUP inline std::vector<PassPlan> plan_passes(size_t n, size_t layers, bool trinomial,
                                                         PassSizes sizes) {
  const size_t across = n % sizes.width == 0 ? complete_layers(n / sizes.width) : 0;
  if (across < sizes.narrow) return {};
  const bool narrow_tail = trinomial || across < sizes.wide;
  const size_t end = layers > across ? across - (narrow_tail ? sizes.narrow : sizes.wide) : layers;

  std::vector<PassPlan> passes;
  for (size_t start = 0; start < layers;) {
    const bool tail = start == end;
    const bool narrow = (trinomial && (start == 0 || tail)) || start + sizes.wide > across;
    const size_t most = narrow ? sizes.narrow : sizes.wide;
    size_t count =
        tail ? most : portable::layers_of_pass(end - start, most, (n >> start) * sizes.word);
    if (narrow && !tail) count = (std::min)(most, end - start);
    // The next pass, however few its layers, must find blocks that fill its registers.
    if (start + count < end) count = (std::min)(count, across - sizes.narrow - start);
    const size_t inner = tail ? layers - across : 0;
    const size_t registers = size_t{trinomial && narrow ? 3U : 1U} << most;
    passes.push_back({start, count, inner, n >> start, (n >> start) / registers, narrow,
                      start + count + inner == layers});
    start += count + inner;
  }
  return passes;
}

/// The bytes of any model. All with 32-bit words start with the members of a `Shoup32`.
class AnyModel {
 public:
  template <class M>
  void set(const M& m) noexcept {
    static_assert(sizeof m <= sizeof words_);
    std::memcpy(words_.data(), &m, sizeof m);
  }
  template <class M>
  RINGFENCE_INLINE M as() const noexcept {
    std::array<u8, sizeof(M)> own;
    std::memcpy(own.data(), words_.data(), sizeof own);
    return std::bit_cast<M>(own);
  }

 private:
  std::array<u8, sizeof(model::Sums104)> words_{};
};

template <class Entry>
struct TableView {
  template <class To>
  RINGFENCE_INLINE TableView<To> as() const noexcept {
    return {reinterpret_cast<const To*>(factor), reinterpret_cast<const To*>(helper)};
  }

  const Entry* factor;
  const Entry* helper;
};

/// Moves some registers' worth of leaves between a spectrum and planes.
using Regrouping = void (*)(u8* to, const u8* from, size_t count);

/// All that kernels know of a ring.
struct RingTables {
  AnyModel model;
  size_t n, leaves, leaf_degree;
  Regrouping split, join;
  TableView<u8> forward, inverse, leaf, last;
};

/// What the passes of one transform share. The first forward pass and the innermost inverse one
/// read `in`.
struct TransformJob {
  const RingTables& ring;
  u8* out;
  const u8* in;
  bool canonical;  ///< of a forward transform
  size_t scaling;  ///< of an inverse one
};

/// The operands of Σ a[i]·b[i], each of which starts `offset` bytes after its pointer.
struct TermList {
  const u8* const* a;
  const u8* const* b;
  size_t count;
  size_t offset = 0;
};

/// Where a sum of products of leaves reduces.
struct LeafPlan {
  template <class M>
  LeafPlan(const M& m, size_t degree, bool several, bool is_exact) noexcept : exact(is_exact) {
    const u64 lazy = lazy_bound(m.q);
    Magnitude bound = m.folded(degree, lazy, lazy);
    const Magnitude earlier = several ? m.reduced(M::limit) : Magnitude{0};
    tight = bound + earlier > M::limit;
    bound = (tight ? m.reduced(M::limit) : bound) + earlier;
    if (exact && M::radix_bits != 0) bound = m.twiddled(bound);
    at_end = bound > (exact ? m.q - 1 : lazy);
  }
  LeafPlan() = default;

  bool exact = false;   ///< whether the result has its radix, and is canonical
  bool tight = false;   ///< whether to reduce each operand and each product
  bool at_end = false;  ///< whether to reduce the result
};

/// The kernels of one model on one instruction set.
struct TransformKernels {
  /// It works on `blocks` nodes from `node` on, which start at word `start`.
  using Pass = void (*)(const TransformJob&, const PassPlan&, size_t start, size_t node,
                        size_t blocks);
  using Leaves = void (*)(const RingTables&, LeafPlan, u8* out, const TermList&);

  PassSizes sizes;
  Pass forward[2];  ///< wide and narrow
  Pass inverse[2];
  Leaves leaves = nullptr;  ///< null if they are too large
  Regrouping split = nullptr;
  Regrouping join = nullptr;
};

}  // namespace ringfence::detail
