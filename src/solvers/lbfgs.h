#pragma once

#include <cstddef>
#include <deque>
#include <vector>

#include "solvers/full_batch.h"
#include "solvers/objective.h"

namespace shoal {

/// Limited-memory BFGS with a strong Wolfe line search (Nocedal and Wright, chapter 7).
class Lbfgs : public FullBatch {
 public:
  Lbfgs(std::size_t memory, Objective& objective, std::vector<double> start);

  double run(const Epoch& epoch) override;
  [[nodiscard]] bool converged() const override { return converged_; }

 private:
  /// A step, and how the gradient changed over it.
  struct Pair {
    std::vector<double> step;
    std::vector<double> change;
    double curvature = 0;
    double share = 0;
  };

  void choose_direction();
  /// Returns false, and stays, if no step along the direction lowers the value.
  bool advance();
  void remember();

  std::size_t memory_;
  Objective& objective_;
  std::deque<Pair> history_;
  std::vector<double> direction_;
  std::vector<double> trial_;
  std::vector<double> trial_gradient_;
  bool converged_ = false;
};

}  // namespace shoal
