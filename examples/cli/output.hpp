// Writing a command's results: all of them whole, or none.
#pragma once

#include <filesystem>
#include <initializer_list>

#include "input.hpp"

namespace cli {

enum class Content { open, shared_secret, secret_key };

class Output {
 public:
  /// Checks that `path` may be written, and does not touch it yet. "-" is standard output.
  Output(const std::string& path, Content content, bool force,
         std::initializer_list<const Input*> inputs);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;

  const std::string& name() const { return name_; }
  bool same_place_as(const Output& other) const;

  struct Result {
    Output& output;
    ringfence::Bytes bytes;
  };
  /// Files are written under other names, and renamed when everything else has succeeded. After a
  /// failure, all files are as they were before.
  static void write_all(std::initializer_list<Result> results);

 private:
  enum class Way { file, device, standard_output };

  void check_replaceable() const;
  void send(ringfence::Bytes bytes) const;
  std::string create_beside(ringfence::Bytes bytes) const;
  void put_in_place(bool keep_old);
  void undo() noexcept;

  std::string name_;
  std::filesystem::path path_;
  Content content_;
  bool force_;
  Way way_ = Way::file;
  std::optional<struct stat> existing_;

  std::string staged_;    ///< the new content, until it is renamed
  std::string old_;       ///< the old content, until all outputs are in place
  bool created_ = false;  ///< whether `path_` is ours to remove
};

/// Writes to standard output.
void print(std::string_view text);

}  // namespace cli
