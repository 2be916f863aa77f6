#include "solvers/optimiser.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace shoal {

double RateSchedule::at(double progress) const {
  if (kind == Schedule::constant) return top;
  // One period of a cosine in logarithmic time (Holzmueller and others, 2024).
  const double turns = std::log2(1 + 15 * std::min(progress, 1.0)) / 4;
  return top * (1 - std::cos(2 * std::numbers::pi * turns)) / 2;
}

}  // namespace shoal
