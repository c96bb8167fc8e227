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

[[gnu::noinline]] Word wipe_and_refuse() {
  first = 0;
  return 1;
}
[[gnu::noinline]] Word only_refuse() { return 2; }
// At -O2 both are jumps, so a flip of `pin` ends the call in another function.
Word choose_refusal() {
  first = 8;
  return pin == 0 ? wipe_and_refuse() : only_refuse();
}

// With 8 added to the stack pointer, the inner function pops the outer one's return address.
[[gnu::naked]] Word return_at_once() { asm("push {r4, lr}; movs r0, #1; pop {r4, pc}"); }
[[gnu::naked]] Word refuse_in_two_frames() {
  asm("push {r4, lr}; bl store_first; bl return_at_once; bl wipe_and_refuse; pop {r4, pc}");
}

// It is long enough for the campaign to copy its results in.
[[gnu::noinline]] void dawdle() {
  for (Word i = 0; i < 100; ++i) second = i;
}
Word dawdle_twice() {
  dawdle();
  dawdle();
  return 1;
}

Word trap() { __builtin_trap(); }
}
