#pragma once

#include <span>
#include <vector>

#include "core/team.h"
#include "engine/precise_network.h"
#include "solvers/flat_weights.h"
#include "solvers/objective.h"

namespace shoal {

/// The same function as BackpropObjective, in double precision. Its gradient is by central
/// differences, for two passes over the rows a weight; `linearise` is exact.
class PreciseObjective : public LeastSquares {
 public:
  PreciseObjective(const engine::Pass& pass, engine::Selection rows, const FlatWeights& flat,
                   Team& team, Poll poll);

  double evaluate(std::span<const double> point, std::span<double> gradient) override;
  void linearise(std::span<const double> point, std::span<double> gradient,
                 std::span<double> normal) override;

 private:
  /// Calls `job(item, network)` for each item. `work` is the multiply-adds of one, and decides on
  /// threads and polls.
  template <class Job>
  void for_each(std::size_t count, std::size_t work, const Job& job);
  void differentiate(std::span<const double> point, std::span<double> gradient);

  const engine::Layout& layout_;
  engine::Selection rows_;
  const FlatWeights& flat_;
  Team& team_;
  Poll poll_;
  std::vector<engine::PreciseNetwork> networks_;  // one for each thread
  double weight_ = 0;
};

}  // namespace shoal
