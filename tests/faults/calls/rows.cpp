#include "rows.hpp"

#include <fmt/format.h>

namespace faults {
namespace {

std::vector<Subject> all_subjects() {
  std::vector<Subject> subjects;
  for (const int set : {44, 768, 65, 87, 512, 1024}) {
    const std::string name = fmt::format("ML-{}-{}", set < 100 ? "DSA" : "KEM", set);
    const std::string image = fmt::format("{}{}", set < 100 ? "dsa" : "kem", set);
    const bool main = set == 44 || set == 768;
    subjects.push_back({"hardened", name, "hardened_" + image, set, true, main});
    subjects.push_back({"hardened", name + " Fast", "hardened_" + image + "_fast", set});
  }
  subjects.push_back(
      {"hardened", "ML-DSA-44 in C", "c_dsa44", 44, true, false, "ringfence_ml_dsa_44_"});
  subjects.push_back(
      {"hardened", "ML-KEM-768 in C", "c_kem768", 768, true, false, "ringfence_ml_kem_768_"});
  for (const std::string level : {"checked", "plain"}) {
    subjects.push_back({level, "ML-DSA-44", level + "_dsa44", 44, false, true});
    subjects.push_back({level, "ML-KEM-768", level + "_kem768", 768, false, true});
    subjects.push_back({level, "NTTRU", level + "_nttru"});
    subjects.push_back({level, "FoKem of Mlwe768", level + "_fo"});
  }
  return subjects;
}

}  // namespace

std::string CallRow::name() const {
  return fmt::format("{}{} {}: {}", attack.empty() ? "" : "Attack \"" + attack + "\", ",
                     subject.level, subject.name, call);
}

CallRows all_call_rows() {
  const std::vector<Subject> subjects = all_subjects();
  CallRows rows;
  for (const Subject& subject : subjects) {
    for (const auto some : {key_rows, subject.signs() ? dsa_rows : kem_rows}) {
      for (CallRow& row : some(subject)) {
        if (subject.main && subject.level == "checked" && row.call == "generate") {
          rows.push_back({subject, "generate, with and without shortcuts", row.target,
                          Plan{}.scaled(subject.signs() ? 0.02 : 0.1), CallRow::must_agree});
        }
        if (subject.is_c()) {
          const double edges = row.plan.edges;
          row.plan = row.plan.scaled(1.0 / 10);
          row.plan.edges = edges;
        } else if (subject.level == "hardened") {
          row.plan = row.plan.scaled(subject.main ? 1 : 1.0 / 20);
        } else if (row.call.find(',') == std::string::npos) {
          row.plan = control_plan;
          // NTTRU refuses a ciphertext whose re-encryption differs, as nearly every skip makes it.
          const bool refuses = subject.name == "NTTRU" && row.call == "decapsulate";
          row.demand = refuses ? CallRow::may_slip : CallRow::must_slip;
        } else {
          continue;
        }
        rows.push_back(std::move(row));
      }
    }
  }
  std::ranges::move(attack_rows(subjects), std::back_inserter(rows));
  std::ranges::move(masked_rows(), std::back_inserter(rows));
  return rows;
}

}  // namespace faults
