// The checksums of check/checksum.hpp, at the same points, for a run-time ring with small leaves.
#pragma once

#include "ringfence/check/detail/weights.hpp"
#include "ringfence/dynamic/detail/quotient.hpp"

namespace ringfence::detail {

struct WeighingPlan {
  AnyModel model;
  size_t n = 0;
  size_t period = 0;  ///< a multiple of the lanes and of the leaves' degree
  size_t kept = 0;    ///< that degree if it is a power of two, and else the period
  size_t batch = 1;   ///< how many products one fold takes
};
using WeighingKernel = u32 (*)(const WeighingPlan&, u8* totals, const u8* values,
                               const u8* weights);

}  // namespace ringfence::detail

#define RINGFENCE_KERNELS "ringfence/dynamic/kernels/checksum.inl"
#include "ringfence/arch/instantiate.inl"

namespace ringfence::detail {

/// The weights at one point.
class CheckPoint {
 public:
  /// As many sums as the leaves have degree, each plus `checksum_bias`. The last entry is not zero
  /// only if they were computed, of canonical words.
  using Sums = std::array<u64, max_vector_leaf + 1>;

  /// Null unless the ring has leaves that multiply, and more than `index` points.
  static const CheckPoint* of(const Quotient& ring, size_t index) {
    if (!ring.splits_finely) return nullptr;
    const auto& point = ring.checksums[index].get<CheckPoint>(ring, index);
    return point.kernel_ != nullptr ? &point : nullptr;
  }

  RINGFENCE_SETUP CheckPoint(const Quotient& ring, size_t index)
      : z_(ring.z), d_(ring.transform->leaf_degree()) {
    const Splitting& splitting = ring.transform->splitting();
    const SmallFactors factors(z_.q() - 1, splitting.leaves());
    std::vector<u64> points;
    while (points.size() <= index) points.push_back(choose_point(splitting, factors, points));
    if (points.back() == 0) return;

    tables_ = HeapBytes(2 * ring.bytes());
    u8* next = tables_.data();
    for (const Weighing what : {Weighing::coefficients, Weighing::spectrum}) {
      Residues weights{std::vector<u64>(splitting.leaves())};
      fill_weights(weights, splitting, points.back(), what, 1);
      for (const u64 weight : weights.values) {
        for (size_t k = 0; k < d_; ++k) z_.set(next, k, static_cast<u64>(z_.centered(weight)));
        next += z_.bytes(d_);
      }
    }
    plan_.n = ring.n;
    choose_kernel();
  }

  void weigh(Sums& sums, const u8* words, bool spectral) const {
    const u8* const weights = afresh(tables_.data() + (spectral ? z_.bytes(plan_.n) : 0));
    alignas(cache_line) u8 totals[3 * (std::max)(Sets::widest, size_t{32})];
    const u32 outside = kernel_(plan_, totals, afresh(words), weights);
    const auto collect = [&]<class Word>(const Word* total, const Word* table) {
      for (size_t k = 0; k < d_; ++k) {
        u64 sum = checksum_bias;
        for (size_t i = k; i < plan_.kept; i += d_) {
          const auto x = static_cast<u64>(i64{load_as<std::make_signed_t<Word>>(total + i)});
          sum = z_.add(sum, x + (top_bit_mask(x) & z_.q()));
        }
        sums[k] = sum;
      }
      sums.back() = sealed & zero_mask(outside | reads_as_zero(table, plan_.n));
    };
    z_.with_words(collect, std::as_const(totals), weights);
  }

  /// Zero exactly if the words have the `expected` sums, and both are sound.
  u32 mismatch(const Sums& expected, const u8* words, bool spectral) const {
    Sums actual{};
    weigh(actual, words, spectral);
    u64 bits = (expected.back() ^ sealed) | (actual.back() ^ sealed);
    for (size_t k = 0; k < d_; ++k) bits = opaque(bits | (expected[k] ^ actual[k]));
    return fold_to_32(bits);
  }

  /// The memory of its weights, in which tests make faults.
  MutableBytes tables() const noexcept { return {tables_.data(), tables_.size()}; }

 private:
  static constexpr u64 sealed = 0xC3A5'5A3C;

  struct Residues {
    u64 get(size_t j) const noexcept { return values[j]; }
    void set(size_t j, u64 value) noexcept { values[j] = value; }
    std::vector<u64> values;
  };

  template <size_t MaxVectorBytes = Sets::widest>
  void choose_kernel() {
    dispatch<backend::Auto, MaxVectorBytes>([&]<class Isa>(Isa isa) {
      plan_.period = std::lcm(d_, (std::max)(Isa::vector_bytes / z_.bytes(1), size_t{1}));
      plan_.kept = std::has_single_bit(d_) ? d_ : plan_.period;
      if constexpr (Isa::vector_bytes != 0) {
        if (plan_.n % plan_.period != 0 || !suits_vectors(z_.q())) {
          return choose_kernel<Isa::vector_bytes / 2>();
        }
      }
      with_model<Isa>(z_.q(), [&]<class M>(std::type_identity<M>) {
        const M m(z_.q());
        plan_.model.set(m);
        const u64 room = m.reduced(M::limit).room_under(M::limit);
        while (plan_.batch < plan_.n && m.folded(2 * plan_.batch, m.q - 1, m.q / 2) <= room) {
          plan_.batch *= 2;
        }
        kernel_ = weighing_kernel<M>(isa);
      });
    });
  }

  WordModulus z_;
  size_t d_;
  WeighingPlan plan_;
  WeighingKernel kernel_ = nullptr;
  HeapBytes tables_;
};

}  // namespace ringfence::detail
