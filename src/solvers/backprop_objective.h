#pragma once

#include <span>

#include "engine/engine.h"
#include "solvers/flat_weights.h"
#include "solvers/objective.h"

namespace shoal {

/// The mean loss of a network over some rows, with its L2 penalty, by the engine's kernels.
class BackpropObjective : public Objective {
 public:
  BackpropObjective(engine::Engine& engine, const engine::Pass& pass, engine::Selection rows,
                    const FlatWeights& flat);

  double evaluate(std::span<const double> point, std::span<double> gradient) override;

 private:
  engine::Engine& engine_;
  engine::Pass pass_;
  engine::Selection rows_;
  const FlatWeights& flat_;
  engine::Packed weights_;
  Buffer<double> total_;
};

}  // namespace shoal
