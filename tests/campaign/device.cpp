// Small functions for campaign_test.py to aim at. They use nothing of the library.
using Word = unsigned;

volatile Word first, second, status;
volatile Word secret[4] = {1, 2, 3, 4};
volatile Word built = secret[2] + 4;  // by a static constructor
volatile Word pin;

namespace app {
Word twin(Word x) { return x; }
Word twin(Word x, Word y) { return x + y; }
template <class T>
[[gnu::noinline]] T tripled(T x) {
  return 3 * x;
}
Word (*keep)(Word) = tripled<Word>;

Word compute() {
  first = tripled<Word>(secret[1]);
  second = 5;
  return 0;
}
}  // namespace app

extern "C" {

void reset() {}
void enter_pin() { pin = 1234; }
Word check_pin() {
  volatile Word flaws = 0;
  if (pin != 1234) flaws = 1;
  return flaws;
}
Word constructed() { return built; }
Word sum(const Word* a, Word b, Word c, Word d, Word e, Word f) { return *a + b + c + d + e + f; }

void report() {
  first = 9;
  status = 77;
}

[[gnu::section(".fast")]] Word from_ram() {
  first = 6;
  return 0;
}

[[gnu::noinline]] Word read_generator() {
  const auto* const registers = reinterpret_cast<const volatile Word*>(0x5006'0800);
  while (registers[1] == 0) continue;
  return registers[2];
}
Word draw() { return read_generator() + 1; }

[[gnu::noinline]] void store_first() { first = 8; }
Word delegate() {
  store_first();
  return 0;
}

Word trap() { __builtin_trap(); }
}
