// The encryption schemes as docs/encryption.md defines them, on plain integers and bit by bit.
#pragma once

#include "compiled/encryption.hpp"
#include "support/integers.hpp"
#include "support/test.hpp"

namespace test::model {

using Integers = std::vector<std::int64_t>;
using rf::estimate::LweSet;
using rf::estimate::MlwrSet;

constexpr std::size_t count(std::int64_t x) { return static_cast<std::size_t>(x); }
constexpr std::size_t bits_for(std::int64_t values) { return std::bit_width(count(values - 1)); }

Integers each(Integers values, auto change) {
  for (auto& x : values) x = change(x);
  return values;
}

inline Buffer packed(const Integers& fields, std::int64_t values) {
  Buffer out(fields.size() * bits_for(values) / 8);
  for (std::size_t i = 0; i < fields.size(); ++i) {
    set_field(out, bits_for(values), i, static_cast<std::uint32_t>(mod(fields[i], values)));
  }
  return out;
}

inline Integers unpacked(rf::Bytes bytes, std::int64_t values) {
  Integers fields(8 * bytes.size() / bits_for(values));
  for (std::size_t i = 0; i < fields.size(); ++i) fields[i] = field(bytes, bits_for(values), i);
  return fields;
}

/// Appends `length` values from the stream of seed ‖ nonce, which `accept` may refuse or change.
template <class Shake>
void expand(Integers& out, rf::Bytes seed, std::int64_t nonce, std::int64_t length,
            std::int64_t bits, auto accept) {
  Buffer stream(count(bits * (length + 40)));
  Shake::hash(stream, join(seed, packed({nonce}, 1 << 16)));
  const std::size_t end = out.size() + count(length);
  for (std::size_t i = 0; out.size() < end; ++i) {
    std::int64_t x = field(stream, count(bits), i);
    if (accept(x)) out.push_back(x);
  }
}

inline void uniform(Integers& out, rf::Bytes seed, std::int64_t nonce, std::int64_t length,
                    std::int64_t q) {
  expand<rf::Shake128>(out, seed, nonce, length, q <= 65536 ? 16 : 24,
                       [=](std::int64_t& x) { return (x %= 1 << bits_for(q)) < q; });
}

inline Integers small(rf::Bytes seed, std::int64_t first, std::int64_t runs, std::int64_t length,
                      std::int64_t beta) {
  Integers out;
  for (std::int64_t i = 0; i < runs; ++i) {
    expand<rf::Shake256>(out, seed, first + i, length, 16, [](std::int64_t) { return true; });
  }
  return each(out, [=](std::int64_t x) { return (2 * beta + 1) * x / 65536 - beta; });
}

/// The product of two matrices over Z[X]/(X^n + 1), with `inner` columns on the left.
inline Integers product(const Integers& a, const Integers& b, std::int64_t inner,
                        std::int64_t degree) {
  const std::size_t n = count(degree);
  const std::size_t m = count(inner);
  const std::size_t columns = b.size() / (m * n);
  Integers out(a.size() / m * columns);
  for (std::size_t at = 0; at < a.size(); ++at) {
    const std::int64_t* row = &b[at / n % m * columns * n];
    std::int64_t* sums = &out[at / n / m * columns * n];
    for (std::size_t j = 0; j < columns * n; j += n) {
      for (std::size_t d = 0, e = at % n; d < n; ++d, ++e) {
        sums[j + (e < n ? e : e - n)] += (e < n ? a[at] : -a[at]) * row[j + d];
      }
    }
  }
  return out;
}

inline Integers plus(Integers a, std::int64_t factor, const Integers& b) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] += factor * b.at(i);
  return a;
}

inline Integers matrix(const LweSet& set, rf::Bytes seed) {
  Integers a;
  for (std::int64_t i = 0; i < set.m; ++i) {
    if (set.n == 1) uniform(a, seed, i, set.m, set.q);
    for (std::int64_t j = 0; set.n > 1 && j < set.m; ++j)
      uniform(a, seed, 256 * i + j, set.n, set.q);
  }
  return a;
}

template <class Ring>
void append_inverse(Integers& out, const Integers& values) {
  typename Ring::Poly f(values);
  rf::Spectrum<Ring> spectrum;
  spectrum.load(f);
  rf::NTT<Ring, Portable>::inverse(f, spectrum);
  for (const auto c : f) out.push_back(c.value());
}

inline Integers matrix(const MlwrSet& set, rf::Bytes seed) {
  Integers a;
  for (std::int64_t entry = 0; entry < set.k * set.k; ++entry) {
    Integers values;
    uniform(values, seed, 256 * (entry / set.k) + entry % set.k, set.n, set.q);
    if (set.q == 7681) append_inverse<rf::Negacyclic<256, 7681>>(a, values);
    if (set.q == 8380417) append_inverse<rf::MlDsaRing>(a, values);
  }
  return a;
}

/// Small matrix number `index` from a seed, with m rows or columns and `other` of the other kind.
inline Integers small_matrix(const LweSet& set, rf::Bytes seed, std::int64_t index,
                             std::int64_t other) {
  const std::int64_t runs = set.n == 1 ? other : set.m;
  return small(seed, index * runs, runs, set.n == 1 ? set.m : set.n, set.beta);
}

inline Keys generate(const LweSet& set, rf::Bytes seed) {
  const Integers s = small_matrix(set, seed.subspan(32), 0, set.l);
  const Integers t = plus(product(matrix(set, seed.first(32)), s, set.m, set.n), set.p,
                          small_matrix(set, seed.subspan(32), 1, set.l));
  return {join(seed.first(32), packed(t, set.q)),
          packed(each(s, [&](std::int64_t x) { return set.beta - x; }), 2 * set.beta + 1)};
}

inline Buffer encrypt(const LweSet& set, const Buffer& message, rf::Bytes pk, rf::Bytes coins) {
  const Integers r = small_matrix(set, coins, 0, set.k);
  const Integers e3 =
      small(coins, 2 * (set.n == 1 ? set.k : set.m), 1, std::ssize(message), set.beta);
  const Integers u = plus(product(r, matrix(set, pk.first(32)), set.m, set.n), set.p,
                          small_matrix(set, coins, 1, set.k));
  const Integers v = plus(product(r, unpacked(pk.subspan(32), set.q), set.m, set.n), set.p, e3);
  return join(packed(u, set.q), packed(plus(v, 1, unpacked(message, 256)), set.q));
}

inline Integers rescaled(const Integers& values, std::int64_t from, std::int64_t to) {
  return each(values, [=](std::int64_t x) { return rescale(x, from, to); });
}

inline Keys generate(const MlwrSet& set, rf::Bytes seed) {
  const std::int64_t values = 2 * set.eta + 1;
  Integers fields;
  for (std::int64_t i = 0; i < set.k; ++i) {
    expand<rf::Shake256>(fields, seed.subspan(32), i, set.n, 4,
                         [=](std::int64_t x) { return x < 16 / values * values; });
  }
  const Integers s = each(fields, [&](std::int64_t x) { return set.eta - x % values; });
  const Integers b = rescaled(product(matrix(set, seed.first(32)), s, set.k, set.n), set.q, set.p);
  return {join(seed.first(32), packed(b, set.p)), packed(fields, values)};
}

inline Buffer encrypt(const MlwrSet& set, const Buffer& message, rf::Bytes pk, rf::Bytes coins) {
  const Integers a = small(coins, 0, set.k, set.n, set.eta);
  const Integers u = product(a, matrix(set, pk.first(32)), set.k, set.n);
  const Integers b = rescaled(unpacked(pk.subspan(32), set.p), set.p, set.q);
  const Integers c = plus(product(a, b, set.k, set.n), set.q / 2, unpacked(message, 2));
  return join(packed(rescaled(u, set.q, set.p), set.p), packed(rescaled(c, set.q, set.t), set.t));
}

}  // namespace test::model
