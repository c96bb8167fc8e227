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
  RippleAdder<N / 32> adder;
  add_shares_less_q<Offset>(out, adder, x, masks);
  Boolean<Words<N / 32>> borrow(unset);
  each_share(masks, [&](size_t s) {
    for (size_t w = 0; w < N / 32; ++w) share(borrow, s)[w] = share(adder.carry, s)[w] ^ if_first(s);
  });
  adder.add(
      residue_bits<Q>,
      [&](size_t s, size_t b, size_t w) {
        return std::pair(share(out, s)[b * (N / 32) + w],
                         share(borrow, s)[w] & (0 - ((u32{Q} >> b) & 1)));
      },
      [&](size_t s, size_t b, size_t w, u32 word) { share(out, s)[b * (N / 32) + w] = word; },
      masks);
}

/// One plane as residues. The bit is b1 + (1 - 2·b1)·b0, so b0 is shared first, and then b1 flips
/// both of those shares.
template <size_t N, u64 Q, Shape S>
RINGFENCE_NOINLINE void plane_to_arithmetic(Arithmetic<Poly<N, Q, S>>& out, Both<const u32> plane,
                                            Masks& masks) {
  constexpr u32 q = u32{Q} * pair_of_ones;
  const auto for_pairs = [](Zq<Q>* to, const Zq<Q>* from, const u32* bits, auto map) {
    for (size_t group = 0; group < N / 32; ++group) {
      u32 word = bits[group];
      for (const Zq<Q>* end = from + 32; from != end; from += 2, to += 2, word >>= 1) {
        store_pair(to, reduce_pair<Q>(map(load_pair(from), word & pair_of_ones)));
      }
    }
  };
  draw_mask(share(out, 1), masks);
  apart(masks, [&] {
    for_pairs(share(out, 0).data(), share(out, 1).data(), plane[0],
              [](u32 mask, u32 bits) { return bits + q - mask; });
  });
  each_share(masks, [&](size_t s) {
    const u32 top = q + (pair_of_ones & if_first(s));
    for_pairs(share(out, s).data(), share(out, s).data(), plane[1],
              [top](u32 x, u32 bits) { return x ^ ((x ^ (top - x)) & pair_mask(bits)); });
  });
}

}  // namespace detail

/// A2B mod q: adds the two shares with a masked adder, subtracts q, and adds it back under the
/// masked borrow (Barthe et al., EUROCRYPT 2018; bitsliced as by Bronchain and Cassiers, 2022).
template <std::size_t N, std::uint64_t Q, Shape S>
void to_boolean(Boolean<Planes<N, detail::residue_bits<Q>>>& out,
                const Arithmetic<Poly<N, Q, S>>& x, Masks& masks) {
  detail::offset_to_boolean<0>(out, x, masks);
}

/// B2A mod q, of numbers of any width: each bit by the conversion of Schneider, Paglialonga, Oder
/// and Güneysu (PKC 2019), and the bits joined by Horner's rule.
template <std::size_t N, std::uint64_t Q, Shape S, std::size_t Bits>
void to_arithmetic(Arithmetic<Poly<N, Q, S>>& out, const Boolean<Planes<N, Bits>>& x,
                   Masks& masks) {
  using namespace detail;
  Arithmetic<Poly<N, Q, S>> bit(unset);
  plane_to_arithmetic(out, both(x, (Bits - 1) * N / 32), masks);
  for (size_t b = Bits - 1; b-- > 0;) {
    plane_to_arithmetic(bit, both(x, b * N / 32), masks);
    linear([](auto& sum, const auto& low) { (sum += sum) += low; }, masks, out, bit);
  }
}

/// The same for coefficients that are -1, 0 or 1: both planes are converted, and subtracted.
/// No coefficient may be marked in both.
template <std::size_t N, std::uint64_t Q, Shape S>
RINGFENCE_NOINLINE void trits_to_arithmetic(Arithmetic<Poly<N, Q, S>>& out,
                                            const Boolean<Trits<N>>& x, Masks& masks) {
  using namespace detail;
  Arithmetic<Poly<N, Q, S>> minus(unset);
  plane_to_arithmetic(out, both(x), masks);
  plane_to_arithmetic(minus, both(x, N / 32), masks);
  each_share(masks, [&](size_t s) {
    Zq<Q>* to = share(out, s).data();
    const Zq<Q>* from = share(minus, s).data();
    for (size_t i = 0; i < N; i += 2) {
      const u32 difference = load_pair(to + i) + u32{Q} * pair_of_ones - load_pair(from + i);
      store_pair(to + i, reduce_pair<Q>(difference));
    }
  });
}

}  // namespace ringfence::masked
