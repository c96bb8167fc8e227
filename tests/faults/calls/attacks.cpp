#include "rows.hpp"
namespace faults {
CallRows attack_rows(const std::vector<Subject>&) { return {}; }
}  // namespace faults
