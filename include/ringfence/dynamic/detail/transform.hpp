// The transform of a ring that is known only at run time. Its kernels are compiled once for each
// class of moduli, and it picks among them when it is made.
#pragma once

#include "ringfence/dynamic/detail/plan.hpp"
#include "ringfence/ntt/ntt.hpp"

#define RINGFENCE_KERNELS "ringfence/dynamic/kernels/leaves.inl"
#include "ringfence/arch/instantiate.inl"
#define RINGFENCE_KERNELS "ringfence/dynamic/kernels/transform.inl"
#include "ringfence/arch/instantiate.inl"

namespace ringfence::detail {

/// Calls `action` with the type of the model that `Isa` has for an odd q below 2^62.
template <class Isa>
decltype(auto) with_model(u64 q, auto action) {
  using std::type_identity;
  if (lane_bytes(q) == 2) return action(type_identity<model::Montgomery16>{});
  if (q < rough_from) return action(type_identity<model::Shoup32<false>>{});
  if (lane_bytes(q) == 4) return action(type_identity<model::Rough32<true>>{});
  if constexpr (Isa::vector_bytes == 0) {
    return action(type_identity<model::Shoup64>{});
  } else {
    if (q < doubles_end<Isa>) return action(type_identity<model::Double53>{});
    return action(type_identity<WidestModel<Isa>>{});
  }
}

/// How a ring splits by default, as `RingParams` has it. Nothing, if it does not.
RINGFENCE_SETUP inline std::optional<Splitting> default_splitting(Shape shape, size_t n, u64 q) {
  const size_t layers = most_layers(shape, n, q);
  const bool fits = n == (shape == Shape::trinomial ? 3 : 1) * even_part(n);
  if (!fits || layers == 0 || q == 2 || !is_modulus(q) || !is_prime(q)) return std::nullopt;
  const u64 order = root_order(shape, layers);
  return Splitting{
      shape, layers, Modulus(q),
      n <= compile_time_degree ? smallest_root_of_unity(order, q) : root_of_unity(order, q)};
}

/// The residues of all of a ring's tables: forward, inverse, leaves, and last layer with radix.
struct TableResidues {
  /// Kernels may read the leaf constants of a whole plane.
  static constexpr size_t least_entries = 128;
  struct Part {
    void set(size_t i, u64 residue) const noexcept { first[i] = residue; }
    u64* first;
  };

  RINGFENCE_NOINLINE TableResidues(const Splitting& ring, size_t leaf_degree, int radix_bits)
      : stride((std::max)(ring.leaves(), least_entries)),
        last((leaf_degree > 1 ? 3 : 2) * stride),
        values(last + Scaling::size + 1) {
    for (const bool inverse : {false, true}) {
      const Part part{&values[inverse ? stride : 0]};
      fill_twiddles(part, ring, inverse);
    }
    const Part leaves{&values[2 * stride]};
    if (leaf_degree > 1) fill_leaf_constants(leaves, ring);
    fill_rest(ring, radix_bits);
  }
  RINGFENCE_SETUP void fill_rest(const Splitting& ring, int radix_bits) {
    const Part part{&values[last]};
    fill_last_layer(part, ring, radix_bits);
    part.set(Scaling::size, ring.modulus.power(2, static_cast<u64>(radix_bits)));
  }

  size_t stride;
  size_t last;
  std::vector<u64> values;
};

/// Arrays hold n words of `lane_bytes(q)`, and an output may be an input. A *lazy* spectrum has
/// signed words within `lazy_bound(q)`.
class RunTransform {
 public:
  /// On the widest vectors that the CPU has and the ring fills. The ring has at least one layer.
  /// The kernels of trinomials are compiled only for a program that can make one.
  template <bool MayBeTrinomial>
  RINGFENCE_SETUP RunTransform(std::bool_constant<MayBeTrinomial> /*tag*/, const Splitting& ring,
                               size_t n)
      : splitting_(ring) {
    ring_.n = n;
    ring_.leaves = ring.leaves();
    ring_.leaf_degree = n >> ring.layers;
    if (ring.shape == Shape::trinomial) {
      choose<MayBeTrinomial>();
    } else {
      choose<false>();
    }
  }

  const Splitting& splitting() const noexcept { return splitting_; }
  size_t n() const noexcept { return ring_.n; }
  size_t leaf_degree() const noexcept { return ring_.leaf_degree; }
  /// Whether it has `dot` and `multiply`.
  bool multiplies() const noexcept { return kernels_.leaves != nullptr; }

  /// From canonical coefficients to a spectrum, which is canonical or lazy.
  void forward(u8* out, const u8* in, bool canonical) const {
    run(kernels_.forward, {ring_, out, in, canonical, 0}, passes_.data(), 0, 1, 1);
  }
  /// From a lazy spectrum, or a `dot` that was not exact, to canonical coefficients.
  void inverse(u8* out, const u8* in, bool of_products) const {
    const size_t scaling = of_products ? Scaling::for_products : 0;
    run(kernels_.inverse, {ring_, out, in, false, scaling}, passes_.data(), 0, 1, 1);
  }
  /// Of at least one pair of lazy spectra. If `exact`, it gives a canonical spectrum.
  void dot(u8* out, const TermList& terms, bool exact) const {
    kernels_.leaves(ring_, leaf_plans_[(terms.count > 1 ? 2 : 0) + (exact ? 1 : 0)], out, terms);
  }
  /// The product of two polynomials.
  RINGFENCE_NOINLINE void multiply(u8* out, const u8* f, const u8* g) const {
    WorkBytes<stack_limit> room(f == g ? 0 : n() * lane_bytes(splitting_.modulus.q()));
    const u8* const g_hat = f == g ? out : room.data();
    if (f != g) forward(room.data(), g, false);  // first, since `out` may be `g`
    forward(out, f, false);
    dot(out, {&out, &g_hat, 1}, false);
    inverse(out, out, true);
  }

  /// The memory of its constants, in which tests make faults.
  MutableBytes tables() const noexcept { return {tables_.data(), tables_.size()}; }

 private:
  template <bool Trinomial, size_t MaxVectorBytes = Sets::widest>
  RINGFENCE_SETUP void choose() {
    dispatch<backend::Auto, MaxVectorBytes>([&]<class Isa>(Isa isa) {
      if constexpr (Isa::vector_bytes != 0) {
        if (!suits_vectors(splitting_.modulus.q()))
          return choose<Trinomial, Isa::vector_bytes / 2>();
      }
      with_model<Isa>(splitting_.modulus.q(), [&]<class M>(std::type_identity<M>) {
        if (adopt(transform_kernels<M, Trinomial>(isa, leaf_degree()))) prepare<M>();
      });
      if constexpr (Isa::vector_bytes != 0) {
        if (passes_.empty()) choose<Trinomial, Isa::vector_bytes / 2>();
      }
    });
  }

  /// False if the ring is too small for these kernels.
  RINGFENCE_SETUP bool adopt(const TransformKernels& kernels) {
    kernels_ = kernels;
    ring_.split = kernels.split;
    ring_.join = kernels.join;
    if (multiplies() && splitting_.leaves() < kernels.sizes.width) return false;
    passes_ =
        plan_passes(n(), splitting_.layers, splitting_.shape == Shape::trinomial, kernels.sizes);
    return !passes_.empty();
  }

  template <class M>
  RINGFENCE_SETUP void prepare() {
    const M m(splitting_.modulus.q());
    ring_.model.set(m);
    const Schedule<max_layers> schedule(m, splitting_.layers, splitting_.shape == Shape::trinomial);
    for (PassPlan& pass : passes_) pass.place_reductions(schedule, m.q, is_roomy<M>);
    for (size_t i = 0; i < 4; ++i) leaf_plans_[i] = {m, leaf_degree(), i / 2 != 0, i % 2 != 0};
    const TableResidues residues(splitting_, leaf_degree(), M::radix_bits);
    lay_out(residues, sizeof(typename M::Entry));
    fill(m, residues.values);
  }

  /// All factors are in the first half of the tables, and all helpers in the second.
  RINGFENCE_SETUP void lay_out(const TableResidues& residues, size_t entry_bytes) {
    const size_t half = whole_lines(residues.values.size() * entry_bytes + Sets::table_slack);
    tables_ = HeapBytes::zeros(2 * half);
    const auto from = [&](size_t i) {
      const u8* const factor = tables_.data() + i * entry_bytes;
      return TableView<u8>{factor, factor + half};
    };
    ring_.forward = from(0);
    ring_.inverse = from(residues.stride);
    ring_.leaf = from(2 * residues.stride);
    ring_.last = from(residues.last);
  }
  template <class M>
  RINGFENCE_NOINLINE void fill(M m, std::span<const u64> residues) {
    const Modulus z = splitting_.modulus;
    u8* next = tables_.data();
    const size_t half = tables_.size() / 2;
    for (const u64 residue : residues) {
      const auto [factor, helper] = m.multiplier(z, residue);
      store_as(next, factor);
      store_as(next + half, helper);
      next += sizeof factor;
    }
  }

  /// Runs a pass, and those within it, on `blocks` nodes from `node` on.
  RINGFENCE_INLINE void run(const TransformKernels::Pass* kernels, const TransformJob& job,
                            const PassPlan* pass, size_t start, size_t node, size_t blocks) const {
    if (!pass->innermost) return descend(kernels, job, pass, start, node, blocks);
    kernels[pass->narrow](job, *pass, start, node, blocks);
  }
  RINGFENCE_NOINLINE void descend(const TransformKernels::Pass* kernels, const TransformJob& job,
                                  const PassPlan* pass, size_t start, size_t node,
                                  size_t blocks) const {
    const bool forward = kernels == kernels_.forward;
    for (; blocks > 0; --blocks, ++node, start += pass->block) {
      if (forward) kernels[pass->narrow](job, *pass, start, node, 1);
      run(kernels, job, pass + 1, start, node << pass->count, size_t{1} << pass->count);
      if (!forward) kernels[pass->narrow](job, *pass, start, node, 1);
    }
  }

  Splitting splitting_;
  TransformKernels kernels_{};
  std::vector<PassPlan> passes_;
  RingTables ring_{};
  LeafPlan leaf_plans_[4];
  HeapBytes tables_;
};

/// Makes the transform of a ring of degree n.
using TransformMaker = std::unique_ptr<const RunTransform> (*)(const Splitting& ring, size_t n);

template <bool MayBeTrinomial>
std::unique_ptr<const RunTransform> make_transform(const Splitting& ring, size_t n) {
  return std::make_unique<const RunTransform>(std::bool_constant<MayBeTrinomial>{}, ring, n);
}

}  // namespace ringfence::detail
