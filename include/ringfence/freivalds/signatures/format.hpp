// What the formats of the three signature schemes share.
//
// A *format* is the public side of a scheme. It has
//
//   relation      what a signature claims, as a `LinearRelation`
//   the sizes     `signature_size`, `extended_size`, and `mod_q_size` without the quotients
//   KeyReader     takes the public key in `pieces`, and gives its entries to a sink
//   Expanded      the sink that keeps them all
//   check         classic verification, which can also write the extended signature
//   Claim, parse  the x, t and k of an extended signature
#pragma once

#include "ringfence/encode/detail/integers.hpp"
#include "ringfence/freivalds/detail/vectors.hpp"
#include "ringfence/freivalds/linear/bounds.hpp"
#include "ringfence/sample/detail/expand.hpp"
#include "ringfence/symmetric/aes/keystream.hpp"
#include "ringfence/symmetric/sha3.hpp"

namespace ringfence::detail::freivalds {

using Digest = ByteArray<64>;
using Hashes = HashQueue<Keccak<>>;

inline constexpr size_t seed_size = 32;
inline constexpr size_t salt_size = 40;
using Seed = ByteArray<seed_size>;

/// SHAKE128(the public key's digest ‖ message ‖ suffix). Each scheme's suffix has a fixed length.
class MessageHash {
 public:
  MessageHash(const Digest& key, Bytes message) noexcept { sponge_.absorb(key).absorb(message); }

  /// This uses the hash up. A signer makes a copy for each attempt.
  Seed finish(Bytes suffix) noexcept {
    Seed seed;
    sponge_.absorb(suffix).squeeze(seed);
    return seed;
  }

 private:
  Shake128 sponge_;
};

/// Fields of `Bits` from the AES-256 keystream of a seed. Stream i starts at the counter i·2^64.
/// With SHAKE in its place, this would take most of a fast verification.
template <int Bits, bool Signed, size_t N>
void expand_target(IntegerArray<N>& target, const Seed& seed, u64 stream) noexcept {
  ByteArray<N * Bits / 8> bytes;
  aes::keystream<backend::Auto>(bytes, seed, {stream, 0});
  unpack_integers<Bits, Signed>(target, bytes.data());
}

template <i32 q, size_t N>
void center(std::span<i32, N> residues) noexcept {
  for (i32& value : residues) value -= value > q / 2 ? q : 0;
}

/// Row i of a seed's uniform matrix, centred: by rejection from SHAKE128(seed ‖ two bytes of i).
template <i32 q, size_t N>
void expand_row(std::span<i32, N> row, Bytes seed, size_t i) noexcept {
  Hashes{}.run({.kind = shake128_kind,
                .input = {seed},
                .out = row.data(),
                .size = N,
                .consumer = sample_block<ResidueRun<N, q>, backend::Auto, Uniform<24>>,
                .nonce_size = 2,
                .nonce = static_cast<u16>(i)});
  center<q>(row);
}

/// Reads [U | V] mod q: the seed of the uniform N×N matrix U, and then the rows of V.
template <size_t N, size_t Width, i32 q>
class QaryKeyReader {
 public:
  static constexpr int bits = std::bit_width(u32{q});
  static constexpr size_t pieces = 1 + N;
  static constexpr size_t first_size = seed_size;
  static constexpr size_t later_size = Width * bits / 8;

  static void write_row(MutableBytes key, size_t i, Integers row) noexcept {
    pack_integers<bits>(&key[first_size + i * later_size], row);
  }

  /// Whether the piece is valid.
  bool take(size_t piece, Bytes bytes) noexcept {
    if (piece == 0) {
      copy_bytes(seed_, bytes);
      return true;
    }
    unpack_integers<bits, false>(stored(), bytes.data());
    return all_within<0, q - 1>(stored());
  }

  /// Passes on the piece that was last taken.
  Status give(size_t piece, auto& sink) noexcept {
    if (piece == 0) return Status::ok;
    expand_row<q>(std::span(row_).template first<N>(), seed_, piece - 1);
    center<q>(stored());
    return sink.add(piece - 1, 0, row_);
  }

 private:
  auto stored() noexcept { return std::span(row_).template last<Width>(); }

  ByteArray<seed_size> seed_;
  IntegerArray<N + Width> row_;
};

template <class Format, class Reader = typename Format::KeyReader>
inline constexpr size_t key_size = Reader::first_size + (Reader::pieces - 1) * Reader::later_size;

/// Walks through a public key. `next(size)` gives its next bytes, or fewer at its end, and
/// `use(reader, piece)` gets each valid piece.
template <class Format>
Status read_key(auto&& next, auto&& use) {
  using Reader = typename Format::KeyReader;
  Scratch<Reader, on_stack> reader;
  for (size_t piece = 0; piece < Reader::pieces; ++piece) {
    const size_t size = piece == 0 ? Reader::first_size : Reader::later_size;
    const Bytes bytes = next(size);
    if (bytes.size() != size) return Status::wrong_length;
    const Status status = reader->take(piece, bytes) ? use(*reader, piece) : Status::invalid_key;
    if (status != Status::ok) return status;
  }
  return Status::ok;
}

/// A `next` for a key that is in memory, and has the right length.
inline auto pieces_of(Bytes rest) noexcept {
  return
      [rest](size_t size) mutable { return std::exchange(rest, rest.subspan(size)).first(size); };
}

}  // namespace ringfence::detail::freivalds
