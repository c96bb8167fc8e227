// Run under Valgrind, which then reports each branch or address that depends on a private key's
// bytes or base64 digits. With an argument it leaks on purpose, to show that this is noticed.
#include <valgrind/memcheck.h>

#include <vector>

#include <ringfence/core/barrier.hpp>
#include <ringfence/core/bytes.hpp>

namespace ringfence::detail {

template <class T>
T made_public(T value) noexcept {
  (void)VALGRIND_MAKE_MEM_DEFINED(&value, sizeof value);
  return value;
}
template <>
inline bool declassify(bool value, const char* /*reason*/) noexcept {
  return made_public(value);
}
template <>
inline u8 declassify(u8 value, const char* /*reason*/) noexcept {
  return made_public(value);
}

}  // namespace ringfence::detail

#include <ringfence/interop/pem.hpp>

namespace rf = ringfence;

int main(int argc, char** /*argv*/) {
  for (const std::size_t size : {300U, 301U, 302U}) {
    std::vector<std::uint8_t> key(size);
    for (std::size_t i = 0; i < size; ++i) key[i] = static_cast<std::uint8_t>(37 * i);
    std::vector<std::uint8_t> secret = key;
    (void)VALGRIND_MAKE_MEM_UNDEFINED(secret.data(), size);

    std::vector<std::uint8_t> text(rf::pem::size(rf::pem::secret_key_label, size));
    if (rf::pem::write(text, rf::pem::secret_key_label, secret) != rf::Status::ok) return 1;
    if (argc > 1 && std::ranges::find(text, 0) != text.end()) return 1;

    rf::pem::Block block;
    std::size_t decoded = 0;
    if (!rf::pem::Reader(text).next(block)) return 1;
    if (rf::pem::decode(secret, decoded, block) != rf::Status::ok) return 1;
    (void)VALGRIND_MAKE_MEM_DEFINED(secret.data(), size);
    if (decoded != size || secret != key) return 1;
  }
  return 0;
}
