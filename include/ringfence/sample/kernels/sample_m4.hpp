// Uniform residues on the Cortex-M4, by rejection from words of fields.
#pragma once

#include "ringfence/encode/kernels/fields_m4.hpp"
#include "ringfence/sample/detail/rules.hpp"

#if RINGFENCE_M4
namespace ringfence::detail::m4 {

template <class Rule, u64 q, size_t N>
  requires std::same_as<Rule, Uniform<Rule::bits>> && (Rule::bits == 12 || Rule::bits == 24) &&
           (N >= 8)
RINGFENCE_KERNEL size_t accept_candidates(Isa /*isa*/, void* out, size_t filled, const u8* block) {
  using Group = FieldGroup<Rule::bits>;
  using Word [[gnu::may_alias]] = typename Zq<q>::Word;
  constexpr int width = std::bit_width(q - 1);
  static_assert(rate_of(Rule::kind) % Group::bytes == 0);
  Word* const first = static_cast<Word*>(out);
  Word* next = first + filled;
  const auto offer = [&](u32 x) __attribute__((always_inline)) {
    if (declassify(x < q, "which candidates are rejected says nothing of those that are kept"))
      *next++ = static_cast<Word>(x);
  };
  const u8* const end = block + rate_of(Rule::kind);
  for (; block < end && next <= first + (N - Group::count); move_on<Group::bytes>(block)) {
    Group group;
    group.load(block);
    for_each_index<Group::count>(
        [&](auto i) __attribute__((always_inline)) { offer(group.template get<i, width>()); });
  }
  // The last few, from three bytes at a time.
  for (; block < end && next < first + N; block += 3) {
    const u32 fields = load_as<u16>(block) | u32{block[2]} << 16;
    offer(fields & ((1U << width) - 1));
    if (Rule::bits == 12 && next < first + N) offer((fields >> 12) & ((1U << width) - 1));
  }
  return static_cast<size_t>(next - first);
}

}  // namespace ringfence::detail::m4
#endif
