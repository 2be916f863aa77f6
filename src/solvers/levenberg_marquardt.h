#pragma once

#include <cstddef>
#include <vector>

#include "solvers/full_batch.h"
#include "solvers/objective.h"

namespace shoal {

/// Each step solves (J'J + damping I) step = -gradient. The damping follows how well that model
/// foretold the last step (Nielsen, 1999): high, it is gradient descent, and low, Gauss-Newton.
class LevenbergMarquardt : public FullBatch {
 public:
  /// The normal matrix and its factor then take 256 MiB, and factoring takes about a second.
  static constexpr std::size_t kMostWeights = 4096;

  LevenbergMarquardt(LeastSquares& objective, std::vector<double> start);

  double run(const Epoch& epoch) override;
  [[nodiscard]] bool converged() const override { return converged_; }

 private:
  LeastSquares& objective_;
  std::vector<double> normal_;
  std::vector<double> trial_;
  double damping_ = 0;
  bool converged_ = false;
};

}  // namespace shoal
