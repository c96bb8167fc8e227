#include "dsa.hpp"

#include <set>

#include <ringfence/symmetric/prehash.hpp>

namespace faults {
namespace {

using test::join;
using test::ModelSigner;

constexpr std::array suffixes{"", "_prepared", "_digest", "_mu"};
constexpr std::size_t most_attempts = 1000;

/// Whether an attempt fails just one test, and that narrowly enough for its signature to be
/// encoded.
bool fails_only(const ModelSigner::Attempt& attempt, test::Reason reason) {
  return std::ranges::count_if(attempt.excess, [](int x) { return x >= 0; }) == 1 &&
         attempt.excess[reason] >= 0 && attempt.excess[reason] < 70;
}

using Damage = std::function<void(const Signing&, Buffer& signature, Buffer& message)>;

/// A refusal, after the genuine signature was accepted. A genuine one is no target: whatever the
/// status, nothing wrong comes of it.
CallRow refusal(const Subject& subject, Form form, const std::string& call, const Damage& damage) {
  return {subject, call, [=](Rig& rig) {
            const Signing signing(rig, subject.set, form, this_variant);
            Buffer signature = signing.signature();
            Buffer message = signing.message;
            const Invocation earlier = signing.verification(signature, message);
            damage(signing, signature, message);
            return rig.target(earlier, signing.verification(signature, message), false);
          }};
}

void change_message(const Signing& /*signing*/, Buffer& /*signature*/, Buffer& message) {
  message.back() ^= 1;
}
void lengthen_message(const Signing& /*signing*/, Buffer& /*signature*/, Buffer& message) {
  message.push_back(0);
}

/// The ways to be wrong share the random faults of one call.
void add_refusals(CallRows& rows, const Subject& subject) {
  const std::size_t first = rows.size();
  const auto add = [&](const std::string& flaw, const Damage& damage) {
    rows.push_back(refusal(subject, Form::message, "verify, " + flaw, damage));
  };
  add("a changed message", change_message);
  add("a lengthened message", lengthen_message);
  add("an entry of z too large",
      [](const Signing& s, Buffer& signature, Buffer&) { signature = s.attempt(0).signature; });
  add("a forgery for c·t1 = 0",
      [](const Signing& s, Buffer& signature, Buffer&) { signature = s.forgery(); });
  for (const Forgery& forgery : forgeries) {
    add(std::string("a forgery for ") + forgery.name,
        [forgery](const Signing& s, Buffer& signature, Buffer&) { signature = s.forged(forgery); });
  }
  add("a malformed hint", [](const Signing&, Buffer& signature, Buffer&) {
    signature[signature.size() - 9] = 0xFF;  // among the zeros after the last position
  });
  const std::size_t count = rows.size() - first;
  for (CallRow& row : std::span(rows).subspan(first)) {
    for (auto* faults : {&row.plan.skips, &row.plan.register_flips, &row.plan.memory_flips}) {
      *faults /= count;
    }
  }
}

}  // namespace

Signing::Signing(Rig& rig, int set, Form form, u32 variant)
    : keys(rig, variant),
      message(noise(form == Form::digest ? 32 : 200, variant + 100)),
      rnd_seed(variant << 16),
      rig_(rig),
      set_(set),
      form_(form),
      context_(noise(5, variant + 200)),
      encoding_(rig.encoding("secret", keys.sk)),
      model_(set, encoding_),
      mu_(representative(message)) {
  while (variant != earlier_variant &&
         !(fails_only(attempt(0), test::z_too_large) &&
           fails_only(attempt(1), test::r0_too_large) && attempt(2).accepted())) {
    ++rnd_seed;
  }
}

ModelSigner::Attempt Signing::attempt(std::size_t number) const {
  return model_.attempt(mu_, number, noise(32, rnd_seed));
}

Buffer Signing::representative(const Buffer& text) const {
  const bool hashed = form_ == Form::digest;
  const Buffer header{static_cast<std::uint8_t>(hashed),
                      static_cast<std::uint8_t>(context_.size())};
  const Buffer sha256_oid{6, 9, 0x60, 0x86, 0x48, 1, 0x65, 3, 4, 2, 1};
  Buffer mu(64);
  ringfence::Shake256::hash(mu, join(std::span(encoding_).subspan(64, 64), header, context_,
                                     hashed ? sha256_oid : Buffer{}, text));
  return mu;
}

Buffer Signing::forgery() const {
  const ModelSigner::Set set = ModelSigner::set_of(set_);
  const auto eta = static_cast<u32>(set.eta);
  Buffer zeros = encoding_;
  for (std::size_t n = 0; n < 256 * (set.k + set.l); ++n) {
    test::set_field(std::span(zeros).subspan(128), eta == 2 ? 3 : 4, n, eta);
    if (n < 256 * set.k) test::set_field(std::span(zeros).last(416 * set.k), 13, n, 4096);
  }
  return ModelSigner(set_, zeros).sign(mu_);
}

std::vector<Argument> Signing::message_and_key(const Buffer& text, const std::string& kind) const {
  const Buffer& object = kind == "public" ? keys.pk : keys.sk;
  const Argument key = key_in(form_ == Form::prepared ? prepared(rig_, kind, object) : object);
  const Argument context = bytes_in(context_);
  if (form_ == Form::mu) return {bytes_in(representative(text)), key};
  static_assert(static_cast<int>(ringfence::HashAlgorithm::sha256) == 1);
  if (form_ == Form::digest && rig_.is_c()) return {{Argument::one}, bytes_in(text), context, key};
  if (form_ == Form::digest) {
    const Buffer digest =
        rig_.outputs({"prehash", {rig_.object_out("prehash"), bytes_in(text)}})[0];
    return {{Argument::input, digest}, context, key};
  }
  if (form_ != Form::stream) return {bytes_in(text), context, key};
  // What lengthens a message is a piece of its own.
  const auto middle = text.begin() + (text.size() > message.size() ? std::ssize(message) : 150);
  return {bytes_in({text.begin(), middle}),
          bytes_in({middle, text.end()}),
          context,
          {Argument::scratch, Buffer(rig_.size("stream"))},
          key};
}

Invocation Signing::signing(bool healthy) const {
  std::vector<Argument> arguments = message_and_key(message, "secret");
  arguments.insert(arguments.begin(), rig_.bytes_out("signature"));
  arguments.push_back(source_of(rnd_seed, healthy));
  if (form_ == Form::stream) return {"streamed", arguments};
  return {std::string("sign") + suffixes.at(static_cast<std::size_t>(form_)), arguments};
}

Invocation Signing::verification(const Buffer& signature, const Buffer& text) const {
  std::vector<Argument> arguments = message_and_key(text, "public");
  arguments.insert(arguments.begin(), bytes_in(signature));
  if (form_ != Form::stream) {
    return {std::string("verify") + suffixes.at(static_cast<std::size_t>(form_)), arguments};
  }
  arguments.push_back({Argument::null});
  return {"streamed", arguments};
}

WholeCall Signing::after_another() const {
  WholeCall target = rig_.target(Signing(rig_, set_, form_, earlier_variant).signing(), signing());
  target.patience = 6;  // other masks may take many more attempts
  return target;
}

WholeCall Signing::target() const {
  if (rig_.outputs(signing())[0] != signature()) {
    throw std::runtime_error("without a fault, the signature is not that of FIPS 204");
  }
  WholeCall target = after_another();
  target.also_right = [self = *this, output = target.outputs[0], later = std::set<Buffer>(),
                       next = std::size_t{3}](Machine& machine) mutable {
    const Buffer given = output_of(machine, output);
    for (; !later.contains(given) && next < most_attempts; ++next) {
      if (const auto tried = self.attempt(next); tried.accepted()) later.insert(tried.signature);
    }
    return later.contains(given);
  };
  return target;
}

CallRows dsa_rows(const Subject& subject) {
  CallRows rows;
  const int set = subject.set;
  for (const auto& [each, words] : {std::pair{Form::message, ""},
                                    {Form::prepared, ", a prepared key"},
                                    {Form::digest, ", HashML-DSA"},
                                    {Form::mu, ", an external μ"},
                                    {Form::stream, ", a stream"}}) {
    const Form form = each;
    if (form != Form::message && !subject.all_calls) break;
    if (subject.is_c() && form == Form::prepared) continue;
    rows.push_back({subject, std::string("sign") + words,
                    [=](Rig& rig) { return Signing(rig, set, form, this_variant).target(); },
                    Plan{}.scaled(0.1)});
    if (form == Form::message) {
      add_refusals(rows, subject);
      continue;
    }
    const std::string call = std::string("verify") + words;
    rows.push_back(refusal(subject, form, call + ", a changed message", change_message));
    if (form != Form::stream) continue;
    rows.push_back(refusal(subject, form, call + ", a lengthened message", lengthen_message));
  }
  if (subject.all_calls) {
    rows.push_back({subject, "sign, a failing source", [=](Rig& rig) {
                      const Signing signing(rig, set, Form::message, earlier_variant);
                      return rig.target(signing.signing(), signing.signing(false), false);
                    }});
  }
  if (subject.is_c()) {
    const auto signing = [=](Rig& rig) {
      return Signing(rig, set, Form::message, earlier_variant).signing();
    };
    rows.push_back(refused_raw_key(subject, "sign, a key out of range", signing, put_out_of_range));
  }
  return rows;
}

}  // namespace faults
