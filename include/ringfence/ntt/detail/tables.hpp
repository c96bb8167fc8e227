// The constants of a transform. They are computed, by the compiler where the ring is small enough.
#pragma once

#include "ringfence/ntt/detail/models.hpp"
#include "ringfence/ring/params.hpp"
#include "ringfence/symmetric/detail/tag.hpp"

namespace ringfence::detail {

template <class Table>
inline constexpr Table constant_table = [] {
  Table table{};
  table.fill();
  return table;
}();

/// Not `constexpr`, so the compiler does not attempt it.
template <class Table>
RINGFENCE_NOINLINE const Table* build_table() noexcept {
  static Table table;
  table.fill();
  return &table;
}

/// The one filled instance of `Table`, which belongs to a ring of degree `N`.
template <class Table, size_t N>
RINGFENCE_INLINE const Table& table_for() noexcept {
  if constexpr (N <= compile_time_degree) {
    return constant_table<Table>;
  } else {
    static const Table* const table = build_table<Table>();
    return *table;
  }
}

/// After `level` layers the ring has split into 2^level nodes X^k - c. Walks through their
/// constants c from the left, or those of the left children only, at one product each.
template <class Ring>
class NodeConstants {
  using Z = Zq<Ring::q>;

 public:
  constexpr NodeConstants(size_t level, bool left_only, bool inverted) noexcept {
    const size_t skip = left_only ? 1 : 0;
    const auto power = [inverted](u64 e) {
      e %= Ring::root_order;
      return Z::from_canonical(Ring::root).pow(inverted ? Ring::root_order - e : e);
    };
    current_ = power(exponent(level, 0));
    for (size_t bit = 0; bit + skip < level; ++bit) {
      const size_t j = size_t{1} << bit;
      steps_[bit] =
          power(Ring::root_order + exponent(level, j << skip) - exponent(level, (j - 1) << skip));
    }
  }

  constexpr Z next() noexcept {
    const Z result = current_;
    current_ *= steps_[__builtin_ctzll(++count_)];
    return result;
  }

 private:
  /// Node X^2k - ω^e has the children X^k - ω^(e/2) and X^k + ω^(e/2). The trinomial's are
  /// the two roots of order six.
  static constexpr u64 exponent(size_t level, size_t j) noexcept {
    constexpr u64 order = Ring::root_order;
    u64 e = Ring::shape == Shape::cyclic ? 0 : order / 2;
    for (size_t depth = 0; depth < level; ++depth) {
      const u64 right = (j >> (level - 1 - depth)) & 1;
      const bool top = Ring::shape == Shape::trinomial && depth == 0;
      e = top ? order / 6 * (1 + 4 * right) : e / 2 + right * (order / 2);
    }
    return e;
  }

  Z current_;
  Z steps_[Ring::layers + 1];
  u64 count_ = 0;
};

/// Multipliers as two arrays, and after them what any set's `spread` may read beyond its entries.
template <class Model, size_t Count>
struct Multipliers {
  using Entry = typename Model::Entry;
  static constexpr size_t slack = (Sets::table_slack + sizeof(Entry) - 1) / sizeof(Entry);

  template <u64 q>
  constexpr void set(size_t i, Zq<q> w) noexcept {
    const Multiplier<Entry> entry = Model::multiplier(w);
    factor[i] = entry.factor;
    helper[i] = entry.helper;
  }

  alignas(alignment_for<Entry>(sizeof(Entry) * Count)) Entry factor[Count];
  Entry helper[Count + slack];
};

/// Entry 2^l + j splits node j of layer l. In the forward table of the trinomial ring, entries 1
/// and 0 are the constants of the first layer's left and right child.
template <class Ring, class Model, bool Inverse>
struct Twiddles : Multipliers<Model, Ring::leaves> {
  constexpr void fill() noexcept {
    for (size_t layer = 0; layer < Ring::layers; ++layer) {
      NodeConstants<Ring> constants(layer + 1, true, Inverse);
      for (size_t i = size_t{1} << layer; i < size_t{2} << layer; ++i)
        this->set(i, constants.next());
    }
    if constexpr (Ring::shape == Shape::trinomial) {
      this->set(0, 1 - NodeConstants<Ring>(1, true, Inverse).next());
    }
  }
};

/// Entry j is γ of leaf j.
template <class Ring, class Model>
struct LeafConstants : Multipliers<Model, Ring::leaves> {
  constexpr void fill() noexcept {
    NodeConstants<Ring> constants(Ring::layers, false, false);
    for (size_t j = 0; j < Ring::leaves; ++j) this->set(j, constants.next());
  }
};

/// The factors of the inverse transform's last layer, which also divides by the number of leaves.
/// With children A = lo + u·hi and B = lo + v·hi,
///   hi = (A - B) / (u - v)   and   lo = (A + B) / 2 - hi·(u + v) / 2.
/// Entries 0 to 2 are for a spectrum, and 3 to 5 for products that still lack the radix.
template <class Ring, class Model>
struct LastLayer : Multipliers<Model, 6> {
  static constexpr size_t of_sum = 0;
  static constexpr size_t of_difference = 1;
  static constexpr size_t correction = 2;
  static constexpr size_t for_products = 3;

  constexpr void fill() noexcept {
    using Z = Zq<Ring::q>;
    const Z u = NodeConstants<Ring>(Ring::layers > 0 ? 1 : 0, true, false).next();
    const Z v = Ring::shape == Shape::trinomial ? 1 - u : -u;
    const Z slope = (u - v).inverse();
    Z scale = Z{Ring::leaves}.inverse();
    for (const size_t first : {size_t{0}, for_products}) {
      this->set(first + of_sum, scale);
      this->set(first + of_difference, 2 * scale * slope);
      this->set(first + correction, (u + v) * scale * slope);
      scale *= radix<Ring::q, Model::radix_bits>;
    }
  }
};

}  // namespace ringfence::detail
