#include "solvers/objective.h"

namespace shoal {

NetworkObjective::NetworkObjective(engine::Engine& engine, const engine::Pass& pass,
                                   std::span<float> weights, engine::Selection rows, double alpha)
    : engine_(engine),
      pass_(pass),
      weights_(weights),
      rows_(rows),
      alpha_(alpha),
      total_(pass.layout->learned_size()) {}

std::vector<double> NetworkObjective::point() const {
  const std::vector<float> flat = pass_.layout->unpack(weights_);
  return {flat.begin(), flat.end()};
}

double NetworkObjective::evaluate(std::span<const double> point, std::span<double> gradient) {
  const engine::Layout& layout = *pass_.layout;
  layout.for_each_weight([&](std::size_t flat, std::size_t packed) {
    weights_[packed] = static_cast<float>(point[flat]);
  });
  layout.sum_bins(weights_);

  const engine::LossSum sum =
      gradient.empty() ? engine_.loss(pass_, rows_) : engine_.gradient(pass_, rows_, total_);
  if (!gradient.empty()) {
    const std::size_t penalised = layout.penalised_begin();
    const double scale = 1 / sum.weight;
    layout.for_each_weight([&](std::size_t flat, std::size_t packed) {
      gradient[flat] = (total_[packed] + (packed >= penalised ? alpha_ * point[flat] : 0)) * scale;
    });
  }
  return (sum.loss + (alpha_ > 0 ? alpha_ / 2 * layout.squared_norm(weights_) : 0)) / sum.weight;
}

}  // namespace shoal
