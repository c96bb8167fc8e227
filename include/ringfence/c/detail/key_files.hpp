// Between raw keys and key files. These calls go through key objects on the stack.
#pragma once

#include "ringfence/c/detail/screen.hpp"
#include "ringfence/interop/key_file.hpp"
#include "ringfence/ringfence.h"

namespace ringfence::detail::c {

/// Where a key file goes.
struct FileRoom {
  FileRoom(void* file, size_t capacity, size_t* file_size, int wanted)
      : room(static_cast<u8*>(file), capacity), size(file_size), format(wanted) {}

  /// Writes `der` in the format, unless there has been a failure.
  Status fill(Status status, std::string_view label, Bytes der) const {
    const size_t needed =
        format == RINGFENCE_PEM ? ringfence::pem::size(label, der.size()) : der.size();
    if (format != RINGFENCE_PEM && format != RINGFENCE_DER) status = Status::out_of_range;
    if (room.size() < needed) status = first_failure(status, Status::wrong_length);
    if (status == Status::ok && format == RINGFENCE_DER) copy_bytes(room, der);
    if (status == Status::ok && format == RINGFENCE_PEM) {
      status = ringfence::pem::write(room.first(needed), label, der);
    }
    *size = status == Status::ok ? needed : 0;
    return wipe_unless_ok(status, room);
  }

  MutableBytes size_bytes() const { return {reinterpret_cast<u8*>(size), sizeof *size}; }

  MutableBytes room;
  size_t* size;
  int format;
};

template <class Scheme>
class KeyFiles {
  using PublicKey = typename Scheme::PublicKey;
  using SecretKey = typename Scheme::SecretKey;

 public:
  static Status read_public_key(u8* public_key, Bytes file) {
    return read_public(public_key, file, read_key_file);
  }
  static Status read_certificate(u8* public_key, Bytes file) {
    return read_public(public_key, file, read_unverified_certificate);
  }

  static Status read_secret_key(u8* public_key, u8* secret_key, Bytes file) {
    const MutableBytes public_out(public_key, PublicKey::size);
    const MutableBytes secret_out(secret_key, SecretKey::size);
    return screened({public_out, secret_out}, {file}, [&] {
      PublicKey pk;
      SecretKey sk;
      const Status status = read_key_file<Scheme>(pk, sk, file);
      copy_bytes(public_out, pk.bytes());
      copy_bytes(secret_out, sk.bytes());
      return status;
    });
  }

  static Status write_public_key(FileRoom file, Bytes key) {
    return screened({file.room, file.size_bytes()}, {key}, [&] {
      PublicKey pk;
      ByteArray<ringfence::der::size<PublicKey>()> encoding;
      const Status loaded = pk.load(key);
      return file.fill(first_failure(loaded, ringfence::der::write(encoding, pk)),
                       ringfence::pem::public_key_label, encoding);
    });
  }

  /// `key` is a seed or an expanded key, and the file gets that form.
  static Status write_secret_key(FileRoom file, Bytes key) {
    using ringfence::der::Form;
    return screened({file.room, file.size_bytes()}, {key}, [&] {
      PublicKey pk;
      SecretKey sk;
      const Form form = key.size() == SecretKey::seed_size ? Form::seed : Form::expanded;
      const Status loaded = form == Form::seed ? Scheme::from_seed(pk, sk, key)
                                               : der::load_expanded<Scheme>(pk, sk, key);
      Secret<ByteArray<ringfence::der::size<SecretKey>(Form::expanded)>> room;
      const auto encoding = std::span(*room).first(ringfence::der::size<SecretKey>(form));
      return file.fill(first_failure(loaded, ringfence::der::write(encoding, sk, form)),
                       ringfence::pem::secret_key_label, encoding);
    });
  }

 private:
  static Status read_public(u8* public_key, Bytes file, Status (*read)(PublicKey&, ByteView)) {
    const MutableBytes out(public_key, PublicKey::size);
    return screened({out}, {file}, [&] {
      PublicKey pk;
      const Status status = read(pk, file);
      copy_bytes(out, pk.bytes());
      return status;
    });
  }
};

}  // namespace ringfence::detail::c
