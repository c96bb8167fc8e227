// Says what a file holds, where that is not the key that a command needs.
#pragma once

#include <ringfence/interop/certificate_finder.hpp>

#include "key_reader.hpp"

namespace cli {

const char* name_of(rf::der::KeyKind kind);

/// Such as "a public key for ML-KEM-768". `label` is that of its PEM block, if it has one.
std::string what_key(const rf::der::KeyInfo& info, std::string_view label);

/// Each gives the cause and the remedy, to follow the file's name.
std::string wrong_algorithm(const std::string& found, const Need& need);
std::string no_raw_key(rf::Bytes content, const rf::der::Algorithm& algorithm);
std::string explain(rf::Status status, const rf::KeyFinder& found, rf::Bytes content,
                    const Need& need);
std::string explain(rf::Status status, const rf::CertificateFinder& found, rf::Bytes content,
                    const Need& need);

/// The text between "-----BEGIN" and the next dashes or line end, wherever that occurs. Unlike
/// `pem::Reader`, this finds markers that are mistyped.
std::vector<std::string_view> begin_lines(rf::Bytes content);

}  // namespace cli
