#include "statistics.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace leakage {

void TTest::add(bool fixed, std::span<const std::uint8_t> trace) {
  Class& group = classes_[fixed];
  group.sums.resize(trace.size());
  group.squares.resize(trace.size());
  ++group.traces;
  std::uint32_t* const sums = group.sums.data();
  std::uint32_t* const squares = group.squares.data();
  for (std::size_t i = 0; i < trace.size(); ++i) {
    const std::uint16_t point = trace[i];
    sums[i] += point;
    squares[i] += static_cast<std::uint16_t>(point * point);
  }
}

std::vector<float> TTest::values() const {
  std::vector<float> t(classes_[0].sums.size());
  for (std::size_t i = 0; i < t.size(); ++i) {
    double difference = 0;
    double variance = 0;
    for (const Class& group : classes_) {
      const auto n = static_cast<double>(group.traces);
      const double mean = group.sums[i] / n;
      difference = mean - difference;
      variance += (group.squares[i] - mean * group.sums[i]) / (n - 1) / n;
    }
    constexpr float infinity = std::numeric_limits<float>::infinity();
    t[i] = variance > 0      ? static_cast<float>(difference / std::sqrt(variance))
           : difference == 0 ? std::numeric_limits<float>::quiet_NaN()
                             : std::copysign(infinity, static_cast<float>(difference));
  }
  return t;
}

float confirmed(float first, float second) {
  if (first > 0 && second > 0) return std::min(first, second);
  return first < 0 && second < 0 ? std::max(first, second) : 0;
}

}  // namespace leakage
