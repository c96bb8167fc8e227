// The AES S-box as a circuit, for words of any type.
#pragma once

#include "ringfence/core/detail/config.hpp"

namespace ringfence::detail::aes {

/// Word i holds bit i of many bytes.
template <class Word>
using Slices = std::array<Word, 8>;

/// The AND of words that are not masked.
struct BareAnd {
  template <class Word>
  Word operator()(const Word& a, const Word& b) const {
    return a & b;
  }
};

/// SubBytes by the circuit of Boyar and Peralta (SEA 2010), with their names for its 115 gates.
/// A `Word` needs ^ and ~. The 32 ANDs are calls of `both`, whose operands may be related.
template <class Word, class And = BareAnd>
RINGFENCE_NOINLINE void sub_bytes(Slices<Word>& s, And&& both = {}) {
  const auto& [x7, x6, x5, x4, x3, x2, x1, x0] = s;

  // Into the tower field.
  const Word y14 = x3 ^ x5, y13 = x0 ^ x6, y9 = x0 ^ x3, y8 = x0 ^ x5, t0 = x1 ^ x2;
  const Word y1 = t0 ^ x7, y4 = y1 ^ x3, y12 = y13 ^ y14, y2 = y1 ^ x0, y5 = y1 ^ x6;
  const Word y3 = y5 ^ y8, t1 = x4 ^ y12, y15 = t1 ^ x5, y20 = t1 ^ x1, y6 = y15 ^ x7;
  const Word y10 = y15 ^ t0, y11 = y20 ^ y9, y7 = x7 ^ y11, y17 = y10 ^ y11, y19 = y10 ^ y8;
  const Word y16 = t0 ^ y11, y21 = y13 ^ y16, y18 = x0 ^ y16;

  // The norm, in GF(16).
  const Word t2 = both(y12, y15), t4 = both(y3, y6) ^ t2, t6 = both(y4, x7) ^ t2;
  const Word t7 = both(y13, y16), t9 = both(y5, y1) ^ t7, t11 = both(y2, y7) ^ t7;
  const Word t12 = both(y9, y11), t14 = both(y14, y17) ^ t12, t16 = both(y8, y10) ^ t12;
  const Word t21 = t4 ^ t14 ^ y20, t22 = t6 ^ t16 ^ y19;
  const Word t23 = t9 ^ t14 ^ y21, t24 = t11 ^ t16 ^ y18;

  // Its inverse.
  const Word t25 = t21 ^ t22, t26 = both(t21, t23), t27 = t24 ^ t26;
  const Word t29 = both(t25, t27) ^ t22;
  const Word t33 = both(t22 ^ t26, t23 ^ t24) ^ t24;
  const Word t36 = both(t24, t27 ^ t33), t37 = t36 ^ (t23 ^ t33);
  const Word t40 = t25 ^ both(t29, t27 ^ t36);

  // The two halves of the inverse in GF(256).
  const Word t41 = t40 ^ t37, t42 = t29 ^ t33, t43 = t29 ^ t40, t44 = t33 ^ t37, t45 = t42 ^ t41;
  const Word z0 = both(t44, y15), z9 = both(t44, y12), z1 = both(t37, y6), z10 = both(t37, y3);
  const Word z2 = both(t33, x7), z11 = both(t33, y4), z3 = both(t43, y16), z12 = both(t43, y13);
  const Word z4 = both(t40, y1), z13 = both(t40, y5), z5 = both(t29, y7), z14 = both(t29, y2);
  const Word z6 = both(t42, y11), z15 = both(t42, y9), z7 = both(t45, y17), z16 = both(t45, y14);
  const Word z8 = both(t41, y10), z17 = both(t41, y8);

  // Back, and through the affine map.
  const Word t46 = z15 ^ z16, t48 = z5 ^ z13, t53 = z0 ^ z3, t57 = z2 ^ z12 ^ t53;
  const Word t58 = z4 ^ t46, t59 = z3 ^ (z6 ^ z7), t62 = z7 ^ z8 ^ t58, t63 = z9 ^ z10 ^ t58;
  const Word t64 = z4 ^ t59, t65 = z14 ^ t57 ^ t62, t66 = z1 ^ t63, s3 = t53 ^ t66;
  s[7] = t59 ^ t63;
  s[6] = t64 ^ ~s3;
  s[5] = z16 ^ z17 ^ ~(t64 ^ t65);
  s[4] = s3;
  s[3] = z2 ^ z5 ^ t66;
  s[2] = z10 ^ z11 ^ t65;
  s[1] = z12 ^ t48 ^ ~t62;
  s[0] = t48 ^ ~(t46 ^ t57);
}

}  // namespace ringfence::detail::aes
