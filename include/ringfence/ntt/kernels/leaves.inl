// Products of spectra, leaf by leaf. Operands and results are within `spectrum_bound`.

/// From `D` registers of consecutive leaves to one register for each of their coefficients.
template <size_t D, class V>
RINGFENCE_INLINE void split_leaves(V* x) {
  if constexpr (D == 3) {
    split_triples(x);
  } else if constexpr (D > 1) {
    split_leaves<D / 2>(x);
    split_leaves<D / 2>(x + D / 2);
    RINGFENCE_UNROLL
    for (size_t k = 0; k < D / 2; ++k) {
      rearrange<0, complete_layers(sizeof(V) / sizeof(x[0][0]))>(x[k], x[D / 2 + k]);
    }
  }
}

/// The inverse of `split_leaves`.
template <size_t D, class V>
RINGFENCE_INLINE void join_leaves(V* x) {
  if constexpr (D == 3) {
    join_triples(x);
  } else if constexpr (D > 1) {
    RINGFENCE_UNROLL
    for (size_t k = 0; k < D / 2; ++k) {
      rearrange<complete_layers(sizeof(V) / sizeof(x[0][0])), 0>(x[k], x[D / 2 + k]);
    }
    join_leaves<D / 2>(x);
    join_leaves<D / 2>(x + D / 2);
  }
}

/// For one register's worth of leaves, the coefficients of Σ a_t·b_t as plain polynomials, that is,
/// before X^d is replaced by γ. They lack a factor 2^radix_bits.
template <class Ring, size_t Terms, class L = Lanes<Ring::q>>
struct LeafProducts {
  using V = typename L::V;
  using Word = typename L::Word;
  using Operands = std::array<const Word*, Terms>;
  static constexpr size_t d = Ring::leaf_degree;
  static constexpr u64 operand_bound = spectrum_bound<Ring::q>;
  using Sum = ProductSum<L, Terms * d, operand_bound, operand_bound>;
  static constexpr Magnitude bound = Sum::bound;
  /// Leaves of low degree are worked on in registers, whole. Others one coefficient at a time.
  static constexpr bool in_registers = d <= max_vector_leaf;

  /// Gives c[0] to c[2d - 2], for the leaves from `leaf` on.
  RINGFENCE_INLINE static void all(V* c, const Operands& a, const Operands& b, size_t leaf) {
    Sum sums[2 * d - 1]{};
    if constexpr (Terms <= 8 && d <= 2) {
      RINGFENCE_UNROLL
      for (size_t t = 0; t < Terms; ++t) add_term(sums, a[t] + d * leaf, b[t] + d * leaf);
    } else {
      for (size_t t = 0; t < Terms; ++t) add_term(sums, a[t] + d * leaf, b[t] + d * leaf);
    }
    RINGFENCE_UNROLL
    for (size_t k = 0; k < 2 * d - 1; ++k) c[k] = sums[k].result();
  }

  RINGFENCE_INLINE static void add_term(Sum* sums, const Word* a, const Word* b) {
    V x[d];
    V y[d];
    RINGFENCE_UNROLL
    for (size_t i = 0; i < d; ++i) {
      x[i] = L::read(a + i * L::width);
      y[i] = L::read(b + i * L::width);
    }
    if constexpr (L::width > 1) {
      split_leaves<d>(x);
      split_leaves<d>(y);
    }
    RINGFENCE_UNROLL
    for (size_t i = 0; i < d; ++i) {
      RINGFENCE_UNROLL
      for (size_t j = 0; j < d; ++j) sums[i + j].add(x[i], y[j]);
    }
  }

  /// Gives c[k] of one leaf.
  static V one(size_t k, const Operands& a, const Operands& b, size_t leaf) {
    static_assert(L::width == 1);
    Sum sum{};
    for (size_t t = 0; t < Terms; ++t) {
      for (size_t i = k < d ? 0 : k - d + 1; i < d && i <= k; ++i) {
        sum.add(L::read(a[t] + d * leaf + i), L::read(b[t] + d * leaf + k - i));
      }
    }
    return sum.result();
  }
};

/// One product of leaves of degree 3 on 16-bit lanes, where nine reduced products cost less than
/// five sums in 32 bits. It lacks 2^radix_bits.
template <u64 q, class V>
RINGFENCE_INLINE void multiply_triples(V* c, const i16* a, const i16* b,
                                       const typename Lanes<q>::Twiddle& gamma) {
  using L = Lanes<q>;
  static_assert(L::Model::twiddled(spectrum_bound<q>) <= spectrum_bound<q>);
  V x[3] = {L::read(a), L::read(a + L::width), L::read(a + 2 * L::width)};
  V y[5] = {{}, {}, L::read(b), L::read(b + L::width), L::read(b + 2 * L::width)};
  split_leaves<3>(x);
  split_leaves<3>(y + 2);
  y[0] = L::multiply(y[3], gamma);
  y[1] = L::multiply(y[4], gamma);
  RINGFENCE_UNROLL
  for (size_t i = 0; i < 3; ++i) {
    const auto factor = L::twiddle_of(x[i]);
    RINGFENCE_UNROLL
    for (size_t k = 0; k < 3; ++k) {
      const V term = L::multiply(y[2 + k - i], factor);
      c[k] = i == 0 ? term : L::add(c[k], term);
    }
  }
}

/// Writes Σ a_t ∘ b_t, which may replace an operand. Unless `Exact`, it lacks 2^radix_bits, which
/// the inverse transform can put back for free.
template <class Ring, bool Exact, size_t Terms>
RINGFENCE_KERNEL void multiply_leaves(Isa /*isa*/, LaneWord<Ring::q>* out,
                                      std::array<const LaneWord<Ring::q>*, Terms> a,
                                      std::array<const LaneWord<Ring::q>*, Terms> b) {
  using L = Lanes<Ring::q>;
  using Model = typename L::Model;
  using V = typename L::V;
  using Products = LeafProducts<Ring, Terms>;
  constexpr size_t d = Ring::leaf_degree;
  constexpr Magnitude wrapped = Model::twiddled(Products::bound);
  constexpr Magnitude folded = d == 1 ? Products::bound : L::sum_bound(Products::bound, wrapped);
  constexpr bool triples = d == 3 && Terms == 1 && L::width > 1 && (Ring::q >> 13) == 0;
  constexpr Magnitude widest =
      triples ? 3 * Model::folded(1, Products::operand_bound, Products::operand_bound)
              : std::max<Magnitude>(folded, Products::bound);
  static_assert(widest <= Model::limit);
  constexpr bool rescale = Exact && Model::radix_bits != 0;
  constexpr Magnitude bound = rescale ? Model::twiddled(widest) : widest;
  constexpr auto scale = Model::multiplier(radix<Ring::q, Model::radix_bits>);
  const typename L::Twiddle restore = L::uniform_twiddle(splat(scale.factor), splat(scale.helper));

  for (size_t leaf = 0; leaf < Ring::leaves; leaf += L::width) {
    typename L::Twiddle gamma{};
    if constexpr (d > 1) {
      gamma = L::consecutive(table_for<LeafConstants<Ring, Model>, Ring::n>(), leaf);
    }
    if constexpr (Products::in_registers) {
      V c[2 * d - 1];
      if constexpr (triples) {
        multiply_triples<Ring::q>(c, a[0] + d * leaf, b[0] + d * leaf, gamma);
      } else {
        Products::all(c, a, b, leaf);
      }
      RINGFENCE_UNROLL
      for (size_t k = 0; k < d; ++k) {
        if (!triples && k + 1 < d) {
          c[k] = L::template combine<Products::bound, wrapped>(c[k], L::multiply(c[d + k], gamma));
        }
        if constexpr (rescale) c[k] = L::multiply(c[k], restore);
      }
      if constexpr (L::width > 1) join_leaves<d>(c);
      RINGFENCE_UNROLL
      for (size_t k = 0; k < d; ++k) L::template write<bound>(out + d * leaf + k * L::width, c[k]);
    } else {
      SecretScratch<std::array<typename L::Word, d>, 16> result;
      for (size_t k = 0; k < d; ++k) {
        V c = L::template combine<Products::bound, wrapped>(
            Products::one(k, a, b, leaf), L::multiply(Products::one(d + k, a, b, leaf), gamma));
        if constexpr (rescale) c = L::multiply(c, restore);
        L::template write<bound>(result->data() + k, c);
      }
      std::memcpy(out + d * leaf, result->data(), d * sizeof *out);
    }
  }
}

template <class Ring>
u32 leaf_constant_flaws(Isa isa) {
  return table_flaws<constant_table<LeafConstants<Ring, typename Lanes<Ring::q>::Model>>>(isa);
}
