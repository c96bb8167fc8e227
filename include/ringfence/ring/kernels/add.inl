// Sums and differences of canonical residues. `out` may be either input.

template <u64 q, size_t N, bool Subtract>
RINGFENCE_KERNEL void add_residues(Isa /*isa*/, Zq<q>* out, const Zq<q>* a, const Zq<q>* b) {
  using Word = typename Zq<q>::Word;
  const Vec<Word> modulus = splat(static_cast<Word>(q));
  RINGFENCE_UNROLL_IF_NARROW
  for (size_t i = 0; i < N; i += lanes<Word>) {
    Vec<Word> y = load<Word>(b + i);
    // a + b is a - (q - b), which cannot overflow the word.
    if constexpr (!Subtract) y = static_cast<Vec<Word>>(modulus - y);
    if constexpr (Isa::vector_bytes == 16 && sizeof(Word) < 8 && q <= Word(~Word{}) / 2) {
      store(out + i, add_if_negative(load<Word>(a + i) - y, modulus));
    } else {
      store(out + i, subtract_mod(load<Word>(a + i), y, modulus));
    }
  }
}
