// SystemRandom on a system call that is interrupted, gives few bytes, and fails. Built without
// __linux__, it runs the call of macOS and the BSDs, which glibc has too.
#include <cerrno>

#include <ringfence/core/random.hpp>

#include "../release/expect.hpp"

namespace {
int calls = 0;
int failing_call = -1;
}  // namespace

extern "C" long __wrap_getrandom(void* out, std::size_t size, unsigned flags) {
  EXPECT(flags == 0 && size > 0);
  errno = ++calls == failing_call ? ENOSYS : EINTR;
  if (calls == failing_call || calls % 2 == 1) return -1;
  size = std::min<std::size_t>(size, 3);
  std::memset(out, calls, size);
  return static_cast<long>(size);
}

int main() {
  using Block = std::array<std::uint8_t, 8>;
  rf::SystemRandom random;
  Block first{};
  Block second{};
  EXPECT(random.fill({}) && random.fill(first));
#ifdef __linux__
  EXPECT(first == Block{2, 2, 2, 4, 4, 4, 6, 6});
  failing_call = calls + 4;
  EXPECT(rf::draw(second, random) == rf::Status::random_failure && second == Block{});
#else
  EXPECT(random.fill(second) && first != second && calls == 0);
#endif
}
