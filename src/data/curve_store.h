#pragma once

#include <cstddef>
#include <vector>

#include "shoal/curves.h"

namespace shoal::data {

/// The memory of curves that a reader made: one case after another.
struct CurveStore {
  std::vector<std::size_t> steps;
  std::vector<double> values;  // [case][channel][step]
  std::vector<double> times;   // [case][step], or empty
  std::vector<double> grid{};  // times that all cases share instead

  Curves finish(std::size_t channels) &&;
};

}  // namespace shoal::data
