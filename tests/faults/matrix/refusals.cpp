// Skips that might lead a caller past a refusal: in C++ under `require_ok`, and in the secure boot.
// Each run follows one that was accepted, and starts with `ok` in every register that is preserved.
#include "build.hpp"
#include "forgeries.hpp"

namespace faults::matrix {
namespace {

/// Runs `genuine`, which must reach the jump, and leaves what it left for `call`.
void follow_acceptance(Call& call, const Call& genuine, const Image& image) {
  Machine machine(image);
  watch_boot(machine, image);
  follow(call, genuine, image, machine);
  require_without_fault(has_booted(machine), "a genuine signature is accepted");
  call.put(booted_at, Buffer(4));
}

/// Any skip that reaches the jump is a slip, be it of the library or of its caller.
void attack_refusal(Build& build, Row row, Image& image, WholeCall target) {
  target.status_at = booted_at;
  row.findings = build.skip_through(image, target, row.control ? Focus::control : Focus::verdict,
                                    [&](Machine& machine) { watch_boot(machine, image); });
  require_without_fault(row.findings.status != RINGFENCE_OK, row.name + " is refused");
  if (row.findings.count(Outcome::unseeable) > 0) {
    throw std::runtime_error(row.name + ": a skip at the caller's entry reached the jump");
  }
  build.rows.push_back(std::move(row));
}

}  // namespace

void attack_callers(Build& build) {
  const FixedKeys<rf::MlDsa44> keys;
  Buffer message(32, 1);
  rf::MlDsa44::Signature signature;
  require_without_fault(
      rf::MlDsa44::sign(signature, message, {}, keys.sk, rf::deterministic) == rf::Status::ok,
      "signing");
  const auto attack = [&](const std::string& name, const std::string& entry, u32 at,
                          const Buffer& damage) {
    if (!build.wants(name)) return;
    Image image = build.image("callers");
    Call genuine{image.address_of(entry), {slot(0), slot(1), slot(2)}};
    genuine.put(slot(0), signature);
    genuine.put(slot(1), message);
    put_object(genuine, slot(2), keys.pk);
    WholeCall target{genuine};
    follow_acceptance(target.call, genuine, image);
    target.call.put(at, damage);
    const bool control = name.starts_with("control");
    if (control) target.aim = [](const std::string& path) { return path == "careless"; };
    attack_refusal(build, {name, control}, image, target);
  };

  const auto mu = keys.mu_of(message);
  for (const std::string level : {"checked", "hardened"}) {
    attack(level + " verify", level + "_whole", slot(1), {2});
    attack(level + " verify of a stream", level + "_streamed", slot(1), {2});
    for (const Forgery& forgery : std::span(forgeries).first<2>()) {
      attack(level + " verify, forged for " + forgery.name, level + "_whole", slot(0),
             forgery.make(44, keys.sk.bytes(), mu));
    }
  }
  attack("control: a status that is kept", "careless", slot(1), {2});
}

void attack_boot(Build& build) {
  for (const Tampering& tampering : tamperings) {
    const std::string name = std::string("secure boot, ") + tampering.name;
    if (!build.wants(name)) continue;
    Image image = build.image("boot");
    const Call genuine{image.address_of("main"), {}};
    WholeCall target{genuine};
    flash_payload(image, tampering.signed_pages, tampering.signed_pages);
    follow_acceptance(target.call, genuine, image);
    flash_payload(image, tampering.signed_pages, tampering.flashed_pages);
    // To the verifier all these images are alike. They differ in what the loader's loop meets.
    if (&tampering != tamperings.data()) {
      target.aim = [](const std::string& path) { return path.find("HardenedCall") == path.npos; };
    }
    attack_refusal(build, {name}, image, target);
  }
}

}  // namespace faults::matrix
