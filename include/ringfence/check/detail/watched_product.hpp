// The check of a fused product, whose spectra can be seen only a block at a time.
//
// With the weights w of the spectrum, which add up to 1, and two constants a and b,
//   Σ w·(f - a)·(g - b) = (f·g)(u) - b·f(u) - a·g(u) + a·b.
// So one sum predicts the product's checksum from those of f and g. An error e in an entry of f's
// spectrum reaches the product too, and leaves the two sides w·e·b apart.
#pragma once

#include "ringfence/check/checksum.hpp"

namespace ringfence::detail {

/// a and b: at most q/16, and in no simple ratio, so that like errors in f and ±g do not cancel.
template <u64 q>
inline constexpr std::array<u64, 2> product_shifts{
    multiply_wide(q / 16, 0x9E37'79B9'7F4A'7C15).high,
    multiply_wide(q / 16, 0xB504'F333'F9DE'6484).high};

}  // namespace ringfence::detail

#define RINGFENCE_KERNELS "ringfence/check/kernels/product_watch.inl"
#include "ringfence/arch/instantiate.inl"

namespace ringfence::detail {

template <class Ring, class Backend>
struct WatchedProduct {
  using Sum = Checksum<Ring>;

  /// Calls `multiply(isa, watch)`, which must show `watch` the spectra as `fused_product` does, and
  /// sets what the product's checksum must be. It consumes those of the factors.
  static void predict(Sum& sum, Sum& of_f, Sum& of_g, const auto& multiply) {
    sum.template fill<Backend, transform_bytes<Ring>>(
        [&]<size_t point>(auto isa, Zq<Ring::q>* out) {
          return watched_sum<Ring>(isa, out, multiply);
        });
    sum += of_f *= product_shifts<Ring::q>[1];
    sum += of_g *= product_shifts<Ring::q>[0];
  }
};

}  // namespace ringfence::detail
