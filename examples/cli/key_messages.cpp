#include "key_messages.hpp"

#include "failure.hpp"
#include "wrapping.hpp"

namespace cli {
namespace {

using rf::Status;
using rf::der::Algorithm;
using rf::der::KeyInfo;
using rf::der::KeyKind;

std::string dotted(rf::Bytes oid) {
  std::string text;
  std::uint64_t arc = 0;
  for (const std::uint8_t byte : oid.first(std::min<std::size_t>(oid.size(), 32))) {
    arc = arc << 7 | (byte & 0x7FU);
    if (byte >= 0x80) continue;
    const std::uint64_t top = std::min<std::uint64_t>(arc / 40, 2);  // two arcs share one number
    text += text.empty() ? fmt::format("{}.{}", top, arc - 40 * top) : fmt::format(".{}", arc);
    arc = 0;
  }
  return text;
}

std::string foreign_name(rf::Bytes oid) {
  constexpr std::pair<std::string_view, const char*> known[] = {
      {"1.2.840.113549.1.1.1", "RSA"}, {"1.2.840.113549.1.1.10", "RSA-PSS"},
      {"1.2.840.10045.2.1", "EC"},     {"1.2.840.10040.4.1", "DSA"},
      {"1.3.101.110", "X25519"},       {"1.3.101.111", "X448"},
      {"1.3.101.112", "Ed25519"},      {"1.3.101.113", "Ed448"},
  };
  const std::string text = dotted(oid);
  for (const auto& [identifier, name] : known) {
    if (text == identifier) return name;
  }
  for (int arc = 20; arc <= 31; ++arc) {
    if (text == fmt::format("2.16.840.1.101.3.4.3.{}", arc)) return "SLH-DSA";
  }
  return "the algorithm " + text;
}

/// Such as "line 3: ", or nothing outside PEM.
std::string place_of(const rf::pem::Block& block) {
  return block.line == 0 ? "" : fmt::format("line {}: ", block.line);
}

std::string damaged_pem(const rf::pem::Block& block, const char* flaw, const char* what) {
  return fmt::format("{}the {} block {}; copy the {} again", place_of(block),
                     quote_label(block.label), block.is_closed ? flaw : "has no matching END line",
                     what);
}

/// For a file that is not DER, and has no PEM block. It should have had one with this label.
std::string no_block(rf::Bytes content, const char* what, const char* label) {
  if (content.empty()) return "is empty";
  const auto wrapping = wrapping_of(content);
  if (wrapping && wrapping->kind == Wrapping::utf16) return "is UTF-16; save it as UTF-8";
  if (!begin_lines(content).empty()) {
    return fmt::format("has a mistyped BEGIN line; write it like -----BEGIN {}-----", label);
  }
  if (!wrapping || wrapping->kind == Wrapping::text) {
    return fmt::format("holds no {}: it is not DER, and has no line such as -----BEGIN {}-----",
                       what, label);
  }
  return fmt::format("holds no {} in PEM or DER, but is {}; {}", what, wrapping->name,
                     wrapping->remedy);
}

/// Advice for a file that has the length of a raw key, or else nothing.
std::string if_raw(rf::Bytes content) {
  if (is_text(content)) return "";
  for (const Algorithm& algorithm : rf::der::algorithms) {
    if (content.size() == algorithm.public_size || content.size() == algorithm.expanded_size) {
      return fmt::format("if it is a raw key, add: --raw {}", algorithm.name);
    }
    if (content.size() == algorithm.seed_size()) {
      return fmt::format("if it is a raw seed, add --raw and the {} set that it was made for",
                         algorithm.name.substr(0, 6));
    }
  }
  return "";
}

std::string no_key(rf::Bytes content, const rf::pem::Block& block) {
  if (block.line != 0) {
    return fmt::format("holds a PEM block labelled {}, and no key", quote_label(block.label));
  }
  const std::string advice = if_raw(content);
  return advice.empty() ? no_block(content, "key", "PUBLIC KEY")
                        : "is neither PEM nor DER; " + advice;
}

/// What a file holds that is signed, but gave `CertificateFinder` this status.
std::string signed_thing(Status status, rf::Bytes content, std::string_view label) {
  if (status != Status::no_certificate_found) return "a certificate";
  if (label.ends_with("REQUEST")) return "a certificate request";
  return rf::looks_like_der(content) ? "a certificate request or a revocation list"
                                     : "a PEM block labelled " + quote_label(label);
}

constexpr const char* from_request =
    "extract a request's public key with: openssl req -in FILE -pubkey -noout";

std::string certificate_for_key(rf::Bytes content, const rf::pem::Block& block, const Need& need) {
  const Status status = rf::CertificateFinder().find(content, need.algorithms);
  return fmt::format(
      "holds {}, not a key; {}", signed_thing(status, content, block.label),
      !need.other_kind_will_do ? "give the private key that it was made for"
      : status == Status::no_certificate_found
          ? from_request
          : "give it with --cert, or extract its key with: openssl x509 -in FILE -pubkey -noout");
}

std::string no_certificate(rf::Bytes content) {
  const auto wrapping = wrapping_of(content);
  if (wrapping && wrapping->kind == Wrapping::cms) {
    return fmt::format("is {}; list its certificates with: openssl pkcs7 -print_certs -in FILE{}",
                       wrapping->name, rf::looks_like_der(content) ? " -inform DER" : "");
  }
  rf::KeyFinder keys;
  const Status status = keys.find(content, KeyKind::public_key, rf::der::algorithms);
  const rf::pem::Block& block = keys.block();
  switch (status) {
    case Status::found_certificate:
      return fmt::format("holds {}, not a certificate; {}",
                         signed_thing(Status::no_certificate_found, content, block.label),
                         from_request);
    case Status::encrypted_key:
      if (block.line != 0) break;
      return "is PKCS#12 or an encrypted key; extract a certificate with: openssl pkcs12 -in FILE "
             "-clcerts -nokeys";
    case Status::ok:
    case Status::several_keys:
    case Status::found_secret_key:
    case Status::wrong_algorithm:
      return fmt::format("holds {}, not a certificate; give a key without --cert",
                         what_key(keys.info(), block.label));
    default: break;
  }
  if (block.line != 0) {
    return fmt::format("holds a PEM block labelled {}, and no certificate",
                       quote_label(block.label));
  }
  return rf::looks_like_der(content) ? "is DER, but not an X.509 certificate"
                                     : no_block(content, "certificate", "CERTIFICATE");
}

bool takes_any(const Need& need) { return need.algorithms.size() == rf::der::algorithms.size(); }

std::string family_of(const Need& need) {
  return std::string(takes_any(need) ? "ML-KEM or ML-DSA" : need.algorithms[0].name.substr(0, 6));
}

}  // namespace

const char* name_of(KeyKind kind) { return kind == KeyKind::secret_key ? "private" : "public"; }

std::string what_key(const KeyInfo& info, std::string_view label) {
  const char* kind = name_of(info.kind);
  if (info.algorithm != nullptr) return fmt::format("a {} key for {}", kind, info.algorithm->name);
  if (!info.oid.empty()) return fmt::format("a {} key for {}", kind, foreign_name(info.oid));
  if (label.empty()) return fmt::format("a {} key in the older format of RSA, DSA or EC", kind);
  return fmt::format("another algorithm's key, labelled {}", quote_label(label));
}

std::string wrong_algorithm(const std::string& found, const Need& need) {
  return fmt::format("holds {}, but {} needs a key for {}; make one with: ringfence keygen {}",
                     found, need.command, family_of(need),
                     takes_any(need) ? "ALG" : need.algorithms[1].name);
}

std::string no_raw_key(rf::Bytes content, const Algorithm& algorithm) {
  const auto wrapping = wrapping_of(content);
  const bool is_pem = wrapping && wrapping->kind == Wrapping::pem;
  return fmt::format("is no raw {} key, which has {} bytes if public, and else {} or {}{}",
                     algorithm.name, algorithm.public_size, algorithm.seed_size(),
                     algorithm.expanded_size,
                     is_pem || rf::looks_like_der(content) ? "; for PEM or DER, leave out --raw"
                     : wrapping ? fmt::format("; it is {}; {}", wrapping->name, wrapping->remedy)
                                : "");
}

std::string explain(Status status, const rf::KeyFinder& found, rf::Bytes content,
                    const Need& need) {
  const rf::pem::Block& block = found.block();
  switch (status) {
    case Status::no_key_found: return no_key(content, block);
    case Status::inconsistent_key: return "holds two public keys that differ; get another copy";
    case Status::key_file_too_large: return "is larger than 1 MB, the limit for a key file";
    case Status::encrypted_key:
      return "holds an encrypted private key; decrypt it with: openssl pkey -in FILE -out KEY";
    case Status::found_certificate: return certificate_for_key(content, block, need);
    case Status::wrong_algorithm: return wrong_algorithm(what_key(found.info(), block.label), need);
    case Status::found_public_key:
      return fmt::format("holds {}, but {} needs the private key; give the file that keygen wrote",
                         what_key(found.info(), block.label), need.command);
    case Status::several_keys:
      return fmt::format(
          "holds {} {} keys that fit; list them with ringfence info, and keep one in the file",
          found.count(), name_of(found.info().kind));
    case Status::malformed_pem:
      return damaged_pem(
          block,
          found.info().algorithm != nullptr ? "holds the other kind of key" : "is not valid base64",
          "key");
    case Status::malformed_der: {
      const std::string advice = if_raw(content);  // a raw key may start as DER does
      return fmt::format("{}the DER is truncated, has trailing bytes, or is not a standard key; {}",
                         place_of(block), advice.empty() ? "export it again" : advice);
    }
    default: return to_string(status);
  }
}

std::string explain(Status status, const rf::CertificateFinder& found, rf::Bytes content,
                    const Need& need) {
  const rf::pem::Block& block = found.block();
  switch (status) {
    case Status::no_certificate_found: return no_certificate(content);
    case Status::key_file_too_large: return "is larger than 1 MB, the limit for a certificate file";
    case Status::malformed_pem: return damaged_pem(block, "is not valid base64", "certificate");
    case Status::malformed_certificate:
      return fmt::format("{}{}; export it again", place_of(block), to_string(status));
    case Status::wrong_algorithm:
      return fmt::format(
          "{}the {}certificate holds {}, but {} needs a key for {}", place_of(block),
          found.count() > 1 ? "first " : "",
          found.info().oid.empty() ? "another algorithm's key" : what_key(found.info(), {}),
          need.command, family_of(need));
    case Status::several_keys:
      return fmt::format(
          "{}certificate {} is not the issuer of the one before it, so it is unclear which is "
          "meant; keep only that one in the file, or put it first and its issuers in order",
          place_of(block), found.count());
    default: return to_string(status);
  }
}

std::vector<std::string_view> begin_lines(rf::Bytes content) {
  constexpr std::string_view marker = "-----BEGIN";
  std::string_view rest(reinterpret_cast<const char*>(content.data()), content.size());
  std::vector<std::string_view> lines;
  for (auto at = rest.find(marker); at != rest.npos; at = rest.find(marker)) {
    rest.remove_prefix(at + marker.size());
    const std::string_view to_dashes = rest.substr(0, rest.find("-----"));
    lines.push_back(to_dashes.substr(0, to_dashes.find('\n')));
  }
  return lines;
}

}  // namespace cli
