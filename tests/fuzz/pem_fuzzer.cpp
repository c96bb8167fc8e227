// Any bytes as a key file. A block that decodes must be written back with its label and digits.
#include <cstdlib>
#include <string>
#include <vector>

#include <ringfence/interop/certificate_finder.hpp>

namespace rf = ringfence;

namespace {

/// Without white space, be it plain, escaped or a no-break space.
std::string digits_of(rf::Bytes body) {
  std::string digits;
  for (std::size_t i = 0; i < body.size(); ++i) {
    if (body[i] == '\\' || body[i] == 0xC2) {
      ++i;
    } else if (body[i] > ' ') {
      digits += static_cast<char>(body[i]);
    }
  }
  return digits;
}

bool encodes_back(const rf::pem::Block& block) {
  std::vector<std::uint8_t> bytes(block.body.size());
  std::size_t size = 0;
  if (rf::pem::decode(bytes, size, block) != rf::Status::ok) return size == 0;
  bytes.resize(size);
  std::vector<std::uint8_t> text(rf::pem::size(block.label, size));
  rf::pem::Block again;
  return rf::pem::write(text, block.label, bytes) == rf::Status::ok &&
         rf::pem::Reader(text).next(again) && again.label == block.label &&
         digits_of(again.body) == digits_of(block.body);
}

/// A key that is found must be in the DER of the block that is named.
bool certificate_holds_its_key(rf::Bytes file) {
  rf::CertificateFinder finder;
  if (finder.find(file, rf::der::algorithms) != rf::Status::ok) {
    return finder.info().public_key.empty();
  }
  if (rf::looks_like_der(file)) return true;
  std::vector<std::uint8_t> der(file.size());
  std::size_t size = 0;
  return rf::pem::decode(der, size, finder.block()) == rf::Status::ok &&
         !std::ranges::search(der, finder.info().public_key).empty();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using rf::der::KeyKind;
  const rf::Bytes file(data, size);
  rf::pem::Reader reader(file);
  for (rf::pem::Block block; reader.next(block);) {
    if (!encodes_back(block)) std::abort();
  }
  for (const KeyKind kind : {KeyKind::public_key, KeyKind::secret_key}) {
    rf::KeyFinder finder;
    const rf::der::Algorithms wanted = rf::der::ml_dsa_algorithms;
    if (finder.find(file, kind, wanted) == rf::Status::ok &&
        rf::der::fits(finder.info(), kind, wanted) != rf::Status::ok) {
      std::abort();
    }
  }
  if (!certificate_holds_its_key(file)) std::abort();
  return 0;
}
