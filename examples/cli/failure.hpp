// How the tool fails: with one line, and an exit status.
#pragma once

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <stdexcept>
#include <string>

#include <ringfence/core/status.hpp>

namespace cli {

namespace rf = ringfence;

enum class Exit { success = 0, not_verified = 1, bad_input = 2, fault = 3 };

struct Failure : std::runtime_error {
  /// `subject` is a file's name as `quote` gives it, or an option.
  Failure(const std::string& subject, const std::string& cause, Exit status = Exit::bad_input)
      : std::runtime_error(subject + ": " + cause), exit(status) {}
  Exit exit;
};

/// A user's text, with nothing left in it that could break the line or steer a terminal.
inline std::string quote(std::string_view text) { return fmt::format("{:?}", text); }

/// Throws what `errno` says, unless the system call succeeded.
inline void require_call(bool succeeded, const std::string& subject, const char* action) {
  if (succeeded) return;
  const char* cause = std::strerror(errno);
  throw Failure(subject, fmt::format("cannot {}: {}", action, cause));
}

inline void require_ok(rf::Status status, const std::string& subject) {
  using enum rf::Status;
  if (status == ok) return;
  // A fault can also leave a value that is no status at all.
  if (status == fault_detected || std::string_view(to_string(status)) == to_string(rf::Status{})) {
    throw Failure("fault detected",
                  fmt::format("the machine computed wrongly while working on {}, so the result was "
                              "discarded; if this recurs, suspect its hardware or tampering",
                              subject),
                  Exit::fault);
  }
  throw Failure(subject, to_string(status),
                status == random_failure ? Exit::fault : Exit::bad_input);
}

}  // namespace cli
