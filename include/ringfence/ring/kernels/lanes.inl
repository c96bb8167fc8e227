// What every kernel builds on its instruction set's `Arithmetic`: memory access, reductions placed
// by bounds, and sums of products.

template <u64 q, class Base = Arithmetic<q>>
struct Lanes : Base {
  using Model = typename Base::Model;
  using V = typename Base::V;
  using Twiddle = typename Base::Twiddle;
  using Word = typename Model::Word;
  using Entry = typename Model::Entry;
  static constexpr size_t width = lanes<Word>;

  RINGFENCE_INLINE static Vec<Word> load_words(const Word* from) { return load<Word>(from); }
  RINGFENCE_INLINE static Vec<Word> load_words(const Zq<q>* from) {
    return load_widened<Word, typename Zq<q>::Word>(from);
  }

  /// Reads a spectrum's words or a polynomial's coefficients.
  template <class T>
  RINGFENCE_INLINE static V read(const T* from) {
    return Base::enter(load_words(from));
  }

  /// `x`, of magnitude at most `Bound`, reduced if that may exceed `Room`.
  template <u64 Bound, u64 Room>
  RINGFENCE_INLINE static V fit(V x) {
    static_assert(Bound <= Model::limit, "A lazy value may have overflowed its lane.");
    if constexpr (Bound <= Room) {
      return x;
    } else {
      static_assert(Model::reduced(Bound) <= Room, "A reduction does not make enough room.");
      return Base::template reduce<Bound>(x);
    }
  }
  static constexpr Magnitude fitted(Magnitude bound, Magnitude room) {
    return bound <= room ? bound : Model::reduced(bound);
  }

  template <u64 Bound>
  RINGFENCE_INLINE static Vec<Word> canonical(V x) {
    return add_if_negative(Base::leave(fit<Bound, q - 1>(x)), splat(Word{q}));
  }

  /// Writes a spectrum's words within their bound, or canonical coefficients.
  template <u64 Bound>
  RINGFENCE_INLINE static void write(Word* to, V x) {
    store(to, Base::leave(fit<Bound, spectrum_bound<q>>(x)));
  }
  template <u64 Bound>
  RINGFENCE_INLINE static void write(Zq<q>* to, V x) {
    store_narrowed<typename Zq<q>::Word>(to, canonical<Bound>(x));
  }

  /// a + b or a - b, for magnitudes up to `A` and `B`. It is at most `sum_bound(A, B)`.
  template <u64 A, u64 B, bool Subtract = false>
  RINGFENCE_INLINE static V combine(V a, V b) {
    constexpr u64 room = Magnitude{A} + B <= Model::limit ? Model::limit : Model::limit / 2;
    a = fit<A, room>(a);
    b = fit<B, room>(b);
    return Subtract ? Base::subtract(a, b) : Base::add(a, b);
  }
  static constexpr Magnitude sum_bound(Magnitude a, Magnitude b) {
    return a + b <= Model::limit ? a + b
                                 : fitted(a, Model::limit / 2) + fitted(b, Model::limit / 2);
  }

  /// Entry `i` of a table of multipliers in every lane.
  template <class Table>
  RINGFENCE_INLINE static Twiddle broadcast(const Table& table, size_t i) {
    return Base::uniform_twiddle(splat(table.factor[i]), splat(table.helper[i]));
  }
  /// Entries from `i` on, one to a lane.
  template <class Table>
  RINGFENCE_INLINE static Twiddle consecutive(const Table& table, size_t i) {
    return Base::twiddle(load<Entry>(table.factor + i), load<Entry>(table.helper + i));
  }
};

template <u64 q>
using SumLanes = Lanes<q, SumArithmetic<q>>;

/// Σ a·b / 2^radix_bits over at most `Terms` products of magnitudes up to `Unfitted` and `B`.
template <class L, size_t Terms, u64 Unfitted, u64 B>
class ProductSum {
  using Model = typename L::Model;
  using V = typename L::V;

  /// The first factor is reduced if even one product would be too large.
  static constexpr u64 A =
      Model::folded(1, Unfitted, B) <= Model::limit ? Unfitted : u64{Model::reduced(Unfitted)};
  static constexpr Magnitude total_bound = Model::reduced(Model::limit);

  /// How many products one fold takes: all if it can, else as many as leave room for the rest.
  static constexpr size_t batch = [] {
    if (Model::folded(Terms, A, B) <= Model::limit) return Terms;
    size_t count = 1;
    while (Model::folded(2 * count, A, B) + total_bound <= Model::limit) count *= 2;
    return count;
  }();
  static constexpr Magnitude batch_bound = Model::folded(batch, A, B);

 public:
  static constexpr Magnitude bound =
      batch == Terms ? batch_bound : L::sum_bound(total_bound, batch_bound);
  static_assert(bound <= Model::limit);

  RINGFENCE_INLINE void add(V a, V b) {
    if constexpr (A != Unfitted) a = L::template fit<Unfitted, A>(a);
    if constexpr (Terms == 1) {
      total_ = L::product(a, b);
    } else {
      if constexpr (batch < Terms) {
        if (pending_ == batch) {
          total_ = L::template reduce<Model::limit>(result());
          wide_ = typename L::Wide{};
          pending_ = 0;
        }
        ++pending_;
      }
      L::accumulate(wide_, a, b);
    }
  }

  RINGFENCE_INLINE V result() const {
    if constexpr (Terms == 1) {
      return total_;
    } else if constexpr (batch == Terms) {
      return L::fold(wide_);
    } else {
      return L::template combine<total_bound, batch_bound>(total_, L::fold(wide_));
    }
  }

  // An aggregate, so that no constructor is compiled outside the instruction set's region.
  typename L::Wide wide_;
  V total_;
  size_t pending_;
};
