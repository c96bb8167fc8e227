#include <algorithm>
#include <fstream>
#include <iterator>

#include "stored.hpp"

namespace stored {
namespace {
std::string folder;
bool adding = false;
}  // namespace

File::File(const std::string& name) : path_(folder + '/' + name) {
  std::ifstream in(path_, std::ios::binary);
  is_new_ = !in;
  std::printf("%s\n", name.c_str());
  EXPECT(adding || !is_new_);
  bytes_.assign(std::istreambuf_iterator<char>(in), {});
}

File::~File() {
  EXPECT(used_ == bytes_.size());
  if (is_new_) {
    std::ofstream out(path_, std::ios::binary);
    EXPECT(!std::copy(bytes_.begin(), bytes_.end(), std::ostreambuf_iterator<char>(out)).failed());
  }
}

std::span<const std::uint8_t> File::next_like(std::span<const std::uint8_t> made) {
  if (is_new_) bytes_.insert(bytes_.end(), made.begin(), made.end());
  EXPECT(made.size() <= bytes_.size() - used_);
  const auto field = std::span(bytes_).subspan(used_, made.size());
  used_ += made.size();
  return field;
}

std::span<const std::uint8_t> File::next(std::span<const std::uint8_t> made) {
  const auto field = next_like(made);
  EXPECT(std::ranges::equal(field, made));
  return field;
}

}  // namespace stored

int main(int argc, char** argv) {
  EXPECT(argc == 2 || (argc == 3 && std::string(argv[2]) == "--add"));
  stored::folder = argv[1];
  stored::adding = argc == 3;
  stored::open_all();
}
