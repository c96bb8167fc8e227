// It needs libcrypto to link, and compiles no scheme.
#include <ringfence/hybrid/contexts.hpp>

int main() {
  ringfence::hpke::Sender sender;
  std::vector<std::uint8_t> ciphertext;
  return sender.seal(ciphertext, "message") == ringfence::Status::not_started ? 0 : 1;
}
