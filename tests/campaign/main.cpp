// The fault campaign on one function of any firmware. docs/own-firmware.md describes it.
#include <unistd.h>

#include "report.hpp"
#include "target.hpp"

int main(int argc, char** argv) try {
  using namespace campaign;
  std::string name = "campaign";
  argv[0] = name.data();  // for getopt's messages
  const Options options = parse(argc, argv);
  if (options.wants_help) {
    fmt::print("{}", usage);
    return 0;
  }
  Image image(Elf(options.file), options.ram);
  image.core = options.core.value_or(image.core);
  WholeCall target = target_of(image, options);

  const bool terminal = isatty(STDERR_FILENO) != 0;
  target.watch = [terminal, runs = 0U](const Fault& fault, Machine&) mutable {
    if (terminal && ++runs % 100 == 0) fmt::print(stderr, "\rAt instruction {}", fault.step);
  };
  const Findings findings = attack_whole_call(image, target, options.plan);
  if (terminal) fmt::print(stderr, "\r\033[K");
  if (findings.counts == Findings{}.counts) fail("no fault was tried: raise --share or a count");
  report(findings, image, options);
  return findings.slips.empty() ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "campaign: %s\n", error.what());
  return 2;
}
