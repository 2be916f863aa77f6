#pragma once

#include <vector>

#include "core/ranges.h"
#include "solvers/full_batch.h"
#include "solvers/objective.h"

namespace shoal {

/// Steepest descent, QuickProp and RPROP. Each weight's step needs only that weight's own history,
/// so any range of them can be stepped apart from the rest.
class Weightwise : public FullBatch {
 public:
  /// Of `options` it reads the solvers' constants. For RPROP, `rate.top` is the first step size.
  /// Steepest descent multiplies each weight's rate by its factor, if there are any.
  Weightwise(Solver solver, RateSchedule rate, const Options& options, Objective& objective,
             std::vector<double> start, std::vector<double> rate_factors = {});

  double run(const Epoch& epoch) override;

 private:
  void step(Range weights, double rate);
  void guard_quickprop();

  Solver solver_;
  RateSchedule rate_;
  const Options& options_;
  Objective& objective_;
  std::vector<double> rate_factors_;
  bool rose_ = false;
  std::vector<double> last_gradient_;
  std::vector<double> steps_;  // QuickProp's last steps, or RPROP's sizes
  std::vector<double> best_point_;
  double best_value_ = 0;
  std::size_t fresh_steps_ = 0;  // since the last start
};

}  // namespace shoal
