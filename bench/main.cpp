// Runs the benchmarks that are linked, pinned and interleaved, and writes their batches for
// report.py.
#include <fstream>
#include <vector>

#ifdef __linux__
#include <sched.h>
#endif

#include "harness.hpp"

namespace {

/// The batches go to --benchmark_out. The terminal gets a count.
class Progress : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override {
    std::fputs("Timing; this takes a minute or two.\n", stderr);
    return true;
  }
  void ReportRuns(const std::vector<Run>& /*runs*/) override {}
};

std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  std::string family;
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("cpu family")) family = ", family" + line.substr(line.find(':') + 1);
    if (line.starts_with("model name")) return line.substr(line.find(':') + 2) + family;
  }
  return "an unknown CPU";
}

}  // namespace

int main(int argc, char** argv) {
#ifdef __linux__
  cpu_set_t cpus;
  CPU_ZERO(&cpus);
  CPU_SET(static_cast<std::size_t>(sched_getcpu()), &cpus);
  sched_setaffinity(0, sizeof cpus, &cpus);
#endif
  std::string interleave = "--benchmark_enable_random_interleaving=true";
  std::vector<char*> arguments(argv, argv + argc);
  arguments.insert(arguments.begin() + 1, interleave.data());
  int count = argc + 1;
  benchmark::Initialize(&count, arguments.data());
  benchmark::AddCustomContext("cpu", cpu_name());
  benchmark::AddCustomContext("backend", rf::backend::Auto::name());
#ifdef __clang__
  benchmark::AddCustomContext("compiler", "clang " + std::to_string(__clang_major__));
#else
  benchmark::AddCustomContext("compiler", "g++ " + std::to_string(__GNUC__));
#endif

  for (const auto add_all : bench::Group::all()) add_all();
  for (const auto& [peer, version] : bench::peer_versions) {
    benchmark::AddCustomContext("peer " + peer, version);
  }
  Progress progress;
  return benchmark::RunSpecifiedBenchmarks(&progress) == 0 ? 1 : 0;
}
