#pragma once

#include <span>

namespace shoal {

/// A function of a flat vector, which is all that a full-batch solver sees. Every result is made of
/// sums over rows.
class Objective {
 public:
  Objective() = default;
  Objective(const Objective&) = delete;
  Objective& operator=(const Objective&) = delete;
  virtual ~Objective() = default;

  /// Returns the value at `point`, and writes the gradient unless that is empty.
  virtual double evaluate(std::span<const double> point, std::span<double> gradient) = 0;
};

/// An objective that is half a sum of squared errors.
class LeastSquares : public Objective {
 public:
  /// Writes the gradient, and the lower triangle of J'J by columns, where J is the Jacobian of the
  /// errors.
  virtual void linearise(std::span<const double> point, std::span<double> gradient,
                         std::span<double> normal) = 0;
};

}  // namespace shoal
