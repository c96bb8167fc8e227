// The calls of Keccak that every set has.

/// Permutes the first `Count` of `stride` interleaved states.
template <size_t Count>
void permute_states(Isa /*isa*/, u64* words, size_t stride) {
  using T =
      std::conditional_t<Count % Isa::keccak_lanes != 0 || Isa::keccak_lanes == 1, u64, Vec<u64>>;
  for (size_t i = 0; i < Count; i += sizeof(T) / 8) KeccakRounds<T>::permute(words + i, stride);
}

inline u32 round_constant_flaws(Isa isa) { return table_flaws<keccak_constants>(isa); }
