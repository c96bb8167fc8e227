#include "wrapping.hpp"

#include <ringfence/interop/pem.hpp>

#include "failure.hpp"

namespace cli {
namespace {

/// `ranges` has the first and last character of each range. The content may be a private key, so
/// nothing branches on a single character.
bool is_made_of(rf::Bytes content, std::string_view ranges) {
  unsigned all = 1;
  for (const unsigned c : content) {
    unsigned any = 0;
    for (std::size_t i = 0; i < ranges.size(); i += 2) {
      const auto first = static_cast<unsigned>(ranges[i]);
      const auto last = static_cast<unsigned>(ranges[i + 1]);
      any |= ~((c - first) | (last - c)) >> 31;
    }
    all &= any;
  }
  return all != 0;
}

bool starts_with(rf::Bytes content, std::string_view mark) {
  return std::ranges::equal(content.first(std::min(content.size(), mark.size())),
                            rf::ByteView(mark));
}

bool contains(rf::Bytes content, std::string_view word) {
  return !std::ranges::search(content, rf::ByteView(word)).empty();
}

/// A ContentInfo (RFC 5652), whose type is below 1.2.840.113549.1.7 or .9. In BER its length may be
/// left open.
bool is_cms(rf::Bytes content) {
  if (content.size() < 16 || content[0] != 0x30 || content[1] > 0x84) return false;
  const rf::Bytes type = content.subspan(2 + (content[1] < 0x80 ? 0 : content[1] & 0x7FU));
  return type[0] == 6 && starts_with(type.subspan(2), "\x2A\x86\x48\x86\xF7\x0D\x01") &&
         (type[9] == 7 || type[9] == 9);
}

Wrapping cms(const char* encoding, const char* inform) {
  return {
      Wrapping::cms, fmt::format("CMS (PKCS#7) in {}", encoding),
      fmt::format("ask for those, or use openssl cms -inform {} with -verify or -decrypt", inform)};
}

}  // namespace

std::optional<Wrapping> wrapping_of(rf::Bytes start) {
  if (is_cms(start)) return cms("DER", "DER");
  if (starts_with(start, "\xFF\xFE") || starts_with(start, "\xFE\xFF")) {
    return Wrapping{Wrapping::utf16, "UTF-16",
                    "a shell or an editor has saved it as text, so get another copy"};
  }
  if (starts_with(start, "\xEF\xBB\xBF")) start = start.subspan(3);
  if (contains(start, "pkcs7-signature") || contains(start, "pkcs7-mime")) {
    return cms("S/MIME", "SMIME");
  }
  if (rf::pem::Block block; rf::pem::Reader(start).next(block)) {
    if (block.label == "CMS" || block.label.starts_with("PKCS7")) return cms("PEM", "PEM");
    const bool is_other = block.label.ends_with("KEY") || block.label.ends_with("CERTIFICATE") ||
                          block.label.starts_with("PGP") || block.label.starts_with("SSH");
    return Wrapping{Wrapping::pem, "PEM with the label " + quote_label(block.label),
                    is_other ? "check that it is the right file"
                             : "decode it with: grep -v -e ----- FILE | base64 -di > RAW"};
  }
  if (start.size() < 43) return {};  // the shortest thing here is a seed, in base64
  if (is_made_of(start, "\t\r  09afAF::")) {
    return Wrapping{Wrapping::digits, "hex", "decode it with: tr -d : < FILE | xxd -r -p > RAW"};
  }
  if (is_made_of(start, "\t\r  09azAZ++//==")) {
    return Wrapping{Wrapping::digits, "base64", "decode it with: base64 -di FILE > RAW"};
  }
  if (is_made_of(start, "\t\r  09azAZ--__=="))
    return Wrapping{Wrapping::digits, "base64url", "decode it first"};
  if (is_text(start))
    return Wrapping{Wrapping::text, "text", "decode it first, or check that it is the right file"};
  return {};
}

bool is_text(rf::Bytes content) { return is_made_of(content, "\t\r ~"); }

std::string quote_label(std::string_view label) {
  return label.size() <= 64 ? quote(label) : "(too long to show)";
}

}  // namespace cli
