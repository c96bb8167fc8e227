// Stream output, as "[1 15 1 0]", which NTL can read. The stream is a template parameter, so this
// needs no <ostream> until it is used. A width applies to each residue.
#pragma once

#include "ringfence/ring/module.hpp"

namespace ringfence {
namespace detail {

template <class Stream, class List>
Stream& print_list(Stream& stream, const List& list) {
  const auto width = stream.width(0);
  for (size_t i = 0; i < list.size(); ++i) {
    stream.put(i == 0 ? '[' : ' ');
    stream.width(width);
    stream << list[i];
  }
  stream.put(']');
  return stream;
}

}  // namespace detail

/// Such as `std::ostream`.
template <class T>
concept OutputStream = requires(T& stream) {
  stream.put('[');
  stream.width(0);
};

template <OutputStream Stream, std::uint64_t Q>
Stream& operator<<(Stream& stream, const Zq<Q>& a) {
  stream << std::uint64_t{a.value()};
  return stream;
}

template <OutputStream Stream, std::size_t N, std::uint64_t Q, Shape S>
Stream& operator<<(Stream& stream, const Poly<N, Q, S>& f) {
  return detail::print_list(stream, f);
}

template <OutputStream Stream, class P, std::size_t K>
Stream& operator<<(Stream& stream, const PolyVector<P, K>& v) {
  return detail::print_list(stream, v);
}

}  // namespace ringfence
