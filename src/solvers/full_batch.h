#pragma once

#include <span>
#include <utility>
#include <vector>

#include "solvers/optimiser.h"

namespace shoal {

/// A solver that moves a point of its own over an objective. After each `run`, the point is one
/// that it has accepted, and the result is the value there.
class FullBatch : public Optimiser {
 public:
  explicit FullBatch(std::vector<double> start)
      : point_(std::move(start)), gradient_(point_.size()) {}

  [[nodiscard]] std::span<const double> point() const { return point_; }

 protected:
  std::vector<double> point_;
  std::vector<double> gradient_;
  double value_ = 0;
};

}  // namespace shoal
