// Element-wise work on the words of a spectrum.

template <u64 q, size_t N>
RINGFENCE_KERNEL void widen_residues(Isa /*isa*/, LaneWord<q>* out, const Zq<q>* in) {
  for (size_t i = 0; i < N; i += Lanes<q>::width) store(out + i, Lanes<q>::load_words(in + i));
}

template <u64 q, size_t N>
RINGFENCE_KERNEL void reduce_words(Isa /*isa*/, Zq<q>* out, const LaneWord<q>* in) {
  using L = Lanes<q>;
  RINGFENCE_UNROLL_IF_NARROW
  for (size_t i = 0; i < N; i += L::width) {
    L::template write<spectrum_bound<q>>(out + i, L::read(in + i));
  }
}

template <u64 q, size_t N, bool Subtract>
RINGFENCE_KERNEL void add_words(Isa /*isa*/, LaneWord<q>* sum, const LaneWord<q>* other) {
  using L = Lanes<q>;
  constexpr u64 bound = spectrum_bound<q>;
  RINGFENCE_UNROLL_IF_NARROW
  for (size_t i = 0; i < N; i += L::width) {
    L::template write<L::sum_bound(bound, bound)>(
        sum + i, L::template combine<bound, bound, Subtract>(L::read(sum + i), L::read(other + i)));
  }
}
