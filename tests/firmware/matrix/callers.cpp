// C++ callers of verification, as the manual writes them, and checked ML-KEM.
#include "board.h"
#include "entries.hpp"

extern "C" [[gnu::noinline, noreturn]] void boot_jump() { board_exit(0); }

namespace {

using Signature = rf::MlDsa44::Signature;
using PublicKey = rf::MlDsa44::PublicKey;
using Message = std::array<std::uint8_t, 32>;

void refuse() { board_exit(1); }

[[gnu::noinline]] rf::Status verify(const Signature& signature, const Message& message,
                                    const PublicKey& pk) {
  return rf::checked::MlDsa44::verify(signature, message, {}, pk);
}

template <class Dsa>
RINGFENCE_INLINE void whole(const Signature& signature, const Message& message,
                            const PublicKey& pk) {
  rf::require_ok(Dsa::verify(signature, message, {}, pk), refuse);
  boot_jump();
}

template <class Dsa>
RINGFENCE_INLINE void streamed(const Signature& signature, const Message& message,
                               const PublicKey& pk) {
  typename Dsa::Stream stream;
  rf::require_ok(stream.start({}, pk), refuse);
  stream.absorb(message);
  rf::require_ok(stream.has_absorbed(message.size()), refuse);
  rf::require_ok(Dsa::verify(signature, stream, pk), refuse);
  boot_jump();
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): `form` is a template
#define CALLER(level, form)                                                     \
  ENTRY void level##_##form(const Signature& signature, const Message& message, \
                            const PublicKey& pk) {                              \
    form<rf::level::MlDsa44>(signature, message, pk);                           \
  }
// NOLINTEND(bugprone-macro-parentheses)
CALLER(checked, whole)
CALLER(checked, streamed)
CALLER(hardened, whole)
CALLER(hardened, streamed)

/// A control. It keeps the status in a register that an earlier call has left `ok` in.
ENTRY void careless(const Signature& signature, const Message& message, const PublicKey& pk) {
  const rf::Status status = verify(signature, message, pk);
  register rf::Status kept asm("r10") = status;
  asm volatile("" : "+r"(kept) : : "r0");
  rf::require_ok(kept, refuse);
  boot_jump();
}

EXCHANGE(ml_kem, rf::checked::MlKem512)

int main() { return 0; }
