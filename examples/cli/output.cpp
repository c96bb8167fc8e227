#include "output.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "failure.hpp"
#include "key_reader.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;

bool write_fully(int file, rf::Bytes bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(file, bytes.data(), bytes.size());
    if (count < 0) return false;
    bytes = bytes.subspan(static_cast<std::size_t>(count));
  }
  return true;
}

/// The file that a write to `path` would reach, even through a link to a file that is not there.
fs::path destination(fs::path path, const std::string& name) try {
  while (fs::is_symlink(path)) path = path.parent_path() / fs::read_symlink(path);
  return fs::weakly_canonical(fs::absolute(path));
} catch (const fs::filesystem_error& error) {
  throw Failure(name, "cannot write it: " + error.code().message());
}

mode_t default_mode() {
  const mode_t mask = umask(0);
  umask(mask);
  return 0666 & ~mask;
}

/// Holds back signals, so that Ctrl-C cannot leave a temporary file or half of the results.
class Uninterrupted {
 public:
  Uninterrupted() {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before_);
  }
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted() { sigprocmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

}  // namespace

Output::Output(const std::string& path, Content content, bool force,
               std::initializer_list<const Input*> inputs)
    : name_(path == "-" ? "standard output" : quote(path)),
      path_(path),
      content_(content),
      force_(force) {
  struct stat out{};
  const bool has_standard_output = fstat(STDOUT_FILENO, &out) == 0;
  if (path == "-") {
    require_call(has_standard_output, name_, "write it");
    existing_ = out;
  } else if (struct stat found{}; stat(path.c_str(), &found) == 0) {
    existing_ = found;
  } else {
    require_call(errno == ENOENT && !path.empty(), name_, "write it");
  }

  if (existing_) {
    const struct stat file = *existing_;
    if (S_ISDIR(file.st_mode)) throw Failure(name_, "is a directory");
    for (const Input* input : inputs) {
      const bool stores_data = S_ISREG(file.st_mode) || S_ISBLK(file.st_mode);
      if (stores_data && same_file(file, input->status())) {
        throw Failure(name_, "is also an input; choose another output");
      }
    }
    if (!S_ISREG(file.st_mode)) way_ = Way::device;
    if (has_standard_output && same_file(file, out)) way_ = Way::standard_output;
  }
  if (way_ != Way::file) return;
  path_ = destination(path_, name_);
  require_call(access(path_.parent_path().c_str(), W_OK | X_OK) == 0, name_, "write it");
  check_replaceable();
}

void Output::check_replaceable() const {
  if (force_ || !existing_) return;
  const auto refuse = [&](const std::string& cause) {
    throw Failure(name_, cause + "; choose another name, or replace it with --force");
  };
  if (access(path_.c_str(), R_OK | W_OK) != 0) refuse("exists and is protected");
  const Buffer old = Input(path_).read_up_to(rf::max_key_file_size);
  if (holds_secret_key(old)) refuse("exists and holds a private key");
  if (content_ == Content::secret_key && !old.empty()) refuse("exists");
}

bool Output::same_place_as(const Output& other) const {
  if (way_ == Way::file) return path_ == other.path_;
  return way_ == Way::standard_output && other.way_ == way_ && path_ != "/dev/null" &&
         other.path_ != "/dev/null";
}

void Output::send(rf::Bytes bytes) const {
  Descriptor file(way_ == Way::device ? open(path_.c_str(), O_WRONLY) : dup(STDOUT_FILENO));
  require_call(file.number() >= 0 && write_fully(file.number(), bytes) && file.close(), name_,
               "write it");
}

/// Makes a file with a new name in the same directory. It is private until it is complete.
std::string Output::create_beside(rf::Bytes bytes) const {
  const mode_t mode = content_ != Content::open ? 0600
                      : existing_               ? existing_->st_mode & 0777
                                                : default_mode();
  std::string temporary = path_.parent_path() / ".ringfence-XXXXXX";
  Descriptor file(mkstemp(temporary.data()));
  require_call(file.number() >= 0, name_, "write it");
  try {
    require_call(write_fully(file.number(), bytes), name_, "write it");
    fchmod(file.number(), mode);  // FAT has no modes, and refuses
    require_call(fsync(file.number()) == 0 && file.close(), name_, "write it");
  } catch (...) {
    unlink(temporary.c_str());
    throw;
  }
  return temporary;
}

void Output::put_in_place(bool keep_old) {
  if (!existing_) {
    // Claims the name first, so that of two programs that race for it, one fails.
    const Descriptor claim(open(path_.c_str(), O_WRONLY | O_CREAT | (force_ ? 0 : O_EXCL), 0600));
    created_ = claim.number() >= 0;
    require_call(created_, name_, "create it");
  } else if (keep_old) {
    const std::string aside = staged_ + "-old";
    require_call(std::rename(path_.c_str(), aside.c_str()) == 0, name_, "replace it");
    old_ = aside;
  }
  require_call(std::rename(staged_.c_str(), path_.c_str()) == 0, name_, "replace it");
  staged_.clear();
}

void Output::undo() noexcept {
  if (!staged_.empty()) unlink(staged_.c_str());
  if (created_) unlink(path_.c_str());
  if (!old_.empty()) std::rename(old_.c_str(), path_.c_str());
}

void Output::write_all(std::initializer_list<Result> results) {
  // Pipes come first: they may block, and Ctrl-C must work meanwhile.
  std::vector<Result> files;
  for (const Result& result : results) {
    if (result.output.way_ == Way::file) {
      result.output.check_replaceable();  // again, since reading the input may have taken long
      files.push_back(result);
    } else {
      result.output.send(result.bytes);
    }
  }

  const Uninterrupted uninterrupted;
  try {
    for (const Result& file : files) file.output.staged_ = file.output.create_beside(file.bytes);
    for (const Result& file : files) file.output.put_in_place(&file != &files.back());
  } catch (...) {
    for (const Result& file : files) file.output.undo();
    throw;
  }
  for (const Result& file : files) {
    if (!file.output.old_.empty()) unlink(file.output.old_.c_str());
    const Descriptor directory(open(file.output.path_.parent_path().c_str(), O_RDONLY));
    fsync(directory.number());  // so that the new name survives a power cut, where that is possible
  }
}

void print(std::string_view text) {
  require_call(write_fully(STDOUT_FILENO, rf::ByteView(text)), "standard output", "write it");
}

}  // namespace cli
