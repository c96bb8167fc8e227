// Tags, and the sums of tables. Nothing here multiplies, which on some cores takes a varying time.

template <class V>
RINGFENCE_INLINE void tag_step(V& running, V& total, V word) {
  running = ((running << 13) | (running >> 19)) + word;
  total += running;
}

/// A bijection that is far from linear. Without it, the +δ and -δ that a faulty butterfly leaves in
/// two columns could cancel. Its rounds are those of Speck64, with no key.
template <class V>
RINGFENCE_INLINE void scramble(V& x, V& y) {
  for (size_t round = 0; round < 6; ++round) {
    x = ((x >> 8) | (x << 24)) + y;
    y = ((y << 3) | (y >> 29)) ^ x;
  }
}

RINGFENCE_INLINE void tag_word(Tag& tag, u32 word) {
  tag_step(tag.running, tag.total, word);
  tag.total = opaque(tag.total);  // or g++ reorders the sum, and spills its terms to the stack
}

template <class V>
RINGFENCE_INLINE u32 word_in_lane(V x, [[maybe_unused]] size_t lane) {
  if constexpr (std::same_as<V, u32>) return x;
  if constexpr (!std::same_as<V, u32>) return x[lane];
}

/// A long string is read as rows of 16 words. Each column gets a tag, and those are mixed in.
RINGFENCE_KERNEL inline void mix_bytes(Isa /*isa*/, Tag& __restrict tag, const u8* bytes,
                                       size_t size) {
  constexpr size_t row = 64;
  constexpr size_t width = sizeof(Vec<u32>);
  constexpr size_t together = std::min<size_t>(4, row / width);
  const size_t in_rows = size < 4 * row ? 0 : size - size % row;
  tag_word(tag, static_cast<u32>(size) ^ 0x9E37'79B9);
  for (size_t first = 0; in_rows != 0 && first < row; first += together * width) {
    Vec<u32> running[together]{};
    Vec<u32> total[together]{};
    for (size_t at = first; at < in_rows; at += row) {
      RINGFENCE_UNROLL
      for (size_t i = 0; i < together; ++i) {
        tag_step(running[i], total[i], load<u32>(bytes + at + i * width));
      }
    }
    RINGFENCE_UNROLL
    for (size_t i = 0; i < together; ++i) scramble(running[i], total[i]);
    RINGFENCE_UNROLL
    for (size_t i = 0; i < together * lanes<u32>; ++i) {
      tag_word(tag, word_in_lane(running[i / lanes<u32>], i % lanes<u32>));
      tag_word(tag, word_in_lane(total[i / lanes<u32>], i % lanes<u32>));
    }
  }
  size_t at = in_rows;
  for (; size - at >= 4; at += 4) tag_word(tag, load_as<u32>(bytes + at));
  for (; at < size; ++at) tag_word(tag, bytes[at]);
}

RINGFENCE_KERNEL inline u32 sum_words(Isa /*isa*/, const void* table, size_t size) {
  constexpr size_t width = sizeof(Vec<u32>);
  const auto* next = static_cast<const u8*>(table);
  Vec<u32> sums{};
  for (; size >= 4 * width; size -= 4 * width, next += 4 * width) {
    sums += (load<u32>(next) + load<u32>(next + width)) +
            (load<u32>(next + 2 * width) + load<u32>(next + 3 * width));
  }
  for (; size >= width; size -= width, next += width) sums += load<u32>(next);
  u32 sum = 0;
  RINGFENCE_UNROLL
  for (size_t lane = 0; lane < lanes<u32>; ++lane) sum += word_in_lane(sums, lane);
  for (size_t at = 0; width > 4 && at < size; at += 4) sum += load_as<u32>(next + at);
  return sum;
}

/// Zero if every table still has the sum that it was compiled with.
template <const auto&... Tables>
u32 table_flaws(Isa isa) {
  static_assert(((sizeof Tables % 4 == 0) && ...));
  constexpr u32 expected = (word_sum(Tables) + ...);
  return (sum_words(isa, opaque(&Tables), sizeof Tables) + ...) ^ expected;
}
