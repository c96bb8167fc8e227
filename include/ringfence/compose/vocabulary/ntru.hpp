// What an NTRU scheme adds to the vocabulary: its codings, its hashes, quotients and comparisons.
#pragma once

#include "ringfence/compose/vocabulary/norms.hpp"
#include "ringfence/compose/vocabulary/products.hpp"
#include "ringfence/encode/detail/nttru_pack.hpp"
#include "ringfence/ntt/detail/invert_leaves.hpp"
#include "ringfence/symmetric/aes/keystream.hpp"
#include "ringfence/symmetric/sha2.hpp"

namespace ringfence::detail::compose {

/// SHA-512, and the first `Size` bytes of AES-256-CTR under a key: two more hash functions.
struct Sha512Function {
  static constexpr size_t size = 64;
};
template <size_t Size>
struct AesStream {
  static constexpr size_t size = Size;
};

/// Fields that are read as multiples of `Factor`.
template <u64 Factor, class View>
auto times(Packed<nttru::Nibbles<>, View> fields) {
  return packed<nttru::Nibbles<Factor>>(fields.bytes);
}
template <u64 Factor, class View>
auto times(InNttDomain<Packed<nttru::Pack13<>, View>> spectrum) {
  return in_ntt_domain(packed<nttru::Pack13<Factor>>(spectrum.fields.bytes));
}

/// 1 + x, of a packed polynomial.
template <class T>
struct OnePlus {
  T x;
};

template <class T>
auto one_plus(T x) {
  return OnePlus<T>{x};
}

/// The lazy transform of a value that is not read again, as a term of a sum. The sum's check then
/// covers the value.
template <class T>
struct LastNttOf {
  T& x;
};

template <class Unit, class Tracked>
auto ntt_of(Value<Unit, Tracked>&& x) {
  return LastNttOf<Value<Unit, Tracked>>{x};
}

/// The claim that x is `Constant` + 3t, for a t whose coefficients are -1, 0 or 1.
template <int Constant, class T>
struct Tripled {
  const T& x;
};

template <int Constant, class T>
auto tripled_plus(const T& x) {
  return Tripled<Constant, T>{x};
}

/// A place to encrypt into again. It keeps only whether that gave `c`, in a policy's own form.
template <size_t Size, class Outcome>
struct Comparison {
  Comparison* view() noexcept { return this; }

  FixedBytes<Size> c;
  Outcome outcome{};
};

/// What each of two comparisons found. Until they are made, it is a difference.
struct Differences {
  u32 first = 1;
  u32 second = 1;
};

/// A value that a function computes from its other values, or with them. It leaves the kernels'
/// frames to those, which end later.
template <class Unit, class Tracked>
using Intermediate = Value<Unit, Tracked, false>;

/// a∘b⁻¹, of two spectra whose leaves have degree 3.
template <class Unit>
class Quotient {
  using Transformed = typename Unit::Transformed;

 public:
  RINGFENCE_INLINE Quotient(Unit& unit, const Transformed& a, const Transformed& b)
      : value_(unit, [&](auto& out) {
          exists_ = divide(unit, out.template reuse_as<Transformed>(), a, b);
        }) {}

  /// Whether b has an inverse. If not, the value means nothing.
  bool exists() const noexcept { return exists_; }
  const Transformed& tracked() const noexcept { return value_.tracked(); }

 private:
  static bool divide(Unit& unit, Transformed& out, const Transformed& a, const Transformed& b) {
    using Backend = typename Unit::Backend;
    auto& inverse = unit.spare->template reuse_as<Transformed>();
    const bool exists = declassify(invert_leaves<Backend>(inverse.value, b.value) == 0,
                                   "a seed that gives no key is thrown away");
    unit.steps.dot(out, std::array{&a}, std::array{&inverse});
    if constexpr (Unit::Steps::checked) {  // no checksum follows an inversion: test that b∘out = a
      using Factor = Terms<typename Unit::Ring, 1>;
      Secret<typename Unit::Steps::Sum> product;
      product->template predict<Backend>(Factor{&b.value}, Factor{&out.value});
      if (exists) unit.steps.expect(*product, a.value);
    }
    return exists;
  }

  bool exists_;
  Intermediate<Unit, Transformed> value_;
};

/// Each hash of an NTRU scheme waits for the one before, so this unit has no queue of them.
template <class E>
struct NtruUnit : EngineUnit<E> {
  static constexpr size_t parts = on_stack;

  RINGFENCE_NOINLINE ~NtruUnit() { wipe_slots(*spare); }

  Scratch<typename EngineUnit<E>::Slot, parts> spare;
};

// How that unit does these things.

template <SpongeKind Kind, class Permutation>
RINGFENCE_NOINLINE void sponge_into(auto out, auto input) {
  Sponge<Kind, Permutation>{}.absorb(input).squeeze(out);
}

template <class Backend>
RINGFENCE_NOINLINE void sha512_into(std::span<u8, 64> out, auto input) {
  // In place: were the hash skipped, a copy would still fill `out`, with stale bytes.
  new (out.data()) ByteArray<64>(Sha2<512, Backend>::hash(input));
}

template <class E, SpongeKind Kind, size_t Size>
RINGFENCE_INLINE void hash_into(std::span<u8, Size> out, HashFunction<Kind, Size> /*function*/,
                                auto input) {
  // Streams of all lengths share their code.
  using Out = std::span<u8, (Size > rate_of(Kind) ? std::dynamic_extent : Size)>;
  sponge_into<Kind, typename KeccakOf<E>::Type>(Out(out), input);
}

template <class E>
RINGFENCE_INLINE void hash_into(std::span<u8, 64> out, Sha512Function /*function*/, auto input) {
  sha512_into<typename BackendOf<E>::Type>(out, input);
}

template <class E, size_t Size>
RINGFENCE_INLINE void hash_into(MutableBytes out, AesStream<Size> /*function*/, auto key) {
  aes::keystream<typename BackendOf<E>::Type>(out, key);
}

template <class Unit, class T>
void unpack_to(Unit& unit, typename Unit::Poly& out, const OnePlus<T>& in) {
  unpack_to(unit, out, in.x);
  out[0] += 1;
}

template <class Unit, class T>
void make(Unit& unit, typename Unit::Transformed& out, const LastNttOf<T>& in) {
  unit.steps.forward(out, std::move(in.x).hand_on());
}

template <class Unit, int Constant, Held T>
u32 flaws_in(Unit& unit, const Tripled<Constant, T>& claim) {
  constexpr auto one_third = typename Unit::Ring::Coefficient{3}.inverse();
  auto& t = unit.spare->template reuse_as<typename Unit::Coefficients>().value;
  t = tracked(claim.x).value;
  t[0] -= Constant;
  for (auto& x : t) x *= one_third;
  return norm_flaws<2, typename Unit::Backend>(t);
}

/// Encodings are compared, not residues: else q added to an entry would go unnoticed. They are
/// compared twice, so that an instruction skipped in one comparison accepts no ciphertext.
template <class Unit, class Coding, size_t Size, Held T>
void put(Unit& unit, const Packed<Coding, Comparison<Size, Differences>*>& out, const T& x) {
  auto& [c, found] = *out.bytes;
  static_assert(Size <= sizeof(typename Unit::Slot));
  auto& again = unit.spare->template reuse_as<ByteArray<Size>>();
  put(unit, packed<Coding>(again), x);
  found.first = difference(c.data(), again.data(), Size);
  found.second = difference(c.data(), again.data(), Size);
}

}  // namespace ringfence::detail::compose
