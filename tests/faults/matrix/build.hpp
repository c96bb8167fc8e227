// One build of the matrix: its images, which faults it gets, and its rows of the table.
#pragma once

#include "boot.hpp"
#include "whole_call.hpp"

namespace faults::matrix {

namespace rf = ringfence;

/// Where arguments lie in RAM.
constexpr u32 slot(u32 i) { return ram_start + 0x4000 + 0x1000 * i; }

template <class T>
void put_object(Call& call, u32 address, const T& object) {
  call.put(address, {reinterpret_cast<const std::uint8_t*>(&object), sizeof object});
}

struct Row {
  std::string name;
  bool control = false;  ///< it is unprotected, and must slip
  Findings findings{};
};

enum class Focus : std::uint8_t {
  secret,   ///< the kernels are the arithmetic, the permutation and wiping
  verdict,  ///< absorbing and squeezing are kernels too
  control,  ///< all skips near the entry, where it must slip, and no others
};

class Build {
 public:
  std::string folder;
  std::string name;  ///< such as m7-O3
  std::string only;  ///< run only the rows whose name contains this
  double share = 1;
  std::vector<Row> rows{};

  /// The two builds that get every row, and skips in all their kernels.
  bool is_main() const { return name == "m4-O2" || name == "m4-Os"; }
  bool wants(const std::string& row) const { return row.find(only) != std::string::npos; }
  Image image(const std::string& kind) const { return Image(folder + "/" + kind + "_" + name); }

  /// Skips of the first and the last execution of every address on every call path. Outside the
  /// main builds, a seeded sample stands for the kernels.
  Findings skip_through(Image& image, WholeCall target, Focus focus,
                        const std::function<void(Machine&)>& prepare = {}) const;
};

void attack_callers(Build& build);
void attack_boot(Build& build);
void attack_secrets(Build& build);
void attack_wrapper(Build& build);

}  // namespace faults::matrix
