// The conversions between Boolean shares and shares mod q.
#pragma once

#include "ringfence/masking/slices.hpp"

namespace ringfence::masked {
namespace detail {

template <u64 Q>
inline constexpr size_t residue_bits = std::bit_width(Q - 1);

/// A ripple-carry adder on planes of `Width` words, with one AND for each bit.
template <size_t Width>
class RippleAdder {
 public:
  /// The carry out of the last sum.
  Boolean<Words<Width>> carry{unset};

  /// x += y mod 2^bits. `operands(s, b, w)` gives share s of word w of plane b, of x and of y, and
  /// `result(s, b, w, sum)` takes the same of the sum.
  template <class Operands, class Result>
  void add(size_t bits, Operands operands, Result result, Masks& masks) {
    // The majority of x, y and c is x ^ (x ^ y)(x ^ c). Between steps `carry` lacks that product.
    for (size_t b = 0; b < bits; ++b) {
      each_share(masks, [&, b](size_t s) {
        for (size_t w = 0; w < Width; ++w) {
          const u32 c = b == 0 ? 0 : share(carry, s)[w] ^ share(left_, s)[w];
          const auto [x, y] = operands(s, b, w);
          result(s, b, w, x ^ y ^ c);
          share(left_, s)[w] = x ^ y;
          share(right_, s)[w] = x ^ c;
          share(carry, s)[w] = x;
        }
      });
      bit_and(left_, left_, right_, masks);
    }
    each_share(masks, [this](size_t s) {
      combine<Sharing::boolean>(share(carry, s), share(left_, s), false);
    });
  }

 private:
  Boolean<Words<Width>> left_{unset};
  Boolean<Words<Width>> right_{unset};
};

/// With y0 = x0 + `Offset` mod q, sets `sum` to y0 + x1 - q mod 2^bits. `adder.carry` then says
/// where y0 + x1 reached q.
template <u32 Offset, size_t N, u64 Q, Shape S>
void add_shares_less_q(Boolean<Planes<N, residue_bits<Q>>>& sum, RippleAdder<N / 32>& adder,
                       const Arithmetic<Poly<N, Q, S>>& x, Masks& masks) {
  constexpr size_t bits = residue_bits<Q>;
  each_share(masks, [&](size_t s) {
    const u32 offset = Offset * pair_of_ones & if_first(s);
    const u32 less_q = ((1U << bits) - u32{Q}) * pair_of_ones & if_first(s);
    const Zq<Q>* from = share(x, s).data();
    slice<N, bits>(share(sum, s).data(), [=](size_t k) {
      return reduce_pair<Q>(load_pair(from + 2 * k) + offset) + less_q;
    });
  });
  // The operands are shared as (y0, 0) and (0, x1).
  adder.add(
      bits,
      [&](size_t s, size_t b, size_t w) {
        const u32 word = share(sum, s)[b * (N / 32) + w];
        return std::pair(word & if_first(s), word & ~if_first(s));
      },
      [&](size_t s, size_t b, size_t w, u32 word) { share(sum, s)[b * (N / 32) + w] = word; },
      masks);
}

/// The planes of x + `Offset` mod q.
template <u32 Offset, size_t N, u64 Q, Shape S>
RINGFENCE_NOINLINE void offset_to_boolean(Boolean<Planes<N, residue_bits<Q>>>& out,
                                          const Arithmetic<Poly<N, Q, S>>& x, Masks& masks) {
  Interim<RippleAdder<N / 32>> adder;
  add_shares_less_q<Offset>(out, *adder, x, masks);
  Boolean<Words<N / 32>> borrow(unset);
  each_share(masks, [&](size_t s) {
    for (size_t w = 0; w < N / 32; ++w)
      share(borrow, s)[w] = share(adder->carry, s)[w] ^ if_first(s);
  });
  adder->add(
      residue_bits<Q>,
      [&](size_t s, size_t b, size_t w) {
        return std::pair(share(out, s)[b * (N / 32) + w],
                         share(borrow, s)[w] & (0 - ((u32{Q} >> b) & 1)));
      },
      [&](size_t s, size_t b, size_t w, u32 word) { share(out, s)[b * (N / 32) + w] = word; },
      masks);
}

/// Replaces each pair of `to` with `map` of the same pair of `from`, and of that pair's bits in two
/// planes. `map` gives values below 2q.
template <size_t N, u64 Q, Shape S, class Map>
RINGFENCE_INLINE void map_pairs(Poly<N, Q, S>& to, const Poly<N, Q, S>& from, const u32* plane,
                                const u32* other_plane, Map map) {
  for (size_t group = 0; group < N / 32; ++group) {
    const u32 bits = plane[group];
    const u32 other_bits = other_plane[group];
    RINGFENCE_UNROLL
    for (size_t k = 0; k < 16; ++k) {
      const size_t i = 32 * group + 2 * k;
      const u32 pair =
          map(load_pair(&from[i]), bits >> k & pair_of_ones, other_bits >> k & pair_of_ones);
      store_pair(&to[i], reduce_pair<Q>(pair));
    }
  }
}

/// q - x in the halves whose bit is set, and x in the others.
template <u64 Q>
RINGFENCE_INLINE u32 negate_pair_if(u32 x, u32 bits) {
  return x ^ ((x ^ (u32{Q} * pair_of_ones - x)) & pair_mask(bits));
}

/// One plane as residues. The bit is b1 + (1 - 2·b1)·b0, so b0 is shared first, and then b1 flips
/// both of those shares.
template <size_t N, u64 Q, Shape S>
RINGFENCE_NOINLINE void plane_to_arithmetic(Arithmetic<Poly<N, Q, S>>& out, Both<const u32> plane,
                                            Masks& masks) {
  draw_mask(share(out, 1), masks);
  apart(masks, [&] {
    map_pairs(share(out, 0), share(out, 1), plane[0], plane[0],
              [](u32 mask, u32 b0, u32) { return b0 + u32{Q} * pair_of_ones - mask; });
  });
  each_share(masks, [&](size_t s) {
    map_pairs(share(out, s), share(out, s), plane[1], plane[1],
              [s](u32 x, u32 b1, u32) { return negate_pair_if<Q>(x, b1) + (b1 & if_first(s)); });
  });
}

}  // namespace detail

/// A2B mod q: adds the two shares with a masked adder, subtracts q, and adds it back under the
/// masked borrow (Barthe et al., EUROCRYPT 2018; bitsliced as by Bronchain and Cassiers, 2022).
template <std::size_t N, std::uint64_t Q, Shape S>
void to_boolean(Boolean<Planes<N, std::bit_width(Q - 1)>>& out, const Arithmetic<Poly<N, Q, S>>& x,
                Masks& masks) {
  detail::offset_to_boolean<0>(out, x, masks);
}

/// B2A mod q, of numbers of any width: each bit by the conversion of Schneider, Paglialonga, Oder
/// and Güneysu (PKC 2019), and the bits joined by Horner's rule.
template <std::size_t N, std::uint64_t Q, Shape S, std::size_t Bits>
void to_arithmetic(Arithmetic<Poly<N, Q, S>>& out, const Boolean<Planes<N, Bits>>& x,
                   Masks& masks) {
  using namespace detail;
  Interim<Arithmetic<Poly<N, Q, S>>> digit(unset);
  plane_to_arithmetic(out, both(x, (Bits - 1) * N / 32), masks);
  for (size_t b = Bits - 1; b-- > 0;) {
    plane_to_arithmetic(*digit, both(x, b * N / 32), masks);
    linear(
        [](auto& sum, const auto& low) {
          combine<Sharing::arithmetic>(sum, sum, false);
          combine<Sharing::arithmetic>(sum, low, false);
        },
        masks, out, *digit);
  }
}

/// The same for coefficients that are -1, 0 or 1, with one mask for each. The XOR of the planes p
/// and m is converted as one bit, and each share of m then negates both shares of the result.
template <std::size_t N, std::uint64_t Q, Shape S>
RINGFENCE_NOINLINE void trits_to_arithmetic(Arithmetic<Poly<N, Q, S>>& out,
                                            const Boolean<Trits<N>>& x, Masks& masks) {
  using namespace detail;
  const auto plus = both(x);
  const auto minus = both(x, N / 32);
  draw_mask(share(out, 1), masks);
  apart(masks, [&] {
    map_pairs(share(out, 0), share(out, 1), plus[0], minus[0],
              [](u32 mask, u32 p0, u32 m0) { return (p0 ^ m0) + u32{Q} * pair_of_ones - mask; });
  });
  // A flip by p1 ^ m1 and a negation by m1 are together a negation by p1, and p1 - m1 added.
  apart(masks, [&] {
    map_pairs(share(out, 0), share(out, 0), plus[1], minus[1], [](u32 y, u32 p1, u32 m1) {
      return negate_pair_if<Q>(y, p1) + (p1 & ~m1) + (m1 & ~p1) * u32{Q - 1};
    });
  });
  const auto negate = [&](Poly<N, Q, S>& half, const u32* plane) {
    apart(masks, [&] {
      map_pairs(half, half, plane, plane,
                [](u32 y, u32 bit, u32) { return negate_pair_if<Q>(y, bit); });
    });
  };
  negate(share(out, 1), plus[1]);
  negate(share(out, 0), minus[0]);
  negate(share(out, 1), minus[0]);
}

}  // namespace ringfence::masked
