// The encoding of a compressed key. The verifier computes on it as it is.
//
//   header     64 bytes   "RFFV", version, policy, its K, count of moduli, rows (4 bytes),
//                         columns (4), q (8), and the relation's name, padded with zeros (40)
//   tag        64 bytes   the caller's; for a signature scheme, the public key's digest
//   columns    for each modulus ω, the vector v·A mod ω
//   rows       for each modulus ω, the secret vector v
//   moduli     8 bytes each
//   checksum   32 bytes   SHAKE256 of all the rest
//
// Numbers are little-endian. A weight takes 3, 4 or 8 bytes, as the policy's largest modulus needs.
// Eight bytes are two digits of 31 bits, which is what vector units multiply.
#pragma once

#include "ringfence/compose/keys.hpp"
#include "ringfence/freivalds/detail/vectors.hpp"
#include "ringfence/freivalds/linear/rules.hpp"

namespace ringfence::detail::freivalds {

template <const LinearRelation& R, class Policy>
struct SavedKey {
  using Moduli = Rules<Policy, R>;
  static constexpr size_t count = Moduli::count;
  static_assert(count >= 1 && count <= 64, "A verifier needs from 1 to 64 moduli.");
  static_assert(std::string_view(R.name).size() <= 40, "A relation's name has at most 40 bytes.");

  static constexpr size_t version_at = 4;
  static constexpr size_t weight_size = (Moduli::largest >> 24) == 0   ? 3
                                        : (Moduli::largest >> 31) == 0 ? 4
                                                                       : 8;
  static constexpr size_t tag_at = 64;
  static constexpr size_t columns_at = 128;
  static constexpr size_t rows_at = columns_at + count * R.columns * weight_size;
  static constexpr size_t moduli_at = rows_at + count * R.rows * weight_size;
  static constexpr size_t checksum_at = moduli_at + count * 8;
  static constexpr size_t size = checksum_at + 32;

  static constexpr ByteArray<64> header = [] {
    ByteArray<64> out{'R', 'F', 'F', 'V', 1, Moduli::code[0], Moduli::code[1], count};
    write_number<4>(&out[8], R.rows);
    write_number<4>(&out[12], R.columns);
    write_number<8>(&out[16], R.q);
    for (size_t i = 0; R.name[i] != 0; ++i) out[24 + i] = static_cast<u8>(R.name[i]);
    return out;
  }();

  static constexpr size_t column_weight(size_t m, size_t j = 0) noexcept {
    return columns_at + (m * R.columns + j) * weight_size;
  }
  static constexpr size_t row_weight(size_t m, size_t i = 0) noexcept {
    return rows_at + (m * R.rows + i) * weight_size;
  }

  u64 word_at(size_t at) const noexcept { return read_number<weight_size>(&bytes[at]); }
  u64 weight(size_t at) const noexcept { return word_at(at) - (word_at(at) >> 32 << 31); }
  void set_weight(size_t at, u64 value) noexcept {
    write_number<weight_size>(&bytes[at], value + (value >> 31 << 31));
  }
  u64 modulus(size_t m) const noexcept { return read_number<8>(&bytes[moduli_at + 8 * m]); }

  /// How many moduli are evaluated in one pass, and a number for each.
  static constexpr size_t ways = !hosted ? 1 : count % 3 == 0 ? 3 : count % 2 == 0 ? 2 : 1;
  using Sums = std::array<u64, ways>;

  /// Σ weight·value / 2^64 mod ω, for the moduli from `first` on, whose weights start at `at`.
  template <i32 Bound, class T>
  Sums weigh(size_t first, size_t at, std::span<const T> values) const noexcept {
    const size_t stride = values.size() * weight_size;
    const size_t whole = sizeof(T) == 4 ? values.size() / group * group : 0;
    std::array<Wide128, ways> exact{};
    if constexpr (sizeof(T) == 4) {
      if (whole != 0) {
        freivalds::weigh<weight_size, Bound>(exact, &bytes[at], stride, values.first(whole));
      }
    }
    Sums sums{};
    for (size_t way = 0; way < ways && !values.empty(); ++way, at += stride) {
      const SecretModulus omega(modulus(first + way));
      sums[way] = omega.reduce(exact[way]);
      for (size_t i = whole; i < values.size(); ++i) {
        sums[way] = omega.add(sums[way], omega.multiply(weight(at + i * weight_size), values[i]));
      }
    }
    return sums;
  }

  void checksum(MutableBytes out) const noexcept {
    Shake256::hash(out, Bytes(bytes).first(checksum_at));
  }

  /// What can be told of an encoding from its public parts.
  static Status recognise(Bytes encoding) noexcept {
    if (encoding.size() < header.size()) return Status::wrong_length;
    const auto found = declassify(load_as<ByteArray<64>>(encoding.data()), "the header is public");
    if (!std::equal(&found[0], &found[version_at], &header[0])) return Status::invalid_key;
    if (found[version_at] != header[version_at]) return Status::unknown_version;
    if (found != header) return Status::wrong_algorithm;
    return encoding.size() == size ? Status::ok : Status::wrong_length;
  }

  /// Whether the checksum holds, the moduli are the policy's, and the weights are reduced.
  bool valid() const noexcept {
    Secret<ByteArray<32>> expected;
    checksum(*expected);
    if (!key_parts_agree(Bytes(bytes).subspan(checksum_at), *expected)) return false;
    u64 flaws = 0;
    Secret<std::array<u64, count>> set;
    for (size_t m = 0; m < count; ++m) {
      const u64& limit = (*set)[m] = modulus(m);
      if (!Moduli::fits(limit, std::span(*set).first(m))) return false;
      const auto unreduced = [&](size_t at) {
        return (word_at(at) & 0x8000'0000'8000'0000) | (~(weight(at) - limit) >> 63);
      };
      for (size_t j = 0; j < R.columns; ++j) flaws |= unreduced(column_weight(m, j));
      for (size_t i = 0; i < R.rows; ++i) flaws |= unreduced(row_weight(m, i));
    }
    return declassify(flaws == 0, "a key that was saved by the rules always passes");
  }

  alignas(hosted ? 64 : 4) ByteArray<size> bytes;
  /// Beside the encoding, while it is being made: one more than the entries that have arrived.
  u64 progress;
};

}  // namespace ringfence::detail::freivalds
