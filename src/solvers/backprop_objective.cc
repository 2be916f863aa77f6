#include "solvers/backprop_objective.h"

namespace shoal {

BackpropObjective::BackpropObjective(engine::Engine& engine, const engine::Pass& pass,
                                     engine::Selection rows, const FlatWeights& flat)
    : engine_(engine),
      pass_(pass),
      rows_(rows),
      flat_(flat),
      weights_(pass.layout->packed_size(), 0.0F),
      total_(pass.layout->learned_size()) {
  pass_.weights = weights_.data();
}

double BackpropObjective::evaluate(std::span<const double> point, std::span<double> gradient) {
  flat_.write(point, weights_);
  const engine::LossSum sum =
      gradient.empty() ? engine_.loss(pass_, rows_) : engine_.gradient(pass_, rows_, total_);
  const double scale = 1 / sum.weight;
  for (std::size_t i = 0; i < gradient.size(); ++i)
    gradient[i] = (total_[flat_.place(i)] + flat_.alpha(i) * point[i]) * scale;
  return (sum.loss + flat_.penalty(point)) * scale;
}

}  // namespace shoal
