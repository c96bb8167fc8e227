// Faults in what the C wrapper adds to a hardened KEM call, judged by the same promise.
#include "build.hpp"

namespace faults::matrix {

void attack_wrapper(Build& build) {
  if (!build.is_main()) return;
  constexpr Region pk{slot(0), 1184};
  constexpr Region sk{slot(1), 2400};
  constexpr Region ciphertext{slot(2), 1088};
  constexpr Region secret{slot(3), 32};
  Image image = build.image("wrapper");
  Machine machine(image);
  const Symbol source = image.matching({"count_up"}).at(0);
  const u32 random = source.address | 1;

  Call earlier{image.address_of("ringfence_kem_generate"), {pk.start, sk.start, random, 9}};
  const auto attack = [&](const std::string& name, const std::vector<u32>& arguments,
                          const Regions& outputs, const Regions& inputs) {
    WholeCall target{.call = {image.address_of("ringfence_kem_" + name), arguments},
                     .outputs = outputs,
                     .inputs = inputs,
                     .sources = {{source.address, source.size}}};
    require_without_fault(follow(target.call, earlier, image, machine) == RINGFENCE_OK, name);
    for (const Region& output : outputs) target.call.put(output.start, Buffer(output.size, 0x55));
    earlier = target.call;
    if (!build.wants("C wrapper, " + name)) return;
    // The hardened calls have a campaign of their own.
    target.aim = [](const std::string& path) { return std::ranges::count(path, '>') <= 2; };
    const Plan plan{.skips = 300, .register_flips = 1000, .memory_flips = 0, .waiting = 0};
    build.rows.push_back(
        {"C wrapper, " + name, false, attack_whole_call(image, target, plan.scaled(build.share))});
  };
  attack("generate", {pk.start, sk.start, random, 1}, {pk, sk}, {});
  attack("encapsulate", {ciphertext.start, secret.start, pk.start, pk.size, random, 2},
         {ciphertext, secret}, {pk});
  attack("decapsulate", {secret.start, ciphertext.start, ciphertext.size, sk.start, sk.size},
         {secret}, {ciphertext, sk});
}

}  // namespace faults::matrix
