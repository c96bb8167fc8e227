// The checked transform catches a simulated glitch that the plain one passes on.
#include <ringfence/ringfence.hpp>

#include "board.h"

namespace rf = ringfence;
using Ntt = rf::NTT<rf::MlDsaRing>;

namespace {

struct Glitching : Ntt {
  static void forward(Spectrum& out, const Poly& f) {
    Ntt::forward(out, f);
    out.words()[100] ^= 1 << 9;
  }
};

Ntt::Poly f;
Ntt::Spectrum right;
Ntt::Spectrum result;

}  // namespace

int main() {
  for (std::size_t i = 0; i < f.size(); ++i) f[i] = i * i * i;
  board_print("Back end: ");
  board_report(rf::backend::Auto::name());

  Ntt::forward(right, f);
  board_report("Plain transform");
  const rf::Status quiet = rf::CheckedNTT<Ntt>::forward(result, f);
  board_report("Checked transform");
  if (quiet != rf::Status::ok || result != right) return 1;

  Glitching::forward(result, f);
  if (result == right) return 1;
  board_print("With a simulated glitch, the plain transform gives a wrong result and no error.\n");
  const rf::Status status = rf::CheckedNTT<Glitching>::forward(result, f);
  board_print("With the same glitch, the checked one says: ");
  board_print(to_string(status));
  board_print("\n");
  return status == rf::Status::fault_detected ? 0 : 1;
}
