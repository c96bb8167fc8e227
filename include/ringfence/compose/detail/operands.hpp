// Vectors and matrices of spectra that are either held in memory, or made when they are needed.
//
// A *held* vector is an array of tracked spectra. A *lazy* one is a function
//   fill(Transformed& out, Room& spare, size_t j)
// that makes entry j. Schemes use both through the same calls, so a memory policy forks none.
#pragma once

#include "ringfence/compose/detail/toolkit.hpp"

namespace ringfence {

/// How a scheme trades memory for time. Both give the same results.
namespace memory {
/// Holds the matrix for the length of a call, and hashes its entries side by side.
struct Fast {};
/// Samples each entry of the matrix as it is needed, and recomputes what it can.
struct Low {};
using Default = std::conditional_t<detail::hosted, Fast, Low>;
}  // namespace memory

namespace detail {

template <class T, class... Allowed>
concept OneOf = (std::same_as<T, Allowed> || ...);

template <class T>
concept Held = std::ranges::range<T>;

/// A `Toolkit` that takes held and lazy operands.
template <class E, class Memory>
struct OperandToolkit : Toolkit<E> {
  static_assert(OneOf<Memory, memory::Fast, memory::Low>,
                "Unknown memory policy: use memory::Fast or memory::Low.");
  using Tools = Toolkit<E>;
  using Tools::hashes;
  using Tools::steps;
  using typename Tools::Backend;
  using typename Tools::Coefficients;
  using typename Tools::Ring;
  using typename Tools::Transformed;
  static constexpr bool holds = std::same_as<Memory, memory::Fast>;

  template <size_t K>
  using Vector = std::array<Transformed, K>;
  template <size_t Rows, size_t Columns>
  using Matrix = std::array<Vector<Columns>, Rows>;

  /// Memory for one value at a time, of any kind.
  class Room {
   public:
    template <class T>
    T& as() noexcept {
      static_assert(sizeof(T) <= sizeof bytes_ && std::is_trivially_copyable_v<T>);
      touch(this);  // the value before was of another type
      return *std::launder(reinterpret_cast<T*>(bytes_));
    }
    Coefficients& coefficients() noexcept { return as<Coefficients>(); }
    Transformed& transformed() noexcept { return as<Transformed>(); }

   private:
    alignas(Transformed) alignas(u64) unsigned char bytes_[std::max<size_t>(
        sizeof(Transformed),
        sizeof(typename Ring::Poly) + std::max<size_t>(16, alignof(Transformed)))];
  };

  /// The uniform matrix of a seed. If it is held, it is expanded while other hashes run.
  template <size_t Rows, size_t Columns, int Bits>
  class UniformMatrix {
   public:
    UniformMatrix(Tools& tools, Bytes seed, bool transposed = false)
        : tools_(tools), seed_(seed), transposed_(transposed) {
      if constexpr (holds) {
        ticket_ = tools.hashes.add(matrix_job<Ring, Backend, Bits>(*entries_, seed, transposed));
      }
    }

    /// Something whose `[i]` is row i. Call it once, as late as possible.
    const auto& rows() {
      if constexpr (holds) {
        tools_.hashes.finish(ticket_);
        tools_.adopt(*entries_);
        return *entries_;
      } else {
        return *this;
      }
    }

    auto operator[](size_t i) const {
      return [this, i](Transformed& out, Room& /*spare*/, size_t j) {
        HashJob job = rejection_job<Ring, Backend, Uniform<Bits>>(std::span(&out, 1), seed_);
        job.nonce = static_cast<u16>(transposed_ ? 256 * j + i : 256 * i + j);
        tools_.hashes.run(job);
      };
    }

   private:
    Tools& tools_;
    Bytes seed_;
    bool transposed_;
    typename Tools::Ticket ticket_ = 0;
    Scratch<std::conditional_t<holds, Matrix<Rows, Columns>, u8>, on_stack> entries_;
  };

  /// The matrix of a prepared key, with the calls of a `UniformMatrix`.
  template <class Entries>
  struct PreparedMatrix {
    const Entries& rows() const { return entries; }
    const Entries& entries;
  };
  template <class Entries>
  static PreparedMatrix<Entries> prepared(const Entries& entries) {
    return {entries};
  }

  /// Room for a vector that is used once for each row of a matrix, if the policy holds it.
  template <size_t K>
  using Cache = Vector<holds ? K : 0>;

  /// The lazy vector `fill`, worked out into `cache` if the policy holds it.
  template <size_t K, class Fill>
  static const auto& cached(Vector<K>& cache, const Fill& fill, Room& spare) {
    if constexpr (K > 0) {
      for (size_t j = 0; j < K; ++j) fill(cache[j], spare, j);
      return cache;
    } else {
      return fill;
    }
  }

  /// Ends the use of a vector or a matrix. Lazy entries were released as they were used.
  void retire(const auto& operand) {
    if constexpr (Held<decltype(operand)>) this->release(operand);
  }

  /// Calls `use` with entry j of a vector, which is made in `room` if it is lazy.
  template <class Source>
  void with_entry(const Source& vector, size_t j, Room& room, Room& spare, auto use) {
    if constexpr (Held<Source>) {
      use(vector[j]);
    } else {
      Transformed& entry = room.transformed();
      vector(entry, spare, j);
      use(entry);
      steps.release(entry);
    }
  }

  /// Σ a[j]·b[j] over `K` terms, plus c·d[i] if those are given.
  ///
  /// It works in the first two `rooms`, and in the third if `b` or `d` is lazy. A polynomial `out`
  /// may be in the second, and a spectrum in the first. A lazy `a` leaves its entries unadopted:
  /// each is consumed at once by a product, whose check reads it first.
  template <size_t K, class Out, class A, class B, size_t Count, class... Extra>
  void dot(Out& out, const A& a, const B& b, std::array<Room, Count>& rooms,
           const Extra&... extra) {
    if constexpr (Held<A> && Held<B>) {
      dot_at_once<K>(out, a, b, rooms, extra...);
    } else if constexpr (std::same_as<Out, Transformed>) {
      dot_by_terms<K>(out, a, b, rooms, extra...);
    } else {
      Transformed& sum = rooms[0].transformed();
      dot_by_terms<K>(sum, a, b, rooms, extra...);
      touch(&rooms);
      steps.inverse(out, sum);
    }
  }

 private:
  template <size_t K>
  void dot_at_once(auto& out, const auto& a, const auto& b, auto& /*rooms*/) {
    steps.dot(out, a, b);
  }

  template <size_t K>
  void dot_at_once(auto& out, const auto& a, const auto& b, auto& rooms, const Transformed& c,
                   const auto& d, size_t i) {
    with_entry(d, i, rooms.back(), rooms[0], [&](const Transformed& last) {
      std::array<const Transformed*, K + 1> left{&c};
      std::array<const Transformed*, K + 1> right{&last};
      for (size_t j = 0; j < K; ++j) {
        left[j + 1] = &a[j];
        right[j + 1] = &b[j];
      }
      steps.dot(out, left, right);
    });
  }

  /// The checksum of the sum is added up apart from its value, and the terms are counted, so a
  /// fault that drops a whole term is seen too.
  template <size_t K, class A, class... Extra>
  void dot_by_terms(Transformed& sum, const A& a, const auto& b, auto& rooms,
                    const Extra&... extra) {
    size_t terms = 0;
    steps.start_sum(sum);
    const auto add = [&](const Transformed& left, const Transformed& right) {
      steps.add_product(sum, rooms[1].transformed(), left, right);
      terms = afresh(terms + 1);
    };
    for (size_t j = 0; j < K; ++j) {
      with_entry(b, j, rooms.back(), rooms[1], [&](const Transformed& right) {
        if constexpr (Held<A>) {
          add(a[j], right);
        } else {
          Transformed& left = rooms[1].transformed();
          a(left, rooms[1], j);
          add(left, right);
        }
      });
    }
    if constexpr (sizeof...(extra) > 0) {
      [&](const Transformed& c, const auto& d, size_t i) {
        with_entry(d, i, rooms.back(), rooms[1], [&](const Transformed& last) { add(c, last); });
      }(extra...);
    }
    steps.require(terms == K + (sizeof...(extra) > 0 ? 1 : 0));
  }
};

}  // namespace detail
}  // namespace ringfence
