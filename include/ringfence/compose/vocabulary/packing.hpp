// Polynomials as bytes. A *coding* of encode/detail/codings.hpp says how a coefficient becomes a
// field, and may round it on the way.
#pragma once

#include "ringfence/compose/vocabulary/strings.hpp"
#include "ringfence/compose/vocabulary/values.hpp"
#include "ringfence/encode/detail/pack.hpp"

namespace ringfence::detail::compose {

/// Bytes that encode one polynomial, or that are to be written with one.
template <class Coding, class View>
struct Packed {
  View bytes;
};

template <class Coding>
RINGFENCE_INLINE auto packed(auto&& string) {
  return Packed<Coding, decltype(view(string))>{view(string)};
}

/// The same for `K` polynomials.
template <class Coding, size_t K, class View>
struct PackedVector {
  static_assert(View::extent != std::dynamic_extent && View::extent % K == 0);
  static constexpr size_t length = K;

  auto operator[](size_t i) const { return packed<Coding>(part<View::extent / K>(bytes, i)); }

  View bytes;
};

template <class Coding, size_t K>
RINGFENCE_INLINE auto packed_vector(auto&& string) {
  return PackedVector<Coding, K, decltype(view(string))>{view(string)};
}

/// Two packed vectors as one.
template <class First, class Second>
struct Joined {
  static constexpr size_t length = First::length + Second::length;

  auto operator[](size_t i) const {
    return i < First::length ? first[i] : second[i - First::length];
  }

  First first;
  Second second;
};

template <class First, class Second>
auto joined(First first, Second second) {
  return Joined<First, Second>{first, second};
}

/// The same fields, read in another coding.
template <class Coding, class Was, class View>
auto read_as(Packed<Was, View> fields) {
  static_assert(Coding::bits == Was::bits);
  return packed<Coding>(fields.bytes);
}
template <class Coding, class Was, size_t K, class View>
auto read_as(PackedVector<Was, K, View> fields) {
  static_assert(Coding::bits == Was::bits);
  return packed_vector<Coding, K>(fields.bytes);
}

/// Fields that are read as multiples of `Factor`.
template <i32 Factor, int Bits, size_t K, class View>
auto times(PackedVector<Verbatim<Bits>, K, View> fields) {
  return read_as<Scaled<Bits, Factor>>(fields);
}

/// Packed bytes that encode a spectrum, or a vector of spectra.
template <class Fields>
struct InNttDomain {
  static constexpr size_t length = length_of<Fields>;

  auto operator[](size_t i) const { return InNttDomain<decltype(fields[i])>{fields[i]}; }

  Fields fields;
};

template <class Fields>
auto in_ntt_domain(Fields fields) {
  return InNttDomain<Fields>{fields};
}

/// A value or a vector, to be written in a coding that rounds it.
template <class Coding, class T>
struct Coded {
  static constexpr size_t length = length_of<T>;

  auto operator[](size_t i) const {
    return Coded<Coding, std::remove_cvref_t<decltype(x[i])>>{x[i]};
  }

  const T& x;
};

template <class Coding, class T>
auto coded(const T& x) {
  return Coded<Coding, T>{x};
}

// How a unit does these things.

template <class Unit, class Coding>
using PackingOf = Packing<typename Unit::Ring, typename Unit::Backend, Coding>;

/// Decodes, and starts no check.
template <class Unit, class Coding, class View>
void unpack_to(Unit& /*unit*/, auto& out, const Packed<Coding, View>& in) {
  PackingOf<Unit, Coding>::decode(out, in.bytes);
}

template <class Unit, class Fields>
void unpack_to(Unit& unit, typename Unit::Transformed& out, const InNttDomain<Fields>& in) {
  unpack_to(unit, out.value, in.fields);
}

template <class Unit, class Coding, class View>
void make(Unit& unit, typename Unit::Coefficients& out, const Packed<Coding, View>& in) {
  unpack_to(unit, out.value, in);
  unit.steps.adopt(out);
}

template <class Unit, class Fields>
void make(Unit& unit, typename Unit::Transformed& out, const InNttDomain<Fields>& in) {
  unpack_to(unit, out, in);
  unit.steps.adopt(out);
}

template <class Unit, class Coding, class View, Held T>
void put(Unit& /*unit*/, const Packed<Coding, View>& out, const T& x) {
  PackingOf<Unit, Coding>::encode(out.bytes, tracked(x).value);
}

template <class Fields, class View, class Coding, class T>
void put(auto& unit, const Packed<Fields, View>& out, const Coded<Coding, T>& in) {
  put(unit, read_as<Coding>(out), in.x);
}

template <class Coding, size_t K, class View, class T>
  requires(length_of<T> == K)
void put(auto& unit, const PackedVector<Coding, K, View>& out, const T& vector) {
  for (size_t i = 0; i < K; ++i) put(unit, out[i], vector[i]);
}

/// A new string with the fields of a value or a vector.
template <class Unit, class Coding, class T>
RINGFENCE_INLINE auto encoding(Unit& unit, const Coded<Coding, T>& in) {
  constexpr size_t k = length_of<T>;
  return SecretString<std::max<size_t>(k, 1) * PackingOf<Unit, Coding>::size, Unit::parts>(
      [&](auto out) {
        if constexpr (k == 0) put(unit, packed<Coding>(out), in.x);
        if constexpr (k != 0) put(unit, packed_vector<Coding, k>(out), in.x);
      });
}

}  // namespace ringfence::detail::compose
