// Writing a command's results: all of them whole, or none.
#pragma once

#include <initializer_list>

#include "../os/place.hpp"

namespace cli {

enum class Content { open, shared_secret, secret_key };

class Output {
 public:
  /// Checks that `path` may be written, and does not touch it yet. "-" is standard output.
  Output(const std::string& path, Content content, bool force,
         std::initializer_list<std::string> inputs);

  const std::string& name() const { return name_; }
  bool collides_with(const Output& other) const;

  struct Result {
    const Output& output;
    ringfence::Bytes bytes;
  };
  /// After a failure, all files are as they were before. Results that are written together belong
  /// together: after a kill some may be missing, but no new one stands beside an old one.
  static void write_all(std::initializer_list<Result> results);

 private:
  bool would_overwrite() const;
  void check_replaceable() const;
  mode_t mode() const;
  void send(os::Descriptor stream, ringfence::Bytes bytes) const;

  std::string name_;
  os::Place place_;
  Content content_;
  bool force_;
};

/// Writes to standard output, which must not be one of the inputs.
void print(std::string_view text, std::initializer_list<std::string> inputs = {});

/// Writes a line to standard error, unless that would add it to one of the command's files.
void note(const std::string& text, std::initializer_list<std::string> files);

}  // namespace cli
