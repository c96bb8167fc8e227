// The tool's commands. Each throws `Failure`, or succeeds.
#pragma once

#include <optional>
#include <string>

#include "key_reader.hpp"
#include "key_writer.hpp"

namespace cli {

struct Options {
  std::string algorithm, key, in, out, signature, secret, context;
  std::optional<std::string> file, array_name, topic;
  KeySource source;
  std::optional<rf::der::Form> form;
  Format format = Format::pem;
  bool force = false;
};

void keygen(const Options& options);
void convert(const Options& options);
void pubkey(const Options& options);
void sign(const Options& options);
void verify(const Options& options);
void encaps(const Options& options);
void decaps(const Options& options);
void info(const Options& options);

}  // namespace cli
