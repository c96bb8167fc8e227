#include "commands.hpp"

#include <ringfence/arch/backend.hpp>

#include "failure.hpp"
#include "output.hpp"
#include "progress.hpp"
#include "wrapping.hpp"

namespace cli {
namespace {

using rf::der::Form;
using rf::der::KeyKind;

rf::Bytes context_of(const Options& options) {
  if (options.context.size() > 255) require_ok(rf::Status::context_too_long, "--context");
  return rf::ByteView(options.context);
}

/// A public key can be derived from a private one, so that will do in its place.
template <class Interface>
std::unique_ptr<Interface> read(Input& file, const char* command, KeyKind kind,
                                const Options& options) {
  const Need need{
      command,
      std::same_as<Interface, KemKey> ? rf::der::ml_kem_algorithms : rf::der::ml_dsa_algorithms,
      kind, kind == KeyKind::public_key};
  return std::unique_ptr<Interface>(
      static_cast<Interface*>(read_key(file, need, options.source).key.release()));
}

/// A signature or ciphertext, which has only one right length.
Buffer read_exactly(Input& file, std::size_t size, const Key& key, const char* what, Exit exit) {
  Buffer content = file.read_up_to(size);
  if (content.size() == size) return content;
  if (const auto wrapping = wrapping_of(content)) {
    throw Failure(file.name(),
                  fmt::format("is {}, but an {} {} is {} raw bytes; {}", wrapping->name,
                              key.algorithm().name, what, size, wrapping->remedy),
                  exit);
  }
  throw Failure(file.name(),
                fmt::format("has {} bytes, but an {} {} has {}",
                            content.size() > size ? "too many" : std::to_string(content.size()),
                            key.algorithm().name, what, size),
                exit);
}

/// The form that the options ask for, if any. A raw key is the expanded one unless they do.
std::optional<Form> form_asked(const Options& options) {
  if (options.format != Format::raw) return options.form;
  if (options.form == Form::both) {
    throw Failure("--form", "a raw private key is seed or expanded; keep both in PEM or DER");
  }
  return options.form.value_or(Form::expanded);
}

/// Follows each success with --cert. A failure has its one line.
void note_if_certificate(const Options& options, const Input& file) {
  if (!options.source.is_certificate) return;
  note(file.name() + ": took the certificate's key; no chain, date, name or key usage is checked",
       {options.key, options.in, options.signature, options.out, options.secret});
}

/// Calls `use` with the file in pieces small enough to stay in the cache.
rf::Status stream(Input& file, const char* activity, auto use) {
  Buffer room(std::size_t{128} << 10);
  Progress progress(activity, file.size());
  return use([&] {
    const rf::Bytes piece = file.read(room);
    progress.advance(piece.size());
    return piece;
  });
}

}  // namespace

void keygen(const Options& options) {
  const auto key = make_key(algorithm_named(options.algorithm));
  const Form form = form_asked(options).value_or(Form::both);
  const Output out(options.out, Content::secret_key, options.force, {});
  require_ok(key->generate(), out.name());
  Output::write_all({{out, encode_secret_key(*key, options.format, form)}});
}

void convert(const Options& options) {
  const std::optional<Form> asked = form_asked(options);
  const Output out(options.out, Content::secret_key, options.force, {options.key});
  Input key_file(options.key);
  const auto [key, stored] = read_key(
      key_file, {"convert", rf::der::algorithms, KeyKind::secret_key, false}, options.source);
  const Form form = asked.value_or(stored);
  if (form != Form::expanded && key->seed().empty()) {
    throw Failure(key_file.name(),
                  "holds only the expanded key, from which no seed can be recovered; use --form "
                  "expanded, or a copy that has the seed");
  }
  Output::write_all({{out, encode_secret_key(*key, options.format, form)}});
}

void pubkey(const Options& options) {
  if (options.array_name && options.format != Format::c) {
    throw Failure("--name", "names a C array, so it needs --format c");
  }
  const Output out(options.out, Content::open, options.force, {options.key});
  Input key_file(options.key);
  const Need need{"pubkey", rf::der::algorithms, KeyKind::secret_key, true};
  const auto key = read_key(key_file, need, options.source).key;
  const std::string name = options.array_name.value_or("public_key");
  Output::write_all({{out, encode_public_key(*key, options.format, name)}});
  note_if_certificate(options, key_file);
}

void sign(const Options& options) {
  Input::require_separate({options.key, options.in});
  const rf::Bytes context = context_of(options);
  const Output out(options.out, Content::open, options.force, {options.key, options.in});
  Input key_file(options.key);
  Input in(options.in);
  const auto key = read<DsaKey>(key_file, "sign", KeyKind::secret_key, options);
  Buffer signature;
  const auto use = [&](const Pieces& message) { return key->sign(signature, message, context); };
  require_ok(stream(in, "Signing", use), in.name());
  Output::write_all({{out, signature}});
}

void verify(const Options& options) {
  Input::require_separate({options.key, options.in, options.signature});
  const rf::Bytes context = context_of(options);
  Input key_file(options.key);
  Input in(options.in);
  Input signature_file(options.signature);
  const auto key = read<DsaKey>(key_file, "verify", KeyKind::public_key, options);
  const Buffer signature =
      read_exactly(signature_file, key->signature_size(), *key, "signature", Exit::not_verified);
  const auto use = [&](const Pieces& message) { return key->verify(signature, message, context); };
  const rf::Status status = stream(in, "Verifying", use);
  if (status == rf::Status::invalid_signature || status == rf::Status::malformed_hint) {
    throw Failure(
        signature_file.name(),
        fmt::format("the signature does not verify for {} with this key and context", in.name()),
        Exit::not_verified);
  }
  require_ok(status, signature_file.name());
  print("The signature is valid.\n", {options.key, options.in, options.signature});
  note_if_certificate(options, key_file);
}

void encaps(const Options& options) {
  const Output out(options.out, Content::open, options.force, {options.key});
  const Output secret_out(options.secret, Content::shared_secret, options.force, {options.key});
  if (out.collides_with(secret_out)) {
    throw Failure(out.name(), "cannot take both the ciphertext and the secret");
  }
  Input key_file(options.key);
  const auto key = read<KemKey>(key_file, "encaps", KeyKind::public_key, options);
  Buffer ciphertext;
  Buffer secret;
  require_ok(key->encapsulate(ciphertext, secret), key_file.name());
  Output::write_all({{out, ciphertext}, {secret_out, secret}});
  note_if_certificate(options, key_file);
}

void decaps(const Options& options) {
  Input::require_separate({options.key, options.in});
  const Output out(options.secret, Content::shared_secret, options.force,
                   {options.key, options.in});
  Input key_file(options.key);
  Input in(options.in);
  const auto key = read<KemKey>(key_file, "decaps", KeyKind::secret_key, options);
  const Buffer ciphertext =
      read_exactly(in, key->ciphertext_size(), *key, "ciphertext", Exit::bad_input);
  Buffer secret;
  require_ok(key->decapsulate(secret, ciphertext), in.name());
  Output::write_all({{out, secret}});
}

void info(const Options& options) {
  if (options.file || options.source.is_certificate) {
    const std::string path = options.file.value_or(options.key);
    Input file(path);
    print(describe_keys(file, options.source), {path});
    note_if_certificate(options, file);
  } else {
    print(fmt::format("ringfence {}\nback end: {}, with fault checks\n", RINGFENCE_VERSION_STRING,
                      rf::backend::Auto::name()));
  }
}

}  // namespace cli
