// Any bytes as DER. A key that is accepted must be written back to the very same bytes, which
// shows that it has no second encoding but the older layouts. A certificate must give the same key
// in PEM, and be refused as a key.
#include <cstdlib>
#include <vector>

#include <ringfence/interop/key_file.hpp>

namespace rf = ringfence;

namespace {

void require(bool condition) {
  if (!condition) std::abort();
}

template <class Scheme>
void read_and_write(rf::Bytes input, const rf::der::KeyInfo& info) {
  using rf::der::Form;
  typename Scheme::PublicKey pk;
  typename Scheme::SecretKey sk;
  std::vector<std::uint8_t> again(input.size());
  if (rf::der::read(pk, input) == rf::Status::ok) {
    require(rf::der::write(again, pk) == rf::Status::ok && std::ranges::equal(again, input));
  }
  const bool accepted = rf::der::read<Scheme>(pk, sk, input) == rf::Status::ok;
  require(sk.is_set() == accepted && pk.is_set() == accepted);
  if (!accepted) return;

  const Form form = info.seed.empty()       ? Form::expanded
                    : info.expanded.empty() ? Form::seed
                                            : Form::both;
  require(info.public_key.empty() || std::ranges::equal(info.public_key, pk.bytes()));
  // Attributes and a public key may follow the private one. They are not written back.
  const rf::Bytes last = form == Form::seed ? info.seed : info.expanded;
  if (last.data() + last.size() != input.data() + input.size()) return;
  again.resize(rf::der::size<typename Scheme::SecretKey>(form));
  require(rf::der::write(again, sk, form) == rf::Status::ok);
  // A bare key lacks one header, and is otherwise the same.
  const std::size_t header = form == Form::seed ? 2 : 4;
  const bool is_bare = form != Form::both && input.size() + header == again.size();
  require(is_bare ? std::ranges::equal(rf::Bytes(again).last(last.size()), last)
                  : std::ranges::equal(again, input));
}

void read_certificate(rf::Bytes input) {
  rf::CertificateFinder finder;
  const bool accepted = finder.find(input, rf::der::algorithms) == rf::Status::ok;
  const rf::Bytes key = finder.info().public_key;
  require(key.size() == (accepted ? finder.info().algorithm->public_size : 0));
  if (!accepted || !rf::looks_like_der(input) || finder.count() > 1) return;

  rf::der::KeyInfo info;
  require(rf::der::inspect(info, input) == rf::Status::found_certificate);
  require(!std::ranges::search(input, key).empty());
  std::vector<std::uint8_t> text(rf::pem::size("CERTIFICATE", input.size()));
  require(rf::pem::write(text, "CERTIFICATE", input) == rf::Status::ok);
  rf::CertificateFinder again;
  require(again.find(text, rf::der::algorithms) == rf::Status::ok);
  require(std::ranges::equal(again.info().public_key, key));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const rf::Bytes input(data, size);
  rf::der::KeyInfo info;
  if (rf::der::inspect(info, input) != rf::Status::ok) {
    require(info.public_key.empty() && info.seed.empty() && info.expanded.empty());
  }
  read_and_write<rf::MlKem512>(input, info);
  read_and_write<rf::MlDsa44>(input, info);
  read_certificate(input);
  return 0;
}
