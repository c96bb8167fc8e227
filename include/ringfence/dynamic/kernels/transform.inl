// The passes of a ring that is known only at run time.

template <class M, bool Possible>
struct PlannedRule {
  static constexpr u64 bound = M::limit;
  static constexpr bool possible = Possible;
  bool needed;
};

/// Any pass of up to `Layers` layers across registers, as `Passes` wants it.
template <class M, size_t Layers, bool Trinomial>
struct PlannedPass {
  using Arithmetic = ArithmeticOf<M>;
  static constexpr size_t step = lanes<typename M::Word>;
  static constexpr size_t span = step;
  static constexpr size_t group = 2;
  static constexpr size_t registers = size_t{Trinomial ? 3 : 1} << Layers;
  static constexpr bool trinomial = Trinomial;
  static constexpr size_t most_layers = Layers;
  static constexpr size_t most_inner = complete_layers(step);
  static constexpr bool may_be_first = true;
  static constexpr bool fused = false;

  /// Anew for loads and for stores, or g++ keeps all of its multiples on the stack.
  RINGFENCE_INLINE Spacing spacing() const { return {afresh(2 * stride), afresh(beside)}; }
  template <Place Where, size_t Depth = 0>
  RINGFENCE_INLINE PlannedRule<M, may_reduce<M>(Where, Depth >= Layers)> rule() const {
    constexpr u64 bit = reduction_bit(Where, Depth);
    return {(reductions & bit) != 0};
  }

  u64 reductions;
  size_t count, inner, stride, beside;
  bool first, innermost, canonical;
};

template <class P, bool Inverse>
RINGFENCE_KERNEL void run_pass(const TransformJob& job, const PassPlan& plan, size_t start,
                               size_t node, size_t blocks) {
  // If no layer joins the two registers of a group, they are neighbours, which the cache prefers.
  const bool paired = plan.count < P::most_layers && !P::trinomial;
  const size_t step = paired ? 2 * P::step : P::step;
  const size_t span = paired ? 2 * plan.stride : plan.stride;
  P pass{plan.reductions[job.canonical], plan.count,      plan.inner,     plan.stride,
         paired ? P::step : plan.stride, plan.start == 0, plan.innermost, job.canonical};
  using M = typename P::Arithmetic::Model;
  using Entry = typename M::Entry;
  const M m = job.ring.model.as<M>();
  const auto table = (Inverse ? job.ring.inverse : job.ring.forward).template as<Entry>();
  // One loop for nodes and columns, so that no address or bit is worth setting up before it.
  const size_t gap = plan.block - span;
  size_t column = 0;
  for (const size_t end = node + blocks; node < end;) {
    pass.reductions = opaque(pass.reductions);
    auto* const out = reinterpret_cast<typename M::Word*>(job.out) + start;
    const auto* const in = reinterpret_cast<const typename M::Word*>(job.in) + start;
    if constexpr (Inverse) {
      Passes<P>::inverse(pass, m, out, out, {in, nullptr}, node, table, job.ring.last.as<Entry>(),
                         job.scaling);
    } else {
      Passes<P>::forward(pass, m, out, in, node, table);
    }
    column += step;
    const bool done = column == span;
    start += step + (done ? gap : 0);
    column = done ? 0 : column;
    node = opaque(node + (done ? 1 : 0));
  }
}

template <class M, bool Trinomial>
TransformKernels transform_kernels(Isa /*isa*/, size_t leaf_degree) {
  constexpr size_t width = lanes<typename M::Word>;
  constexpr size_t wide = most_per_pass;
  // Fewer registers are worth their code only for the least rings, and for those of 256 words.
  constexpr size_t narrow = width == 1  ? 1
                            : Trinomial ? wide - 2
                                        : (std::min)(wide, complete_layers(256 / width));
  using Wide = PlannedPass<M, wide, false>;
  using Narrow = PlannedPass<M, narrow, Trinomial>;
  // Leaves have few products with a constant, so one kernel that rounds serves both kinds of q.
  using LeafModel = std::conditional_t<M::radix_bits == 32, model::Shoup32<true>, M>;
  TransformKernels kernels{{sizeof(typename M::Word), width, wide, narrow},
                           {run_pass<Wide, false>, run_pass<Narrow, false>},
                           {run_pass<Wide, true>, run_pass<Narrow, true>}};
  if constexpr (Trinomial) choose_leaves<LeafModel, 3, 6>(kernels, leaf_degree);
  if constexpr (!Trinomial) choose_leaves<LeafModel, 1, 2, 4, 8>(kernels, leaf_degree);
  return kernels;
}
