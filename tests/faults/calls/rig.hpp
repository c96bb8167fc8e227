// Makes calls of an image of bench/m4/whole_probe.cpp. Keys and all other inputs are made by the
// image itself, so the host need not know their layout.
#pragma once

#include "faults/whole_call.hpp"

namespace faults {

struct Argument {
  /// `shares` is a masked key, which the call both reads and writes. `null` and `one` are numbers.
  enum Role : std::uint8_t { output, input, key, shares, scratch, source, null, one };

  Role role;
  Buffer bytes{};
  bool with_size = false;  ///< whether its length is passed after its address
};

/// An entry of the probe, with its arguments.
struct Invocation {
  std::string entry;
  std::vector<Argument> arguments;
};

/// Seeded bytes.
Buffer noise(std::size_t size, u32 seed);

inline Argument bytes_in(Buffer bytes) { return {Argument::input, std::move(bytes), true}; }
inline Argument key_in(Buffer object) { return {Argument::key, std::move(object)}; }
/// A source whose bytes are `noise(…, seed)`.
Argument source_of(u32 seed, bool healthy = true);

class Rig {
 public:
  /// With a `c_prefix` the image is of c_probe.cpp, and the entries are the C library's.
  explicit Rig(const std::string& path, std::string c_prefix = {});

  /// Whether keys are raw encodings.
  bool is_c() const { return !c_prefix_.empty(); }

  /// What the probe's `NAME_size` gives.
  u32 size(const std::string& name);
  /// An output: an object, or bytes that come with their length.
  Argument object_out(const std::string& name) { return {Argument::output, Buffer(size(name))}; }
  Argument bytes_out(const std::string& name) {
    return {Argument::output, Buffer(size(name)), true};
  }
  /// The encoding in a key of the `kind` "public" or "secret".
  Buffer encoding(const std::string& kind, const Buffer& key);

  bool succeeds(const Invocation& invocation);
  /// The outputs of a call that must succeed.
  std::vector<Buffer> outputs(const Invocation& invocation);
  /// The call, with the stack, the registers and the outputs that `earlier` leaves. That must
  /// succeed, and the call must do as `succeeds` says.
  WholeCall target(const Invocation& earlier, const Invocation& invocation, bool succeeds = true);

  Image image;

 private:
  /// An earlier call has the same outputs as the later one, and its inputs elsewhere. So an address
  /// that it leaves behind leads to sound input, but the wrong one.
  enum class Turn : std::uint8_t { alone, earlier, later };

  WholeCall lay_out(const Invocation& invocation, Turn turn = Turn::alone,
                    const Call& state = {}) const;
  void pass(Call& call, const Argument& argument, Region region, bool in_c) const;
  u32 run(const WholeCall& target);

  std::string c_prefix_;
  Machine machine_;
};

/// What a run left in one of the outputs of `target`.
Buffer output_of(Machine& machine, Region output);

}  // namespace faults
