// ringfence: ML-KEM and ML-DSA from the command line, with keys that OpenSSL reads and writes.
#include <CLI/CLI.hpp>
#include <cstdio>
#include <map>

#include "commands.hpp"
#include "failure.hpp"
#include "output.hpp"

namespace cli {
namespace {

/// Declares one command, whose options fill `options`.
class Command {
 public:
  Command(CLI::App& app, Options& options, const char* name, void (*run)(const Options&),
          const char* description)
      : command_(app.add_subcommand(name, description)), options_(options) {
    command_->callback([&options, run] { run(options); });
  }

  Command& required(const char* name, std::string& value, const char* type, const char* help) {
    not_empty(name, value, type, help)->required();
    return *this;
  }

  Command& optional(const char* name, auto& value, const char* type, const char* help) {
    const auto store = [&value](const std::string& text) { value = text; };
    command_->add_option_function<std::string>(name, store, help)->type_name(type);
    return *this;
  }

  /// One of some words, in any letter case.
  template <class T>
  Command& choice(const char* name, auto& value, const std::map<std::string, T>& words,
                  const char* help) {
    std::vector<std::string> names;
    names.reserve(words.size());
    for (const auto& word : words) names.push_back(word.first);
    const std::string list = fmt::format("{}", fmt::join(names, "|"));
    const auto store = [=, &value](const std::string& text) {
      const auto word = words.find(CLI::detail::to_lower(text));
      if (word == words.end()) throw Failure(name + (' ' + quote(text)), "use " + list);
      value = word->second;
    };
    command_->add_option_function<std::string>(name, store, help)->type_name(list);
    return *this;
  }

  Command& raw() {
    return optional("--raw", options_.source.raw, "ALG",
                    "The key file is the bare bytes of such a key");
  }
  Command& key(const char* type, const char* help) {
    return required("--key", options_.key, type, help).raw();
  }
  /// --cert, which takes the place of the argument `other`.
  Command& certificate(const char* other) {
    not_empty("--cert", options_.key, "CERT",
              "Take the public key from an X.509 certificate. No chain is checked")
        ->excludes(other, "--raw")
        ->each([&source = options_.source](const std::string&) { source.is_certificate = true; });
    return *this;
  }
  /// --key or --cert.
  Command& public_key(const char* type, const char* help) {
    not_empty("--key", options_.key, type, help);
    command_->parse_complete_callback([&key = options_.key] {
      if (key.empty()) throw CLI::RequiredError("--key or --cert");
    });
    return raw().certificate("--key");
  }
  /// Where a private key goes, and in what shape.
  Command& secret_key_out(const char* form_help) {
    using enum rf::der::Form;
    return required("--out", options_.out, "KEY", "Where the private key goes")
        .choice<Format>("--format", options_.format,
                        {{"pem", Format::pem}, {"der", Format::der}, {"raw", Format::raw}},
                        "The default is pem")
        .choice<rf::der::Form>("--form", options_.form,
                               {{"seed", seed}, {"expanded", expanded}, {"both", both}}, form_help);
  }
  Command& footer(const char* text) {
    command_->footer(text + ("\n\n" + command_->get_footer()));
    return *this;
  }
  Command& context() {
    return optional("--context", options_.context, "TEXT",
                    "Up to 255 bytes that signer and verifier agree on");
  }
  Command& secret() {
    return required("--secret", options_.secret, "FILE", "Where the shared secret goes");
  }
  void writes() {
    command_->add_flag("--force", options_.force, "Replace an output even if it is a private key");
  }

 private:
  CLI::Option* not_empty(const char* name, std::string& value, const char* type, const char* help) {
    const auto store = [name, &value](const std::string& text) {
      if (text.empty()) throw Failure(name, "is empty");
      value = text;
    };
    return command_->add_option_function<std::string>(name, store, help)->type_name(type);
  }

  CLI::App* command_;
  Options& options_;
};

void declare(CLI::App& app, Options& o) {
  using enum Format;
  Command(app, o, "keygen", keygen, "Make a private key")
      .required("ALG", o.algorithm, "", "ML-KEM-512, -768 or -1024, or ML-DSA-44, -65 or -87")
      .secret_key_out("What the file holds. The default is both, or expanded if it is raw")
      .writes();
  Command(app, o, "convert", convert, "Write a private key in another form or format")
      .key("KEY", "The private key")
      .secret_key_out("What the file holds. The default is as in --key, or expanded if it is raw")
      .footer("Python's cryptography loads --form seed, and Go takes --form seed --format raw.")
      .writes();
  Command(app, o, "pubkey", pubkey, "Write the public half of a key")
      .public_key("KEY", "A private key, or a public one to convert")
      .required("--out", o.out, "PUB", "Where the public key goes")
      .choice<Format>("--format", o.format, {{"pem", pem}, {"der", der}, {"raw", raw}, {"c", c}},
                      "The default is pem; c is an array for firmware")
      .optional("--name", o.array_name, "NAME", "The array's name. The default is public_key")
      .writes();
  Command(app, o, "sign", sign, "Sign a file with ML-DSA")
      .key("KEY", "The private key")
      .required("--in", o.in, "FILE", "What to sign")
      .required("--out", o.out, "SIG", "Where the signature goes")
      .context()
      .writes();
  Command(app, o, "verify", verify, "Verify a file's signature")
      .public_key("PUB", "The public key")
      .required("--in", o.in, "FILE", "What was signed")
      .required("--signature", o.signature, "SIG", "The signature")
      .context();
  Command(app, o, "encaps", encaps, "Make a shared secret and its ML-KEM ciphertext")
      .public_key("PUB", "The recipient's public key")
      .required("--out", o.out, "CT", "Where the ciphertext goes")
      .secret()
      .writes();
  Command(app, o, "decaps", decaps, "Recover the shared secret from a ciphertext")
      .key("KEY", "The private key")
      .required("--in", o.in, "CT", "The ciphertext")
      .secret()
      .writes();
  Command(app, o, "info", info, "Show the version and back end, or what a key file holds")
      .optional("FILE", o.file, "", "A key file")
      .raw()
      .certificate("FILE")
      .footer(
          "The fingerprint is SHA3-256 of the public key's DER (SubjectPublicKeyInfo), as from:\n"
          "  openssl pkey -in KEY -pubout -outform DER | openssl dgst -sha3-256");
  Command(
      app, o, "help", [](const Options&) {}, "Show this help, or that of a command")
      .optional("COMMAND", o.topic, "", "The command");
}

std::string command_names(const CLI::App& app) {
  std::vector<std::string> names;
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  return fmt::format("{}", fmt::join(names, ", "));
}

/// The text of `ringfence TOPIC --help`.
std::string help_on(CLI::App& app, const std::optional<std::string>& topic) {
  app.clear();  // or it would describe the command that was parsed, which is help
  if (!topic) return app.help();
  for (const CLI::App* command : std::as_const(app).get_subcommands({})) {
    if (command->get_name() == *topic) return command->help(app.get_name());
  }
  throw Failure(quote(*topic), "unknown command; use " + command_names(app));
}

/// The arguments as `parse` takes them, the last one first. CLI11 would read `--name=` as `--name`
/// and take the next word for its value, so it becomes `--name` and an empty word.
std::vector<std::string> words_for(const CLI::App& app, int argc, char** argv) {
  const auto find_option = [&](const std::string& name) -> const CLI::Option* {
    if (!name.starts_with("--")) return nullptr;
    for (const CLI::App* command : app.get_subcommands({})) {
      if (const CLI::Option* option = command->get_option_no_throw(name)) return option;
    }
    return nullptr;
  };
  std::vector<std::string> words(argv + 1, argv + argc);
  for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
    const bool is_empty = word->ends_with('=');
    const std::string name = word->substr(0, word->size() - (is_empty ? 1 : 0));
    const CLI::Option* option = find_option(name);
    if (option == nullptr) continue;
    if (option->get_items_expected_max() == 0) {
      if (is_empty) throw Failure(name, "takes no value");
    } else if (is_empty) {
      *word = name;
      word = words.insert(word + 1, "");
    } else if (word + 1 != words.end()) {
      ++word;  // a value, whatever it looks like
    }
  }
  std::ranges::reverse(words);
  return words;
}

void run(int argc, char** argv) {
  CLI::App app("ML-KEM and ML-DSA with fault checks, on keys in PEM or DER.", "ringfence");
  app.footer(
      "- is standard input or output. Exit status: 0 success, 1 the signature does not verify,\n"
      "2 bad usage or input, 3 a detected fault or a failed random source.");
  app.require_subcommand(0, 1);
  app.set_version_flag("--version", "ringfence " RINGFENCE_VERSION_STRING, "Print the version");
  Options options;
  declare(app, options);
  try {
    app.parse(words_for(app, argc, argv));
  } catch (const CLI::CallForHelp&) {
    return print(app.help());
  } catch (const CLI::CallForVersion& version) {
    return print(fmt::format("{}\n", version.what()));
  } catch (const CLI::ParseError& error) {
    // The message may repeat an argument.
    const std::string escaped = quote(error.what());
    throw Failure("usage", escaped.substr(1, escaped.size() - 2) + "; see --help");
  }
  if (app.get_subcommands().empty())
    throw Failure("usage", "name a command: " + command_names(app));
  if (app.got_subcommand("help")) print(help_on(app, options.topic));
}

}  // namespace
}  // namespace cli

int main(int argc, char** argv) try {
  os::prepare_process();
  cli::run(argc, argv);
  return static_cast<int>(cli::Exit::success);
} catch (const std::exception& error) {
  std::fprintf(stderr, "ringfence: %s\n", error.what());
  const auto* failure = dynamic_cast<const cli::Failure*>(&error);
  return static_cast<int>(failure != nullptr ? failure->exit : cli::Exit::bad_input);
}
