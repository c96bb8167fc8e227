#include "key_writer.hpp"

#include <cctype>

#include <ringfence/interop/pem.hpp>

#include "failure.hpp"

namespace cli {
namespace {

/// The words of C23 and C++20 that cannot name an array, each between spaces.
constexpr std::string_view keywords =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t"
    " char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr"
    " constinit continue decltype default delete do double dynamic_cast else enum explicit export"
    " extern false float for friend goto if inline int long main mutable namespace new noexcept not"
    " not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires"
    " restrict return short signed sizeof static static_assert static_cast struct switch template"
    " this thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned"
    " using virtual void volatile wchar_t while xor xor_eq ";

void require_identifier(const std::string& name) {
  const auto in_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  if (name.empty() || std::isalpha(static_cast<unsigned char>(name[0])) == 0 ||
      !std::ranges::all_of(name, in_name) || keywords.find(' ' + name + ' ') != keywords.npos) {
    throw Failure("--name " + quote(name),
                  "use a letter and then letters, digits or _, and no keyword of C or C++");
  }
}

Buffer c_array(const Key& key, const std::string& name) {
  require_identifier(name);
  const rf::Bytes bytes = key.public_bytes();
  std::string text = fmt::format(
      "/* An {} public key, as PublicKey::load takes it. */\n"
      "static const unsigned char {}[{}] = {{\n",
      key.algorithm().name, name, bytes.size());
  for (std::size_t at = 0; at < bytes.size(); at += 12) {
    const rf::Bytes row = bytes.subspan(at, std::min<std::size_t>(12, bytes.size() - at));
    text += fmt::format("    {:#04x},\n", fmt::join(row, ", "));
  }
  return copy_of(text + "};\n");
}

Buffer in_format(Buffer der, Format format, std::string_view label) {
  if (format == Format::der) return der;
  Buffer text(rf::pem::size(label, der.size()));
  require_ok(rf::pem::write(text, label, der), "PEM");
  return text;
}

}  // namespace

Buffer encode_public_key(const Key& key, Format format, const std::string& array_name) {
  if (format == Format::raw) return copy_of(key.public_bytes());
  if (format == Format::c) return c_array(key, array_name);
  Buffer der;
  require_ok(key.public_der(der), "DER");
  return in_format(std::move(der), format, rf::pem::public_key_label);
}

Buffer encode_secret_key(const Key& key, Format format, rf::der::Form form) {
  if (format == Format::raw) {
    return copy_of(form == rf::der::Form::seed ? key.seed() : key.secret_bytes());
  }
  Buffer der;
  require_ok(key.secret_der(der, form), "DER");
  return in_format(std::move(der), format, rf::pem::secret_key_label);
}

}  // namespace cli
