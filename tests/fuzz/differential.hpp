// Gives one input to a call on every back end, and requires the same outcome of each.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <functional>
#include <vector>

#include "support/ceiling.hpp"
#include "support/data.hpp"

namespace fuzz {

using test::Buffer;

inline void require(bool condition) {
  if (!condition) std::abort();
}
inline void require(rf::Status status) { require(status == rf::Status::ok); }

inline Buffer copy(rf::Bytes bytes) { return {bytes.begin(), bytes.end()}; }

struct Outcome {
  /// An output must be wiped after a failure, and no input may look like a fault.
  Outcome(rf::Status result, rf::Bytes bytes = {}) : status(result), output(copy(bytes)) {
    require(status != rf::Status::fault_detected);
    require(status == rf::Status::ok || output == Buffer(output.size()));
  }
  bool operator==(const Outcome&) const = default;

  rf::Status status;
  Buffer output;
};

struct Target {
  Buffer valid;  ///< an input that is accepted
  std::function<Outcome(rf::Bytes input, bool altered)> call;
};

/// Each fuzzer defines this.
std::vector<Target> make_targets();

/// Random bytes are refused at once, so an input is an edit of a valid one. Its bytes are: the
/// target, the kind of edit, two for a position, and what to put there.
inline Buffer edit(Buffer input, rf::Bytes recipe) {
  const std::size_t at = (recipe[2] + 256U * recipe[3]) % input.size();
  const rf::Bytes bytes = recipe.subspan(4);
  const unsigned kind = recipe[1] % 4U;
  if (kind == 0) input.resize(at + bytes.size());
  const std::size_t count = kind == 1 ? input.size() : bytes.size();
  for (std::size_t i = 0; !bytes.empty() && i < count && at + i < input.size(); ++i) {
    input[at + i] = kind == 2 ? input[at + i] ^ bytes[i] : bytes[i % bytes.size()];
  }
  return copy(input);  // with no spare room, so that ASan sees a read past the end
}

}  // namespace fuzz

// NOLINTNEXTLINE(misc-definitions-in-headers): a fuzzer is one file
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace fuzz;
  static const std::vector<Target> targets = make_targets();
  if (size < 4) return -1;
  const Target& target = targets[data[0] % targets.size()];
  const Buffer input = edit(target.valid, {data, size});
  const bool altered = input != target.valid;

  std::vector<Outcome> outcomes;
  test::on_each_backend([&] {
    outcomes.push_back(target.call(input, altered));
    require(outcomes.back() == outcomes.front());
  });
  require(altered || outcomes[0].status == rf::Status::ok);
  return 0;
}
