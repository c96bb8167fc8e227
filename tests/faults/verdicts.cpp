// Skips that might turn a refusal into an acceptance: in ML-DSA, in ML-KEM, and in the secure boot.
#include "boot.hpp"
#include "campaign.hpp"
#include "forgeries.hpp"
#include "support/forger.hpp"

namespace faults {
namespace {

using rf::detail::load_as;

constexpr u32 slot(u32 i) { return ram_start + 0x4000 + 0x1000 * i; }

/// One row: a call that must refuse, and how to tell that it accepted.
struct Row {
  /// Skips the first and the last execution of every address, unless `from` is set.
  void attack(Table& table, const Options& options) {
    tally.name += ", " + options.level;
    if (tally.name.find(options.only) == std::string::npos) return;
    require_without_fault(!accepted(injector.run_clean(call)), tally.name + " is refused");
    const u32 clean = injector.worker.get(0);
    const auto steps = injector.first_and_last(call);
    const auto chosen = [&](const Fault& fault) {
      if (from != 0) return fault.step >= steps.at(from).first;
      const auto [first, last] = steps.at(fault.address);
      return (fault.step == first || fault.step == last) && sampled(fault, options.share);
    };
    injector.inject(call, false, chosen, [&](const Fault& fault, bool returned) {
      if (accepted(returned)) {
        ++tally.repeatable;
        tally.holes.push_back("a skip at " + image.describe(fault.address));
      } else {
        ++(!returned                         ? tally.crashed
           : injector.worker.get(0) == clean ? tally.harmless
                                             : tally.detected);
      }
      tally.show_progress();
    });
    table.push_back(tally);
  }

  Tally tally;
  Image& image;
  Injector& injector;
  Call call;
  std::function<bool(bool returned)> accepted;
  /// If not 0, every instruction from the first one at this address on is skipped in turn.
  u32 from = 0;
};

void attack_ml_dsa(Table& table, const Options& options) {
  using Dsa = rf::MlDsa65;
  constexpr auto set = rf::detail::ml_dsa::ml_dsa_65;
  const FixedKeys<Dsa> keys;
  const Buffer message(32, 1);
  const auto mu = keys.mu_of(message);
  test::Forger<65> forger(keys.pk, keys.sk, mu);
  const Dsa::Signature valid = forger.with_first_z(0);
  auto one_entry = valid;
  one_entry[set.lambda / 4] ^= 1;  // z's first coefficient is now -1, not 0
  auto one_hint = valid;
  one_hint[valid.size() - set.k - set.omega + --one_hint.back()] = 0;

  Image image(options.build + "/probe_verify");
  Injector injector(image);
  injector.worker.shortcut_keccak(image);
  const auto accepted = [&](bool returned) {
    return returned && injector.worker.get(0) == status_ok;
  };
  Call call{image.address_of("dsa_verify"), {slot(0), slot(1), slot(2)}};
  call.put(slot(0), valid);
  call.put(slot(1), message);
  call.put(slot(2), bytes_of(keys.pk));
  require_without_fault(accepted(injector.run_clean(call)), "a valid signature verifies");
  const auto attack = [&](const std::string& name, rf::Bytes signature) {
    call.put(slot(0), signature);
    Row{{"ML-DSA-65 verification, " + name}, image, injector, call, accepted}.attack(table,
                                                                                     options);
  };
  attack("forged for c·t1 = 0", forger.for_factor(0));
  attack("forged for no factor 2^d", forger.for_factor(1));
  for (const Forgery& forgery : forgeries) {
    attack(std::string("forged for ") + forgery.name, forgery.make(65, keys.sk.bytes(), mu));
  }
  attack("one entry of z too large", forger.with_first_z(set.gamma1 - set.beta));
  attack("one entry of z changed", one_entry);
  attack("one hint missing", one_hint);
}

void attack_ml_kem(Table& table, const Options& options) {
  using Kem = rf::MlKem768;
  const FixedKeys<Kem> keys;
  struct Zeros {
    static bool fill(rf::MutableBytes out) { return std::ranges::fill(out, 0) == out.end(); }
  };
  Kem::Ciphertext valid;
  rf::SharedSecret secret;
  require_without_fault(Kem::encapsulate(valid, secret, keys.pk, Zeros{}) == rf::Status::ok,
                        "encapsulation");

  Image image(options.build + "/probe_kem_checked");
  Image control_image(options.build + "/probe_control");
  Injector injector(image);
  Injector control(control_image);
  injector.worker.shortcut_keccak(image);
  // Even one word of the real secret counts.
  const auto leaks = [&](Machine& machine) {
    return [&](bool returned) {
      for (std::size_t i = 0; returned && i < secret.size; i += 4) {
        if (load_as<u32>(&machine.memory(slot(0), 32)[i]) == load_as<u32>(&secret.bytes()[i]))
          return true;
      }
      return false;
    };
  };
  Call call{image.address_of("kem_decapsulate"), {slot(0), slot(1), slot(2)}};
  call.put(slot(1), valid);
  call.put(slot(2), bytes_of(keys.sk));
  require_without_fault(leaks(injector.worker)(injector.run_clean(call)),
                        "a valid ciphertext decapsulates");
  // Each is the lowest bit of a coefficient, which is too little to change the message.
  for (const auto& [name, at] : {std::pair{"first", 0U}, {"middle", 540U}, {"last", 1087U}}) {
    auto altered = valid;
    altered[at] ^= 1;
    call.put(slot(1), altered);
    Row{{fmt::format("ML-KEM-768 selection, {} word changed", name)},
        image,
        injector,
        call,
        leaks(injector.worker),
        image.matching({"detail::select_key"}).at(0).address}
        .attack(table, options);
  }

  const u32 entry = control_image.address_of("unhardened_select");
  Call plain{entry, {slot(0), slot(1), slot(2), slot(3)}};
  plain.put(slot(1), secret.bytes());
  plain.put(slot(3), Buffer{1});
  Row{{"ML-KEM-768 selection, control: unhardened", true},
      control_image,
      control,
      plain,
      leaks(control.worker),
      entry}
      .attack(table, options);
}

void attack_boot(Table& table, const Options& options, const Tampering& tampering) {
  Image image(options.build + "/secure_boot_stm32f405");
  for (const bool genuine : {true, false}) {
    flash_payload(image, tampering.signed_pages,
                  genuine ? tampering.signed_pages : tampering.flashed_pages);
    Injector injector(image);
    injector.worker.shortcut_keccak(image);
    watch_boot(injector.guide, image);
    watch_boot(injector.worker, image);
    Row row{{std::string("Secure boot, ") + tampering.name},
            image,
            injector,
            {image.address_of("main"), {}},
            [&](bool) { return has_booted(injector.worker); }};
    if (genuine) {
      require_without_fault(row.accepted(injector.run_clean(row.call)), "a genuine image boots");
    } else {
      row.attack(table, options);
    }
  }
}

}  // namespace

void attack_verdicts(Table& table, const Options& options) {
  attack_ml_dsa(table, options);
  attack_ml_kem(table, options);
  attack_boot(table, options, tamperings[0]);
  attack_boot(table, options, tamperings[1]);
}

}  // namespace faults
