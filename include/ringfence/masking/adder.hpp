// Sums mod 2^64 of Boolean shares, and the conversions between the two sharings of such words.
#pragma once

#include "ringfence/masking/shares.hpp"

namespace ringfence::masked {
namespace detail {

/// Up to `width` sums side by side, so that they share the cost of each step.
class Adder {
 public:
  static constexpr size_t width = 8;

  /// The operands, and afterwards the sums.
  Boolean<Longs<width>> a{unset};
  Boolean<Longs<width>> b{unset};

  /// a += b, on the first `count` words.
  RINGFENCE_NOINLINE void add(size_t count, Masks& masks) {
    and_words(both(product_), both(a), both(b), 2 * count, masks);
    level<1>(count, masks);
    level<2>(count, masks);
    level<4>(count, masks);
    level<8>(count, masks);
    level<16>(count, masks);
    level<32>(count, masks);
    each_share(masks, [this, count](size_t s) {
      for (size_t i = 0; i < count; ++i) {
        share(a, s)[i] ^= (share(b, s)[i] ^ share(product_, s)[i]) << 1;
      }
    });
  }

  /// Sets a and b to the Boolean sharings (x0, 0) and (0, x1), and adds them.
  void add_shares(Both<const u64> x, size_t count, Masks& masks) {
    each_share(masks, [&](size_t s) {
      for (size_t i = 0; i < count; ++i) {
        share(a, s)[i] = x[s][i] & if_first<u64>(s);
        share(b, s)[i] = x[s][i] & ~if_first<u64>(s);
      }
    });
    add(count, masks);
  }

 private:
  /// On entry a run of `Span` bits generates a carry where b ^ product is set, and passes one on
  /// where the second half of `product_` is. This doubles the runs. `a` keeps the carryless sum.
  template <int Span>
  RINGFENCE_INLINE void level(size_t count, Masks& masks) {
    each_share(masks, [this, count](size_t s) {
      for (size_t i = 0; i < count; ++i) {
        u64 generate = share(product_, s)[i];
        u64 propagate = 0;
        if constexpr (Span == 1) {
          propagate = share(a, s)[i] ^= share(b, s)[i];
        } else {
          generate ^= share(b, s)[i];
          propagate = share(product_, s)[count + i];
        }
        share(b, s)[i] = generate;
        share(product_, s)[i] = share(product_, s)[count + i] = propagate;
        share(shifted_, s)[i] = generate << Span;
        share(shifted_, s)[count + i] = propagate << Span;
      }
    });
    and_words(both(product_), both(product_), both(shifted_), (Span == 32 ? 2 : 4) * count, masks);
  }

  Boolean<Longs<2 * width>> product_{unset};
  Boolean<Longs<2 * width>> shifted_{unset};
};

/// Turns `Count` Boolean words into arithmetic ones, in place. `work` is scratch space.
///
/// With x = x' ^ r, the map g -> (x' ^ g) - g is affine over GF(2). So x - r, its value at r, is
/// the XOR of its values at 0, at a random g, and at g ^ r. Two of those would together say
/// something about x, so the first ones wait under a random cover.
template <size_t Count>
void subtract_masks(Both<u64> x, Both<u64> work, Masks& masks) {
  const u32* fresh = Supply::of(masks).words(6 * Count);
  const auto renewal = [fresh](size_t i) { return load_as<u64>(fresh + 6 * i); };
  const auto g = [fresh](size_t i) { return load_as<u64>(fresh + 6 * i + 2); };
  const auto cover = [fresh](size_t i) { return load_as<u64>(fresh + 6 * i + 4); };
  apart(masks, [=] {
    for (size_t i = 0; i < Count; ++i) {
      const u64 masked = x[0][i] ^ renewal(i);
      work[0][i] = ((masked ^ g(i)) - g(i)) ^ masked ^ cover(i);
      x[0][i] = masked;
    }
  });
  apart(masks, [=] {
    for (size_t i = 0; i < Count; ++i) {
      const u64 r = x[1][i] ^ renewal(i);
      work[1][i] = r ^ g(i);
      x[1][i] = r;
    }
  });
  apart(masks, [=] {
    for (size_t i = 0; i < Count; ++i) x[0][i] = ((x[0][i] ^ work[1][i]) - work[1][i]) ^ work[0][i];
  });
  apart(masks, [=] {
    for (size_t i = 0; i < Count; ++i) x[0][i] ^= cover(i);
  });
}

}  // namespace detail

/// out = a + b mod 2^64, word by word: the Kogge-Stone adder of Coron, Großschädl, Tibouchi and
/// Vadnala (FSE 2015), over `bit_and`. `out` may be an operand.
template <std::size_t N>
void add(Boolean<std::array<std::uint64_t, N>>& out, const Boolean<std::array<std::uint64_t, N>>& a,
         const Boolean<std::array<std::uint64_t, N>>& b, Masks& masks) {
  using namespace detail;
  Adder adder;
  for (size_t done = 0; done < N; done += Adder::width) {
    const size_t count = std::min<size_t>(N - done, Adder::width);
    copy_shares(both(adder.a), both(a, done), count, masks);
    copy_shares(both(adder.b), both(b, done), count, masks);
    adder.add(count, masks);
    copy_shares(both(out, done), both(adder.a), count, masks);
  }
}

/// A2B mod 2^64: the two arithmetic shares are added by the adder above, as in the same paper.
template <std::size_t N>
void to_boolean(Boolean<std::array<std::uint64_t, N>>& out,
                const Arithmetic<std::array<std::uint64_t, N>>& x, Masks& masks) {
  using namespace detail;
  Adder adder;
  for (size_t done = 0; done < N; done += Adder::width) {
    const size_t count = std::min<size_t>(N - done, Adder::width);
    adder.add_shares(both(x, done), count, masks);
    copy_shares(both(out, done), both(adder.a), count, masks);
  }
}

/// B2A mod 2^64, by Goubin's method (CHES 2001). That needs a uniform mask, so it refreshes first.
template <std::size_t N>
void to_arithmetic(Arithmetic<std::array<std::uint64_t, N>>& out,
                   const Boolean<std::array<std::uint64_t, N>>& x, Masks& masks) {
  using namespace detail;
  Boolean<Longs<1>> work(unset);
  copy_shares(both(out), both(x), N, masks);
  for (size_t i = 0; i < N; ++i) subtract_masks<1>(both(out, i), both(work), masks);
}

}  // namespace ringfence::masked
