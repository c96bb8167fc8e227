#include "output.hpp"

#include <list>

#include <ringfence/compose/keys.hpp>

#include "failure.hpp"
#include "key_reader.hpp"
#include "staged_file.hpp"

namespace cli {
namespace {

/// Under any name, the file that standard output or error is writing to means that stream.
os::Place destination(const std::string& path, const std::string& name) {
  const std::string subject = name + ": cannot write it";
  if (path == "-") return {STDOUT_FILENO, subject};
  os::Place named(path, subject);
  for (const int number : {STDOUT_FILENO, STDERR_FILENO}) {
    if (named.descriptor() >= 0 || !named.stores_data() || !os::is_inherited(number)) continue;
    if (os::Place stream(number, subject); stream.is_same_as(named)) return stream;
  }
  return named;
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
               std::initializer_list<std::string> inputs)
    : name_(path == "-" ? "standard output" : quote(path)),
      place_(destination(path, name_)),
      content_(content),
      force_(force) {
  if (place_.has_type(S_IFDIR)) throw Failure(name_, "is a directory");
  for (const std::string& input : inputs) {
    if (place_.feeds(Input::locate(input))) {
      throw Failure(name_, "is also an input; choose another output");
    }
  }
  place_.require_open_for(O_WRONLY);
  require_call(place_.is_stream() || access(place_.folder().c_str(), W_OK | X_OK) == 0, name_,
               "write it");
  check_replaceable();
}

bool Output::collides_with(const Output& other) const {
  if (!place_.is_same_as(other.place_)) return false;
  const bool both_held = place_.descriptor() >= 0 && other.place_.descriptor() >= 0;
  return both_held || !place_.is_same_as(os::Place("/dev/null", "/dev/null"));
}

/// A stream loses nothing, unless it is a descriptor that stands before the end of a file.
bool Output::would_overwrite() const {
  const auto& status = place_.status();
  if (!status || !S_ISREG(status->st_mode)) return false;
  const int held = place_.descriptor();
  if (held < 0) return !place_.is_stream();
  return (fcntl(held, F_GETFL) & O_APPEND) == 0 && lseek(held, 0, SEEK_CUR) < status->st_size;
}

void Output::check_replaceable() const {
  if (force_ || !would_overwrite()) return;
  const auto refuse = [&](const std::string& cause) {
    throw Failure(name_, cause + "; choose another name, or replace it with --force");
  };
  const int held = place_.descriptor();
  const std::string path = held < 0 ? place_.path().string() : fmt::format("/dev/fd/{}", held);
  const os::Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file.number() < 0 || access(path.c_str(), W_OK) != 0) refuse("exists and is protected");
  Buffer old(rf::max_key_file_size + 1);
  const ssize_t size = pread(file.number(), old.data(), old.size(), 0);
  require_call(size >= 0, name_, "read it");
  old.resize(static_cast<std::size_t>(size));
  if (holds_secret_key(old)) refuse("exists and holds a private key");
  // The last shared secret looks the same as a seed of its length.
  const bool may_be_last_secret =
      content_ == Content::shared_secret && old.size() == rf::SharedSecret::size;
  if (may_be_raw_seed(old) && !may_be_last_secret) {
    refuse("exists and may be the raw seed of a private key");
  }
  if (content_ == Content::secret_key && !old.empty()) refuse("exists");
}

mode_t Output::mode() const {
  if (content_ != Content::open) return 0600;
  if (const auto& old = place_.status()) return old->st_mode & 0777;
  const mode_t mask = umask(0);
  umask(mask);
  return 0666 & ~mask;
}

void Output::send(os::Descriptor stream, rf::Bytes bytes) const {
  require_call(stream.write(bytes) && stream.close(), name_, "write it");
}

void Output::write_all(std::initializer_list<Result> results) {
  std::vector<Result> files;
  std::vector<Result> streams;
  for (const Result& result : results) {
    result.output.check_replaceable();  // again, since reading the input may have taken long
    (result.output.place_.is_stream() ? streams : files).push_back(result);
  }
  if (files.empty()) {
    for (const auto& [output, bytes] : streams) output.send(output.place_.open_to_write(), bytes);
    return;
  }

  // A pipe may have no reader or no room yet, and Ctrl-C must work meanwhile.
  std::vector<os::Descriptor> ready;
  for (const auto& [output, bytes] : streams) {
    ready.push_back(output.place_.open_to_write());
    require_call(ready.back().wait_for(POLLOUT), output.name_, "write it");
  }

  const Uninterrupted uninterrupted;
  const bool is_alone = results.size() == 1;
  std::list<StagedFile> staged;
  for (const auto& [output, bytes] : files) {
    staged.emplace_back(output.place_, output.name_, bytes, output.mode());
  }
  // All that is old goes before anything new appears, and the other way round after a failure.
  try {
    if (!is_alone) std::ranges::for_each(staged, &StagedFile::set_old_aside);
    for (std::size_t i = 0; i < streams.size(); ++i) {
      streams[i].output.send(std::move(ready[i]), streams[i].bytes);
    }
    const Output& first = files[0].output;
    const bool may_replace = is_alone && (first.force_ || first.place_.status());
    for (StagedFile& file : staged) file.put_in_place(may_replace);
  } catch (...) {
    if (std::ranges::all_of(staged, &StagedFile::withdraw)) {
      std::ranges::for_each(staged, &StagedFile::restore_old);
    }
    throw;
  }
  std::ranges::for_each(staged, &StagedFile::finish);
}

void print(std::string_view text, std::initializer_list<std::string> inputs) {
  Output::write_all({{Output("-", Content::open, false, inputs), rf::ByteView(text)}});
}

void note(const std::string& text, std::initializer_list<std::string> files) {
  if (!os::is_inherited(STDERR_FILENO)) return;
  const os::Place stream(STDERR_FILENO, "standard error");
  for (const std::string& path : files) {
    const bool is_named = !path.empty() && path != "-";
    if (is_named && stream.is_same_as({path, quote(path)}) && isatty(STDERR_FILENO) == 0) return;
  }
  std::fprintf(stderr, "ringfence: %s\n", text.c_str());
}

}  // namespace cli
