#include "key_reader.hpp"

#include <cctype>

#include <ringfence/symmetric/sha3.hpp>

#include "failure.hpp"
#include "key_messages.hpp"
#include "wrapping.hpp"

namespace cli {
namespace {

using rf::Status;
using rf::der::Algorithm;
using rf::der::Form;
using rf::der::KeyInfo;
using rf::der::KeyKind;

KeyKind opposite(KeyKind kind) {
  return kind == KeyKind::secret_key ? KeyKind::public_key : KeyKind::secret_key;
}

Status find(rf::KeyFinder& finder, rf::Bytes content, const Need& need) {
  const Status status = finder.find(content, need.kind, need.algorithms);
  const bool other_kind = status == Status::found_public_key || status == Status::found_secret_key;
  return other_kind && need.other_kind_will_do
             ? finder.find(content, opposite(need.kind), need.algorithms)
             : status;
}

void find_certificate(rf::CertificateFinder& finder, rf::Bytes content, const Need& need,
                      const Input& file) {
  const Status status = finder.find(content, need.algorithms);
  if (status != Status::ok) throw Failure(file.name(), explain(status, finder, content, need));
}

Form form_of(const KeyInfo& info) {
  return info.seed.empty() ? Form::expanded : info.expanded.empty() ? Form::seed : Form::both;
}

/// Tells the three raw encodings of an algorithm apart by their lengths.
KeyInfo raw_key(rf::Bytes content, const Algorithm& algorithm, const Need& need,
                const Input& file) {
  KeyInfo info{.kind = KeyKind::secret_key, .algorithm = &algorithm};
  if (content.size() == algorithm.seed_size()) {
    info.seed = content;
  } else if (content.size() == algorithm.expanded_size) {
    info.expanded = content;
  } else if (content.size() == algorithm.public_size) {
    info.kind = KeyKind::public_key;
    info.public_key = content;
  } else {
    throw Failure(file.name(), no_raw_key(content, algorithm));
  }
  const Status status = rf::der::fits(info, need.kind, need.algorithms);
  if (status == Status::wrong_algorithm) {
    throw Failure(file.name(), wrong_algorithm(what_key(info, {}), need));
  }
  if (!need.other_kind_will_do) require_ok(status, file.name());
  return info;
}

std::unique_ptr<Key> load(const KeyInfo& info, const Input& file) {
  auto key = make_key(*info.algorithm);
  const Status status = key->load(info);
  if (status == Status::invalid_key || status == Status::inconsistent_key) {
    const char* flaw = status == Status::invalid_key ? "that fails the standard's checks"
                       : info.seed.empty() || info.expanded.empty()
                           ? "whose parts disagree"
                           : "whose seed disagrees with the rest";
    throw Failure(file.name(), fmt::format("holds {} {}; it is damaged, so get another copy",
                                           what_key(info, {}), flaw));
  }
  require_ok(status, file.name());
  return key;
}

std::string describe(const KeyInfo& info, const std::string& encoding, const Input& file) {
  Buffer der;
  require_ok(load(info, file)->public_der(der), file.name());
  std::string text = fmt::format("{} {} key\n  encoding: {}\n", info.algorithm->name,
                                 name_of(info.kind), encoding);
  if (info.kind == KeyKind::secret_key) {
    const Form form = form_of(info);
    text += fmt::format("  form: {}\n", form == Form::expanded ? "expanded"
                                        : form == Form::seed   ? "seed"
                                                               : "both (seed and expanded key)");
  }
  return text + fmt::format("  fingerprint: {:02x}\n", fmt::join(rf::Sha3_256::hash(der), ""));
}

}  // namespace

const Algorithm& algorithm_named(const std::string& name) {
  const auto letters = [](std::string_view text) {
    std::string upper;
    for (const char c : text)
      upper += static_cast<char>(std::toupper(static_cast<std::uint8_t>(c)));
    std::erase_if(upper, [](char c) { return c == '-' || c == '_'; });
    return upper;
  };
  std::vector<std::string_view> names;
  for (const Algorithm& algorithm : rf::der::algorithms) {
    if (letters(algorithm.name) == letters(name)) return algorithm;
    names.push_back(algorithm.name);
  }
  throw Failure(quote(name), fmt::format("unknown algorithm; use {}", fmt::join(names, ", ")));
}

KeyFile read_key(Input& file, const Need& need, const KeySource& source) {
  const Buffer content = file.read_up_to(rf::max_key_file_size);
  const auto loaded = [&](const KeyInfo& info) { return KeyFile{load(info, file), form_of(info)}; };
  if (source.raw) return loaded(raw_key(content, algorithm_named(*source.raw), need, file));
  if (source.is_certificate) {
    rf::CertificateFinder finder;
    find_certificate(finder, content, need, file);
    return loaded(finder.info());
  }
  rf::KeyFinder finder;
  const Status status = find(finder, content, need);
  if (status != Status::ok) throw Failure(file.name(), explain(status, finder, content, need));
  return loaded(finder.info());
}

std::string describe_keys(Input& file, const KeySource& source) {
  const Need need{"info", rf::der::algorithms, KeyKind::secret_key, true};
  const Buffer content = file.read_up_to(rf::max_key_file_size);
  if (source.raw) {
    return describe(raw_key(content, algorithm_named(*source.raw), need, file), "raw", file);
  }
  if (source.is_certificate) {
    rf::CertificateFinder finder;
    find_certificate(finder, content, need, file);
    const std::size_t line = finder.block().line;
    const std::string encoding = line == 0 ? "DER" : fmt::format("PEM, from line {}", line);
    return describe(finder.info(), "X.509 certificate in " + encoding, file);
  }
  rf::KeyFinder finder;
  const Status status = find(finder, content, need);
  if (status != Status::ok && status != Status::several_keys) {
    throw Failure(file.name(), explain(status, finder, content, need));
  }
  if (rf::looks_like_der(content)) return describe(finder.info(), "DER", file);

  std::string text;
  rf::pem::Reader reader(content);
  for (rf::pem::Block block; reader.next(block);) {
    const std::string encoding = fmt::format("PEM, from line {}", block.line);
    text +=
        find(finder, block.text, need) == Status::ok
            ? describe(finder.info(), encoding, file)
            : fmt::format("{}, not usable\n  encoding: {}\n", quote_label(block.label), encoding);
  }
  return text;
}

bool holds_secret_key(rf::Bytes content) {
  // DER is judged by its start, so that a key with bytes missing or added still counts.
  if (rf::looks_like_der(content)) {
    const std::size_t header = 2 + (content[1] < 0x80 ? 0 : content[1] & 0x7FU);
    const bool has_version = content.size() > header + 2 && content[header] == 2 &&
                             content[header + 1] == 1 && content[header + 2] <= 3;
    KeyInfo info;
    if (has_version || rf::der::inspect(info, content) == Status::encrypted_key) return true;
  }
  for (const Algorithm& algorithm : rf::der::algorithms) {
    if (content.size() != algorithm.expanded_size) continue;
    const Status status = make_key(algorithm)->load(
        {.kind = KeyKind::secret_key, .algorithm = &algorithm, .expanded = content});
    if (status != Status::invalid_key) return true;
  }
  Buffer text = copy_of(content);
  std::erase(text, 0);  // a key in UTF-16 cannot be read, but is worth keeping
  return std::ranges::any_of(
      begin_lines(text), [](std::string_view line) { return line.find("PRIVATE") != line.npos; });
}

bool may_be_raw_seed(rf::Bytes content) {
  const auto has_seed_size = [&](const Algorithm& a) { return content.size() == a.seed_size(); };
  return std::ranges::any_of(rf::der::algorithms, has_seed_size) && !is_text(content);
}

}  // namespace cli
