// Freivalds' test of a linear relation over the integers.
#pragma once

#include "ringfence/compose/keys.hpp"
#include "ringfence/freivalds/linear/saved_key.hpp"

namespace ringfence {

/// Tests A·x - q·k = t without holding A. For each modulus ω it keeps a secret vector v and v·A,
/// and tests (v·A)·x = v·t + q·(v·k) mod ω.
///
/// To compress a matrix, call `start`, `add` each entry once, in any order, and call `finish`. If
/// one of those or `load` fails, the verifier is wiped. It is secret: it wipes itself, cannot be
/// copied, and steers no branch or address. It never allocates.
template <const LinearRelation& Relation, class Moduli = moduli::SecretPrimes<>>
class LinearVerifier : public KeyBase<detail::freivalds::SavedKey<Relation, Moduli>, true> {
  static_assert(Relation.rows >= 1 && Relation.rows <= (1U << 20) && Relation.columns >= 1 &&
                    Relation.columns <= (1U << 20),
                "A relation needs from 1 to 2^20 rows, and as many columns.");
  static_assert(detail::freivalds::has_bounds(Relation),
                "A relation needs its bounds: set entry_bits and input_bound, and none negative.");
  static_assert(Relation.q < (std::uint64_t{1} << 62), "A relation's q must be below 2^62.");

  using Key = detail::freivalds::SavedKey<Relation, Moduli>;
  using Modulus = detail::freivalds::SecretModulus;
  using Access = detail::KeyAccess;
  using u64 = std::uint64_t;
  using size_t = std::size_t;
  using Values = std::span<const std::int32_t>;

 public:
  /// The length of the compressed key.
  static constexpr size_t size = Key::size;
  /// A false claim passes with probability at most 2^-error_bits. 0 means that there is no bound.
  static constexpr int error_bits = Moduli::error_bits(Relation);
  /// How many quotients `verify` takes: one for each row, or none under `ModQ` or with no q.
  static constexpr size_t quotient_count = Key::Moduli::takes_quotients ? Relation.rows : 0;
  /// The radix of `add_digits` is 2^digit_bits.
  static constexpr int digit_bits = 30;
  /// Public bytes that are saved with the key, such as a digest of the matrix.
  using Tag = std::array<std::uint8_t, 64>;

  /// Draws 32 bytes, from which the moduli and the vectors follow.
  template <RandomSource Random>
  Status start(Random&& random) {
    this->wipe();
    Secret<detail::ByteArray<32>> seed;
    Status status = draw(*seed, random);
    if (status == Status::ok) without_trace([&] { status = start_from(*seed); });
    return wipe_unless_ok(status, *this);
  }

  /// Takes the entries of a row from `column` on. `out_of_range` refuses a place or a value.
  Status add(AnyInteger row, AnyInteger column, Values entries) noexcept {
    constexpr std::int64_t most =
        (std::int64_t{1} << std::min<size_t>(Relation.entry_bits, 32)) - 1;
    return admit(row, column, entries.size(), within<most>(entries),
                 [&](size_t i, size_t j) { add_entries(i, j, entries); });
  }

  /// Takes one large entry, Σ digits[i]·2^(30i). The digits are all in [0, 2^30), or for a negative
  /// entry all in (-2^30, 0].
  Status add_digits(AnyInteger row, AnyInteger column, Values digits) noexcept {
    return admit(row, column, 1, is_entry(digits),
                 [&](size_t i, size_t j) { add_large_entry(i, j, digits); });
  }

  /// Makes the verifier usable. Gives `wrong_length` unless rows·columns entries were added.
  Status finish(const Tag& tag = {}) noexcept {
    Key& key = Access::content(*this);
    if (key.progress == 0) return Access::conclude(Status::not_started, *this);
    if (std::exchange(key.progress, 0) != u64{Relation.rows} * Relation.columns + 1) {
      return Access::conclude(Status::wrong_length, *this);
    }
    without_trace([&] { match_vectors(); });
    detail::copy_bytes(key.bytes, Key::header);
    detail::copy_bytes(std::span(key.bytes).subspan(Key::tag_at), tag);
    key.checksum(std::span(key.bytes).subspan(Key::checksum_at));
    return Access::conclude(Status::ok, *this);
  }

  /// `ok` if the relation holds, and `invalid_signature` if it does not. First, a length may give
  /// `wrong_length` and a bound `out_of_range`. Quotients of 32 bits are the faster.
  Status verify(Values x, Values t, Values k = {}) const noexcept { return test(x, t, k); }
  Status verify(Values x, Values t, std::span<const std::int64_t> k) const noexcept {
    return test(x, t, k);
  }

  /// The compressed key, once the verifier is set. Keep it secret, and unmodified.
  std::span<const std::uint8_t, size> bytes() const noexcept {
    return Access::content(*this).bytes;
  }

  /// Validates and copies what `bytes` gave. Its checksum finds damage, but not tampering.
  Status load(ByteView encoding) noexcept {
    Key& key = Access::content(*this);
    key.progress = 0;
    Status status = Key::recognise(encoding);
    if (status == Status::ok) {
      detail::copy_bytes(key.bytes, encoding);
      without_trace([&] { status = key.valid() ? Status::ok : Status::invalid_key; });
    }
    return Access::conclude(status, *this);
  }

  /// What was given to `finish`.
  Tag tag() const noexcept {
    return detail::declassify(detail::load_as<Tag>(&bytes()[Key::tag_at]), "the tag is public");
  }

 private:
  /// Runs `work` in a frame of its own, and then wipes what it spilled there.
  static void without_trace(const auto& work) noexcept {
    in_own_frame(work);
    detail::wipe_dead_stack();
  }
  RINGFENCE_NOINLINE static void in_own_frame(const auto& work) noexcept { work(); }

  Status start_from(Bytes seed) noexcept {
    using detail::freivalds::Fraction;
    Key& key = Access::content(*this);
    SeededRandom random(seed);
    Secret<std::array<u64, Key::count>> set;
    const Status status = Key::Moduli::draw(*set, random);
    Secret<detail::ByteArray<Fraction::size>> bytes;
    for (size_t m = 0; m < Key::count; ++m) {
      detail::freivalds::write_number<8>(&key.bytes[Key::moduli_at + 8 * m], (*set)[m]);
      for (size_t i = 0; i < Relation.rows; ++i) {
        random.fill(*bytes);
        key.set_weight(Key::row_weight(m, i), Fraction(*bytes).take_below((*set)[m]));
      }
    }
    key.progress = 1;
    return status;
  }

  /// Calls `take` with the place of `count` entries, unless that or their values are refused.
  Status admit(AnyInteger row, AnyInteger column, size_t count, bool bounded,
               const auto& take) noexcept {
    Key& key = Access::content(*this);
    if (key.progress == 0) return wipe_unless_ok(Status::not_started, *this);
    const size_t i = detail::freivalds::as_size(row);
    const size_t j = detail::freivalds::as_size(column);
    const bool inside = i < Relation.rows && j <= Relation.columns && count <= Relation.columns - j;
    if (!inside || !bounded) return wipe_unless_ok(Status::out_of_range, *this);
    key.progress += count;
    without_trace([&] { take(i, j); });
    return Status::ok;
  }

  void add_entries(size_t row, size_t column, Values entries) noexcept {
    Key& key = Access::content(*this);
    for (size_t m = 0; m < Key::count; ++m) {
      const Modulus modulus(key.modulus(m));
      const u64 v = key.weight(Key::row_weight(m, row));
      for (size_t j = 0; j < entries.size(); ++j) {
        const size_t at = Key::column_weight(m, column + j);
        key.set_weight(at, modulus.add(key.weight(at), modulus.multiply(v, entries[j])));
      }
    }
  }

  void add_large_entry(size_t row, size_t column, Values digits) noexcept {
    Key& key = Access::content(*this);
    for (size_t m = 0; m < Key::count; ++m) {
      const Modulus modulus(key.modulus(m));
      const auto radix = static_cast<std::int64_t>(modulus.power_of_two(64 + digit_bits));
      const u64 v = key.weight(Key::row_weight(m, row));
      u64 sum = 0;
      for (size_t i = digits.size(); i-- > 0;) {
        sum = modulus.add(modulus.multiply(sum, radix), modulus.multiply(v, digits[i]));
      }
      const size_t at = Key::column_weight(m, column);
      key.set_weight(at, modulus.add(key.weight(at), sum));
    }
  }

  /// Each product so far was divided by 2^64. The same division makes the vectors match.
  void match_vectors() noexcept {
    Key& key = Access::content(*this);
    for (size_t m = 0; m < Key::count; ++m) {
      const Modulus modulus(key.modulus(m));
      for (size_t i = 0; i < Relation.rows; ++i) {
        const size_t at = Key::row_weight(m, i);
        key.set_weight(at, modulus.multiply(key.weight(at), 1));
      }
    }
  }

  static bool is_entry(Values digits) noexcept {
    using detail::freivalds::all_within;
    constexpr std::int32_t most = (1 << digit_bits) - 1;
    if (!all_within<0, most>(digits) && !all_within<-most, 0>(digits)) return false;
    while (!digits.empty() && digits.back() == 0) digits = digits.first(digits.size() - 1);
    if (digits.empty()) return true;
    const auto top = static_cast<u64>(digits.back() < 0 ? -digits.back() : digits.back());
    const auto top_bits = static_cast<size_t>(std::bit_width(top));
    return top_bits <= Relation.entry_bits &&
           digits.size() - 1 <= (Relation.entry_bits - top_bits) / digit_bits;
  }

  /// The 32-bit integer that is nearest to a bound.
  static constexpr std::int32_t narrowed(std::int64_t bound) noexcept {
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(bound, INT32_MIN, INT32_MAX));
  }

  template <std::int64_t Bound, class T>
  static bool within(std::span<const T> values) noexcept {
    if constexpr (sizeof(T) == 4) {
      return detail::freivalds::all_within<narrowed(-Bound), narrowed(Bound)>(values);
    } else {
      return std::ranges::all_of(values, [](T value) { return -Bound <= value && value <= Bound; });
    }
  }

  template <class T>
  Status test(Values x, Values t, std::span<const T> k) const noexcept {
    if (!this->is_set()) return Status::key_not_set;
    if (x.size() != Relation.columns || t.size() != Relation.rows || k.size() != quotient_count) {
      return Status::wrong_length;
    }
    if (!within<Relation.input_bound>(x) || !within<Relation.target_bound>(t) ||
        !within<Relation.quotient_bound>(k)) {
      return Status::out_of_range;
    }
    Status status = Status::invalid_signature;
    without_trace([&] { status = evaluate(x, t, k); });
    return status;
  }

  template <class T>
  Status evaluate(Values x, Values t, std::span<const T> k) const noexcept {
    constexpr auto quotient_bound = narrowed(Relation.quotient_bound);
    const Key& key = Access::content(*this);
    u64 errors = 0;
    for (size_t m = 0; m < Key::count; m += Key::ways) {
      const auto image = key.template weigh<Relation.input_bound>(m, Key::column_weight(m), x);
      const auto target = key.template weigh<Relation.target_bound>(m, Key::row_weight(m), t);
      const auto quotients = key.template weigh<quotient_bound>(m, Key::row_weight(m), k);
      for (size_t way = 0; way < Key::ways; ++way) {
        const Modulus modulus(key.modulus(m + way));
        const u64 left = modulus.multiply(modulus.subtract(image[way], target[way]), 1);
        const u64 right = modulus.multiply(quotients[way], std::int64_t{Relation.q});
        errors = detail::opaque(errors | (left ^ right));
      }
    }
    const detail::u32 folded = detail::fold_to_32(errors);
    return detail::declassify(detail::verdict<Status::invalid_signature>(folded, folded),
                              "the verdict on all moduli together is the output");
  }
};

}  // namespace ringfence
