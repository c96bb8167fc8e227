// Integers that are no residues as bytes, in the bit streams that polynomials are packed in.
#pragma once

#include "ringfence/encode/detail/pack.hpp"

#define RINGFENCE_KERNELS "ringfence/encode/kernels/integers.inl"
#include "ringfence/arch/instantiate.inl"

namespace ringfence::detail {

/// Writes a multiple of 16 values as little-endian, adjacent fields in two's complement.
template <int Bits, class Backend = backend::Auto>
void pack_integers(u8* out, std::span<const i32> values) noexcept {
  static_assert(Bits <= 30);
  dispatch<Backend>(
      [&](auto isa) { encode_integers<Bits>(isa, out, values.data(), values.size()); });
}

/// Undoes `pack_integers`. Every string of bits is the encoding of exactly one vector.
template <int Bits, bool Signed, class Backend = backend::Auto>
void unpack_integers(std::span<i32> out, const u8* in) noexcept {
  static_assert(Bits <= 30);
  dispatch<Backend>(
      [&](auto isa) { decode_integers<Bits, Signed>(isa, out.data(), in, out.size()); });
}

}  // namespace ringfence::detail
