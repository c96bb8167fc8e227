// Skips, bit flips and zeroed tables in the compiled transforms and products.
#include <random>
#include <set>

#include "campaign.hpp"

namespace faults {
namespace {

enum class Operation { forward, inverse, pointwise, dot, product };
constexpr const char* operation_names[] = {"forward", "inverse", "pointwise", "dot", "product"};

constexpr bool is_product(Operation operation) {
  return operation != Operation::forward && operation != Operation::inverse;
}

// Single bits apart, as neighbouring arrays are, so that a flipped pointer finds another operand.
constexpr u32 out_address = ram_start + 0x1000;
constexpr u32 f_address = ram_start + 0x1400;
constexpr u32 g_address = ram_start + 0x1C00;

/// A probe may be nothing but a branch to the library's function. The campaign starts there.
u32 library_function(Image& image, const std::string& probe) {
  const u32 address = image.address_of(probe);
  const std::string& text = image.instruction(address).text;
  const bool branches = text.starts_with("b.w #") || text.starts_with("b #");
  return branches ? static_cast<u32>(std::stoul(text.substr(text.find('#') + 1), nullptr, 16))
                  : address;
}

/// A call on seeded inputs, and its right result, which the host computes.
template <class Ring>
struct Problem {
  using Poly = typename Ring::Poly;
  using Spectrum = rf::Spectrum<Ring>;

  Problem(u32 entry, Operation what, bool is_small, std::uint64_t seed)
      : call{entry, {out_address, f_address, g_address}}, operation(what) {
    std::mt19937_64 random(seed);
    std::array<Poly, 4> inputs;
    for (Poly& f : inputs) {
      for (auto& c : f) {
        c = random();
        if (is_small) c = std::popcount(random() % 4) - std::popcount(random() % 4);
      }
    }
    const auto& [f, g, f2, g2] = inputs;
    if (operation == Operation::forward || operation == Operation::product) {
      call.put(f_address, bytes_of(f));
      call.put(g_address, bytes_of(g));
    } else {
      call.put(f_address, bytes_of(spectra_of(f, f2)));
      call.put(g_address, bytes_of(spectra_of(g, g2)));
    }
    poly = is_product(operation) ? f * g : f;
    if (operation == Operation::dot) poly += f2 * g2;
    rf::NTT<Ring>::forward(spectrum, poly);
  }

  static std::array<Spectrum, 2> spectra_of(const Poly& f, const Poly& g) {
    std::array<Spectrum, 2> spectra;
    rf::NTT<Ring>::forward(spectra[0], f);
    rf::NTT<Ring>::forward(spectra[1], g);
    return spectra;
  }

  bool is_right(Machine& machine) const {
    const auto bytes = machine.memory(out_address, sizeof(Poly));
    if (operation != Operation::forward && operation != Operation::pointwise) {
      return std::ranges::equal(bytes, bytes_of(poly));
    }
    // The firmware tests a spectrum's words against the next power of two above their bound.
    const auto result = rf::detail::load_as<Spectrum>(bytes.data());
    constexpr std::int64_t limit = std::bit_ceil(Spectrum::bound);
    return result == spectrum &&
           std::all_of(result.words(), result.words() + Ring::n,
                       [](std::int64_t word) { return std::abs(word) <= limit; });
  }

  Call call;
  Operation operation;
  Spectrum spectrum;
  Poly poly;
};

template <class Ring>
class Attack {
 public:
  Attack(Image& image, Tally& tally, const std::string& entry, Operation operation, bool is_small)
      : image_(image),
        injector_(image),
        tally_(tally),
        problem_([=, address = library_function(image, entry)](std::uint64_t seed) {
          return Problem<Ring>(address, operation, is_small, seed);
        }) {}

  void run(const Options& options) {
    const Problem<Ring> problem = problem_(1);
    if (!injector_.run_clean(problem.call) || injector_.worker.get(0) != status_ok ||
        !problem.is_right(injector_.worker)) {
      throw std::runtime_error(tally_.name + " is wrong without a fault");
    }
    const auto steps = injector_.first_and_last(problem.call);
    const double flip_share = options.flips * (is_product(problem.operation) ? 0.05 : 1);
    const auto chosen = [&](const Fault& fault) {
      const auto [first, last] = steps.at(fault.address);
      return sampled(fault, fault.reg < 0 || first == last ? options.share : flip_share);
    };
    std::vector<Fault> slips;
    injector_.inject(problem.call, !tally_.control, chosen, [&](const Fault& fault, bool returned) {
      tally_.skips += fault.reg < 0 ? 1 : 0;
      if (slipped(problem, returned, true)) slips.push_back(fault);
    });
    if (tally_.control) {
      tally_.repeatable = slips.size();
      return;
    }
    classify(slips, problem.call);
    zero_tables(problem);
  }

 private:
  bool slipped(const Problem<Ring>& problem, bool returned, bool count) {
    const bool accepted = returned && injector_.worker.get(0) == status_ok;
    if (accepted && !problem.is_right(injector_.worker)) return true;
    if (count) ++(!returned ? tally_.crashed : accepted ? tally_.harmless : tally_.detected);
    tally_.show_progress();
    return false;
  }

  /// Replays the faults on three fresh inputs. One that slips on any of them is a hole.
  void classify(const std::vector<Fault>& slips, const Call& call) {
    const auto key = [](const Fault& fault) {
      return std::tuple(fault.step, fault.reg, fault.bit);
    };
    std::set<std::tuple<std::uint64_t, int, int>> suspects;
    std::set<std::tuple<std::uint64_t, int, int>> repeated;
    for (const Fault& fault : slips) suspects.insert(key(fault));
    for (std::uint64_t seed = 2; seed <= 4 && !slips.empty(); ++seed) {
      const Problem<Ring> fresh = problem_(seed);
      injector_.inject(
          fresh.call, true, [&](const Fault& fault) { return suspects.contains(key(fault)); },
          [&](const Fault& fault, bool returned) {
            if (slipped(fresh, returned, false)) repeated.insert(key(fault));
          });
    }
    const auto copied = first_copies(call);
    for (const Fault& fault : slips) {
      const auto copy = copied.find(fault.value);
      if (fault.reg >= 0 && copy != copied.end() && fault.step <= copy->second) {
        ++tally_.unseeable;
      } else if (repeated.contains(key(fault))) {
        ++tally_.repeatable;
        const std::string flip = fmt::format("a flip of bit {} in r{}", fault.bit, fault.reg);
        tally_.holes.push_back((fault.reg < 0 ? "a skip" : flip) + " at " +
                               image_.describe(fault.address));
      } else {
        ++tally_.by_chance;
        tally_.skips_by_chance += fault.reg < 0 ? 1 : 0;
      }
    }
  }

  /// For each pointer argument, the step that first stores it. That must be early in the call.
  std::map<u32, std::uint64_t> first_copies(const Call& call) {
    std::map<u32, std::uint64_t> steps;
    const auto look = [&](const Fault& fault) {
      if (fault.step < 32 && fault.reg >= 0 &&
          std::ranges::count(call.arguments, fault.value) != 0 &&
          image_.instruction(fault.address).text.starts_with("str")) {
        steps.try_emplace(fault.value, fault.step);
      }
      return false;
    };
    injector_.inject(call, true, look, {});
    return steps;
  }

  /// Each table of the ring, whole, and each twiddle by itself. Then all of the check's at once.
  void zero_tables(const Problem<Ring>& problem) {
    const std::string modulus = std::to_string(Ring::q) + "ull";
    const auto attempt = [&](const std::vector<Image::Symbol>& ranges) {
      for (const auto& range : ranges) injector_.worker.patch(range.address, Buffer(range.size));
      std::size_t slips = slipped(problem, injector_.run_clean(problem.call), true) ? 1 : 0;
      for (std::uint64_t seed = 2; seed <= 4 && slips == 1; ++seed) {
        const Problem<Ring> fresh = problem_(seed);
        slips += slipped(fresh, injector_.run_clean(fresh.call), false) ? 1U : 0U;
      }
      if (slips > 0) ++(slips > 1 ? tally_.repeatable : tally_.by_chance);
      if (slips > 1) tally_.holes.push_back(fmt::format("zeros at {:#x}", ranges[0].address));
      for (const auto& range : ranges) {
        injector_.worker.patch(
            range.address,
            std::span(image_.flash).subspan(range.address - flash_start, range.size));
      }
    };
    const auto weights = image_.matching({"constant_table<", "Weights<", modulus});
    auto twiddles = image_.matching({"m4::Transform<", ">::table", modulus});
    if (Ring::leaf_degree > 1)
      twiddles.push_back(image_.matching({"leaf_twiddles<", modulus}).at(0));
    for (const auto& table : twiddles) {
      attempt({table});
      const u32 entry = Ring::leaf_degree > 1 ? 4 : 8;
      for (u32 at = 0; at < table.size; at += entry) attempt({{table.address + at, entry}});
    }
    for (const auto& table : weights) attempt({table});
    attempt(weights);
  }

  Image& image_;
  Injector injector_;
  Tally& tally_;
  std::function<Problem<Ring>(std::uint64_t)> problem_;
};

template <class Ring>
void attack_ring(Table& table, Image& image, const Options& options, const std::string& prefix,
                 const char* title) {
  const auto row = [&](const std::string& engine, const char* label, Operation operation,
                       bool is_small) {
    const char* name = operation_names[static_cast<int>(operation)];
    Tally tally{fmt::format("{} {}, {}, {}, {}", title, name, label, is_small ? "small" : "uniform",
                            options.level),
                engine == "plain", engine == "checked"};
    if (tally.name.find(options.only) == std::string::npos) return;
    Attack<Ring>(image, tally, prefix + "_" + engine + "_" + name, operation, is_small)
        .run(options);
    table.push_back(tally);
  };
  for (const Operation operation : {Operation::forward, Operation::inverse, Operation::pointwise,
                                    Operation::dot, Operation::product}) {
    for (const bool is_small : {false, true}) {
      row("checked", "one point", operation, is_small);
      row("doubly", "two points", operation, is_small);
    }
  }
  row("plain", "control: plain", Operation::forward, false);
}

}  // namespace

void attack_transforms(Table& table, const Options& options) {
  Image image(options.build + "/probe_rings");
  attack_ring<rf::MlKemRing>(table, image, options, "kem", "ML-KEM");
  attack_ring<rf::MlDsaRing>(table, image, options, "dsa", "ML-DSA");
}

}  // namespace faults
