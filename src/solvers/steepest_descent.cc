#include "solvers/steepest_descent.h"

#include <algorithm>
#include <utility>

#include "formula/scalar.h"

namespace shoal {

SteepestDescent::SteepestDescent(Objective& objective, std::vector<double> start, RateSchedule rate)
    : objective_(objective), rate_(rate), point_(std::move(start)), gradient_(point_.size()) {}

double SteepestDescent::run(const Epoch& epoch) {
  if (epoch.index == 0) objective_.evaluate(point_, gradient_);
  const double progress =
      (static_cast<double>(epoch.index) + 0.5) / static_cast<double>(epoch.count);
  const double rate = rate_.at(std::max(progress, epoch.time_used(0)));
  for (std::size_t i = 0; i < point_.size(); ++i)
    point_[i] = scalar::steepest_descent(point_[i], gradient_[i], rate);
  const bool last = epoch.index + 1 == epoch.count;
  return objective_.evaluate(point_, last ? std::span<double>{} : gradient_);
}

}  // namespace shoal
