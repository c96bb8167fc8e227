// The policy under which a signature is verified.
//
// An attacker chooses the signature and then needs only one skipped instruction, so no single step
// may be trusted. Every test is made in two passes, into two records that must both be clean. On a
// checked engine the passes share only the arithmetic, which the check covers: each has its own
// hashes and hints, and every input of the arithmetic is made twice, once to be transformed and
// once for its checksum.
#pragma once

#include "ringfence/compose/policies/findings.hpp"
#include "ringfence/compose/policies/ring.hpp"

namespace ringfence::detail::compose {

/// A `T` for each pass, or one that serves both.
template <class T, size_t Copies>
class PerPass {
 public:
  /// `make(pass)` returns each.
  template <size_t... Passes>
  RINGFENCE_INLINE PerPass(std::index_sequence<Passes...> /*passes*/, auto make)
      : copies_{make(Passes)...} {}
  /// `fill(*this)` writes all.
  RINGFENCE_INLINE explicit PerPass(std::invocable<PerPass&> auto fill) { fill(*this); }

  T& operator[](size_t pass) noexcept { return copies_[pass % Copies]; }
  const T& operator[](size_t pass) const noexcept { return copies_[pass % Copies]; }

 private:
  T copies_[Copies];
};

const auto& in_pass(size_t /*pass*/, const auto& shared) { return shared; }
template <class T, size_t Copies>
const T& in_pass(size_t pass, const PerPass<T, Copies>& own) {
  return own[pass];
}

/// Hints that came from a signature.
template <size_t K, size_t Copies>
struct ReadHints {
  static constexpr size_t length = K;
  static constexpr Tested<1> are_well_formed{};
  static constexpr Tested<1> were_applied{};  ///< by `encode`, to every row

  PerPass<Hints<K>, Copies> hints;
};

/// A packed polynomial, and the checksum that it must have when it is decoded again.
template <class Fields, class Sum>
struct Summed {
  Fields fields;
  const Sum& sum;
};

template <class Unit, class Fields, class Sum>
void transform(Unit& unit, typename Unit::Transformed& out, typename Unit::Slot& work,
               const Summed<Fields, Sum>& x) {
  auto& f = work.template reuse_as<typename Unit::Coefficients>().value;
  unpack_to(unit, f, x.fields);
  unit.steps.forward(out, f, x.sum);
}

/// A packed vector whose norm was tested. The checksums tie each later decoding to the tested one.
template <class Fields, class Sum>
class TestedVector {
 public:
  static constexpr size_t length = length_of<Fields>;
  static constexpr Tested<length> is_small{};

  /// `test(sum, entry)` takes the checksum of each entry.
  RINGFENCE_INLINE TestedVector(Fields fields, auto test) : fields_(fields) {
    for (size_t j = 0; j < length; ++j) test((*sums_)[j], fields[j]);
  }
  ~TestedVector() { wipe_dead_stack(); }

  auto operator[](size_t j) const {
    return Summed<decltype(fields_[j]), Sum>{fields_[j], (*sums_)[j]};
  }

 private:
  Fields fields_;
  SecretScratch<std::array<Sum, length>> sums_;
};

/// With one of `Passes`, it fills only the first record: a hardened call has two passes itself.
template <class E, class Memory, size_t Passes = 2>
class VerifyingOps : public RingOps<E, Memory> {
  using Base = RingOps<E, Memory>;
  using typename Base::Coefficients;
  using typename Base::Slot;
  using typename Base::Unit;
  using Sum = typename Unit::Steps::Sum;
  using Poly = typename Unit::Poly;
  static constexpr size_t copies = Unit::Steps::checked ? Passes : 1;

 public:
  using Base::inverse_ntt;
  using Base::ntt;
  using typename Base::Transformed;

  explicit VerifyingOps(Findings& found) : found_(found) {}

  RINGFENCE_INLINE auto hash(auto function, const auto&... inputs) {
    return hash_per_pass(When::now, function, inputs...);
  }
  RINGFENCE_INLINE auto start_hash(auto function, auto&... inputs) {
    return hash_per_pass(When::by_first_use, function, inputs...);
  }
  template <size_t Size>
  RINGFENCE_INLINE auto given_hash(FixedBytes<Size> bytes) {
    return per_pass([&](size_t /*pass*/) { return Base::given_hash(bytes); });
  }

  /// Malformed hints also give the call that status.
  template <size_t Omega, size_t K, class View>
  RINGFENCE_INLINE auto decode(const PackedHints<Omega, K, View>& in) {
    using Read = ReadHints<K, copies>;
    return Read{decltype(Read::hints)([&](auto& hints) {
      for (size_t pass = 0; pass < Passes; ++pass) {
        const u32 malformed = unpack_hints<Omega, K>(hints[pass].rows(), in.bytes);
        found_.records[pass].add(malformed);
        this->require(malformed == 0, Status::malformed_hint);
      }
    })};
  }

  /// A packed vector, and a test of its norm.
  template <i32 Bound, class Fields>
  RINGFENCE_INLINE auto decode(const NormBelow<Bound, Fields>& claim) {
    return TestedVector<Fields, Sum>(claim.x, [&](Sum& sum, const auto& entry) {
      Poly& f = unit_.spare->template reuse_as<Coefficients>().value;
      unpack_to(unit_, f, entry);
      unit_.steps.take(sum, f);
      for (auto& record : records()) {
        record.add(norm_flaws<Bound, typename Unit::Backend>(*afresh(&f)));
      }
    });
  }

  template <size_t Tau, size_t Size>
    requires(copies == 2)
  RINGFENCE_INLINE auto ntt(const InBall<Tau, Size>& in) {
    return Value<Unit, Transformed>(unit_, [&](Slot& out) {
      Secret<std::array<Ball<Poly, Tau>, 2>> balls;
      auto& [first, second] = *balls;
      first.value = &unit_.spare->template reuse_as<Coefficients>().value;
      second.value = &out.template reuse_as<Coefficients>().value;
      copy_bytes(std::span(challenge_->seed).template first<Size>(), in.seed);
      const size_t ticket = start_ball(first, in.seed);
      unit_.hashes.finish(start_ball(second, kept_seed<Size>()));
      unit_.hashes.finish(ticket);
      unit_.steps.require(first.placed == Tau && second.placed == Tau);
      Secret<Sum> sum;
      unit_.steps.take(*sum, *second.value);
      unit_.steps.forward(out.template reuse_as<Transformed>(), *first.value, *sum);
      challenge_->sum = out.template as<Transformed>().checksum;
    });
  }

  /// That challenge's `seed`, for `equal`. The second pass gets the copy that it hashed: anyone can
  /// forge for a fixed challenge, and a faulty address might lead to the very hash that is
  /// compared.
  template <size_t Size>
  RINGFENCE_INLINE auto as_sampled(FixedBytes<Size> seed) {
    if constexpr (copies == 1) {
      return seed;
    } else {
      return per_pass([&](size_t pass) { return pass == 0 ? seed : kept_seed<Size>(); });
    }
  }

  /// A row whose last term has that challenge. Zeros in its place would pass the check.
  template <class A, class B, class C, class D>
    requires(copies == 2)
  RINGFENCE_INLINE auto inverse_ntt(const Dot<A, B, Product<C, D>>& in) {
    unit_.steps.require(mismatch(challenge_->sum, tracked(afresh(&in)->last.a).checksum) == 0);
    return Base::inverse_ntt(in);
  }

  /// Each pass applies its own hints, and counts the rows that it has written. `also(i, write)` may
  /// have row `i` written once more, to another string of that size.
  template <i32 Gamma2, size_t K, class Row>
  RINGFENCE_INLINE auto encode(const Hinted<Gamma2, ReadHints<K, copies>, Row>& in, auto... also) {
    using Round = RoundingOf<Unit, Gamma2>;
    constexpr size_t size = Round::High::size;
    return PerPass<String<Base, K * size>, copies>([&](auto& out) {
      std::array<size_t, copies> written{};
      for (size_t i = 0; i < K; ++i) {
        const auto r = in.row(i);
        for (size_t pass = 0; pass < copies; ++pass) {
          const auto write = [&](u8* string) __attribute__((always_inline)) {
            Round::use_hints(std::span<u8, size>(string + i * size, size), r.tracked().value,
                             in.hints.hints[pass].rows()[i]);
          };
          write(out[pass].view().data());
          (also(i, write), ...);
          written[pass] = afresh(written[pass] + 1);
        }
      }
      for (size_t pass = 0; pass < Passes; ++pass) {
        found_.records[pass].add(fold_to_32(written[pass % copies] ^ K));
      }
    });
  }

  /// Two strings of one length, or two numbers.
  RINGFENCE_INLINE Tested<1> equal(const auto& a, const auto& b) {
    for (size_t pass = 0; pass < Passes; ++pass) {
      const auto left = view(in_pass(pass, a));
      found_.records[pass].add(
          difference_of<decltype(left)::extent>(left.data(), view(in_pass(pass, b)).data()));
    }
    return {};
  }
  RINGFENCE_INLINE Tested<1> equal(size_t a, size_t b) {
    for (auto& record : records()) record.add(fold_to_32(afresh(a) ^ b));
    return {};
  }

  /// The signature is valid only if this is called, and with every test that was made.
  template <u32... Entries>
  RINGFENCE_INLINE void accept_if(Tested<Entries>... /*tests*/) {
    for (auto& record : records()) record.expect((Entries + ...) + 1);  // and `conclude`'s
  }

  /// Enters the status of the computation, once all its values have ended.
  RINGFENCE_INLINE void conclude() {
    for (auto& record : records()) record.add(Findings::flaws_of(afresh(this->status())));
    found_.cause = Findings::flaws_of(this->status());
  }

 protected:
  using Base::unit_;

 private:
  struct Challenge {
    ByteArray<64> seed;
    Sum sum;
  };

  template <size_t Size>
  RINGFENCE_INLINE FixedBytes<Size> kept_seed() const {
    return std::span(challenge_->seed).template first<Size>();
  }

  /// Out of line, so that no one fault can leave both balls without a seed.
  RINGFENCE_NOINLINE size_t start_ball(auto& ball, auto seed) {
    return unit_.hashes.add(ball.job(seed));
  }

  RINGFENCE_INLINE auto records() noexcept {
    return std::span(found_.records).template first<Passes>();
  }

  RINGFENCE_INLINE static auto per_pass(auto make) {
    return PerPass<decltype(make(0)), copies>(std::make_index_sequence<copies>(), make);
  }

  RINGFENCE_INLINE auto hash_per_pass(When when, auto function, const auto&... inputs) {
    return per_pass(
        [&](size_t pass) { return digest(unit_, when, function, in_pass(pass, inputs)...); });
  }

  Findings& found_;
  [[no_unique_address]] std::conditional_t<copies == 2, Secret<Challenge>, std::false_type>
      challenge_;
};

/// Gives `body` a new policy, which is made from `arguments`.
template <class Ops>
RINGFENCE_NOINLINE void examine(auto body, auto&&... arguments) {
  Ops ops(arguments...);
  body(ops);
  ops.conclude();
}

/// As `run`, for a verification: `ok` only if `body` accepts, and else `invalid_signature` or a
/// more telling failure.
template <class Ops>
RINGFENCE_INLINE Status decide(auto body) {
  Findings found;
  examine<Ops>(body, found);
  return found.verdict();
}

}  // namespace ringfence::detail::compose
