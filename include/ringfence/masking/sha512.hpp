// SHA-512 on Boolean shares, with its additions done in either of two ways.
#pragma once

#include "ringfence/masking/adder.hpp"
#include "ringfence/symmetric/sha2.hpp"

namespace ringfence::masked {

/// How `sha512` adds. Either way a round ends with one masked adder for each of its three sums.
enum class Additions {
  /// Converts the terms to arithmetic shares, adds those, and converts the sums back (Heinz and
  /// Dreo Rodosek, COSADE 2023).
  by_conversions,
  /// Stays with Boolean shares: carry-save adders, of one AND each, bring each sum to two terms.
  by_carry_save,
};

namespace detail {

template <Additions Method>
class Sha512Rounds {
  static constexpr size_t rounds = sha512_round_constants.size();

 public:
  /// In round t, working variable k, from a to h, is at k - t mod 8, and W[t] is at t mod 16.
  Boolean<Longs<8>> variables{unset};
  Boolean<Longs<16>> schedule{unset};

  /// FIPS 180-4, section 6.4.2, for the block in `schedule`.
  void compress(Boolean<Longs<8>>& state, Masks& masks) {
    copy_shares(both(variables), both(state), 8, masks);
    for (size_t t = 0; t < rounds; ++t) one_round(t, masks);
    copy_shares(both(adder_.a), both(state), 8, masks);
    copy_shares(both(adder_.b), both(variables), 8, masks);
    adder_.add(8, masks);
    copy_shares(both(state), both(adder_.a), 8, masks);
  }

  /// Works out the next a and e, and W[t + 16] while that is needed.
  RINGFENCE_NOINLINE void one_round(size_t t, Masks& masks) {
    if constexpr (Method == Additions::by_conversions) {
      add_arithmetically(t, masks);
    } else {
      save_carries(t, masks);
    }
    adder_.add(t < 64 ? 3 : 2, masks);
    each_share(masks, [this, t](size_t s) {
      share(variables, s)[(7 - t) % 8] = share(adder_.a, s)[0];
      share(variables, s)[(3 - t) % 8] = share(adder_.a, s)[1];
      if (t < 64) share(schedule, s)[t % 16] = share(adder_.a, s)[2];
    });
  }

 private:
  // The terms of the three sums. All but the last are secret.
  enum : size_t {
    h,
    d,
    sum0,
    sum1,
    choice,
    majority,
    w0,
    w9,
    sigma0,
    sigma1,
    constant,
    term_count
  };

  /// Sets the terms, but for the products in Ch and Maj, whose operands it sets.
  RINGFENCE_INLINE void gather(size_t s, size_t t) {
    const auto v = [&](size_t k) { return share(variables, s)[(k - t) % 8]; };
    const auto w = [&](size_t k) { return share(schedule, s)[(t + k) % 16]; };
    const auto turn = [](u64 x, int count) { return x >> count | x << (64 - count); };
    auto& terms = share(terms_, s);
    const u64 a = v(0);
    terms[sum0] = turn(a, 28) ^ turn(a, 34) ^ turn(a, 39);
    terms[majority] = a;
    share(left_, s)[1] = a ^ v(1);
    share(right_, s)[1] = a ^ v(2);
    const u64 e = v(4);
    terms[sum1] = turn(e, 14) ^ turn(e, 18) ^ turn(e, 41);
    share(left_, s)[0] = e;
    share(right_, s)[0] = v(5) ^ (terms[choice] = v(6));
    terms[h] = v(7);
    terms[d] = v(3);
    terms[w0] = w(0);
    terms[w9] = w(9);
    terms[sigma0] = turn(w(1), 1) ^ turn(w(1), 8) ^ (w(1) >> 7);
    terms[sigma1] = turn(w(14), 19) ^ turn(w(14), 61) ^ (w(14) >> 6);
    terms[constant] = sha512_round_constants[t] & if_first<u64>(s);
  }

  RINGFENCE_INLINE void add_products(size_t s) {
    share(terms_, s)[choice] ^= share(left_, s)[0];
    share(terms_, s)[majority] ^= share(left_, s)[1];
  }

  void add_arithmetically(size_t t, Masks& masks) {
    each_share(masks, [this, t](size_t s) { gather(s, t); });
    and_words(both(left_), both(left_), both(right_), 4, masks);
    each_share(masks, [this](size_t s) { add_products(s); });
    subtract_masks<constant>(both(terms_), both(terms_, term_count), masks);
    each_share(masks, [this](size_t s) {
      const auto& x = share(terms_, s);
      const u64 first = x[h] + x[sum1] + x[choice] + x[constant] + x[w0];
      const u64 sums[] = {first + x[sum0] + x[majority], first + x[d],
                          x[w0] + x[w9] + x[sigma0] + x[sigma1]};
      RINGFENCE_UNROLL
      for (size_t i = 0; i < 3; ++i) {
        share(adder_.a, s)[i] = sums[i] & if_first<u64>(s);
        share(adder_.b, s)[i] = sums[i] & ~if_first<u64>(s);
      }
    });
  }

  /// Carry-save adder i turns three terms into the new terms `bits(i)` and `carries(i)`.
  static constexpr size_t bits(size_t i) { return term_count + 2 * i; }
  static constexpr size_t carries(size_t i) { return bits(i) + 1; }
  static constexpr size_t saves[9][3] = {{h, sum1, w0},
                                         {sigma0, sigma1, w9},
                                         {constant, sum0, majority},
                                         {bits(0), carries(0), choice},
                                         {bits(1), carries(1), w0},
                                         {bits(3), carries(3), constant},
                                         {bits(3), carries(3), bits(2)},
                                         {bits(5), carries(5), d},
                                         {bits(6), carries(6), carries(2)}};

  /// Finishes the adders from `Done` up to `First`, and runs the ANDs of those up to `End`. The
  /// first layer has the ANDs of Ch and Maj ahead of its own.
  template <size_t Done, size_t First, size_t End>
  RINGFENCE_INLINE void save_layer(size_t t, Masks& masks) {
    constexpr auto place = [](size_t first, size_t i) { return first == 0 ? i + 2 : i - first; };
    each_share(masks, [this, t, place](size_t s) {
      auto& x = share(terms_, s);
      if (First == 0) gather(s, t);
      if (First != 0 && Done == 0) add_products(s);
      RINGFENCE_UNROLL
      for (size_t i = Done; i != First; ++i) {
        x[carries(i)] = (x[saves[i][0]] ^ share(left_, s)[place(Done, i)]) << 1;
      }
      RINGFENCE_UNROLL
      for (size_t i = First; i != End; ++i) {
        const u64 first_two = share(left_, s)[place(First, i)] = x[saves[i][0]] ^ x[saves[i][1]];
        share(right_, s)[place(First, i)] = x[saves[i][0]] ^ x[saves[i][2]];
        x[bits(i)] = first_two ^ x[saves[i][2]];
      }
      if constexpr (First == End) {
        constexpr size_t last[] = {8, 7, 4};  // for a, e and W
        RINGFENCE_UNROLL
        for (size_t i = 0; i < 3; ++i) {
          share(adder_.a, s)[i] = x[bits(last[i])];
          share(adder_.b, s)[i] = x[carries(last[i])];
        }
      }
    });
    if (First != End)
      and_words(both(left_), both(left_), both(right_), 2 * place(First, End), masks);
  }

  void save_carries(size_t t, Masks& masks) {
    save_layer<0, 0, 2>(t, masks);
    save_layer<0, 2, 5>(t, masks);
    save_layer<2, 5, 7>(t, masks);
    save_layer<5, 7, 9>(t, masks);
    save_layer<7, 9, 9>(t, masks);
  }

  Boolean<Longs<term_count + 2 * 9>> terms_{unset};
  Boolean<Longs<4>> left_{unset};
  Boolean<Longs<4>> right_{unset};
  Adder adder_;
};

}  // namespace detail

/// SHA-512 of a message whose length is a multiple of 8. Rotations and XORs act on each share,
/// and Ch and Maj take one masked AND each.
template <Additions Method = Additions::by_carry_save, std::size_t N>
RINGFENCE_NOINLINE void sha512(Boolean<std::array<std::uint8_t, 64>>& digest,
                               const Boolean<std::array<std::uint8_t, N>>& message, Masks& masks) {
  static_assert(N % 8 == 0, "The masked SHA-512 takes multiples of 8 bytes.");
  using namespace detail;
  constexpr size_t words = (N / 8 + 3 + 15) / 16 * 16;  // with the padding and the length
  Sha512Rounds<Method> rounds;
  Boolean<Longs<8>> state(unset);
  state.wipe();
  add_public(state, sha512_initial_state, masks);
  for (size_t done = 0; done < words; done += 16) {
    each_share(masks, [&, done](size_t s) {
      for (size_t i = done; i < done + 16; ++i) {
        const u64 padding = i == N / 8 ? u64{1} << 63 : i == words - 1 ? 8 * u64{N} : 0;
        share(rounds.schedule, s)[i - done] =
            i < N / 8 ? load64<std::endian::big>(&share(message, s)[8 * i])
                      : padding & if_first<u64>(s);
      }
    });
    rounds.compress(state, masks);
  }
  each_share(masks, [&](size_t s) {
    for (size_t i = 0; i < 8; ++i) {
      store64<std::endian::big>(&share(digest, s)[8 * i], share(state, s)[i]);
    }
  });
}

}  // namespace ringfence::masked
