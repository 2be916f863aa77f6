#include "solvers/mini_batch.h"

#include <algorithm>
#include <cmath>

#include "core/random.h"

namespace shoal {
namespace {

/// 1 - beta^steps. After a few hundred steps it is 1, and small steps cannot afford the power.
double bias_correction(double beta, double steps) {
  return steps * (1 - beta) > 20 ? 1 : 1 - std::pow(beta, steps);
}

}  // namespace

MiniBatch::MiniBatch(const Settings& settings, engine::Engine& engine, const engine::Pass& pass,
                     std::span<float> weights, engine::MomentState& state,
                     std::span<std::uint32_t> order, std::size_t rows)
    : settings_(settings),
      engine_(engine),
      pass_(pass),
      weights_(weights),
      state_(state),
      order_(order),
      rows_(rows) {
  if (state.solver != settings.solver) state = {.solver = settings.solver};
  state.first.resize(pass.layout->learned_size(), 0.0F);
  if (settings.solver == Solver::adam) state.second.resize(state.first.size(), 0.0F);
}

engine::Update MiniBatch::update(std::uint64_t step, double progress) const {
  using Rule = engine::Update::Rule;
  double rate = settings_.rate.at(progress);
  Rule rule = settings_.nesterov ? Rule::nesterov : Rule::momentum;
  if (settings_.solver == Solver::adam) {
    const auto steps = static_cast<double>(step + 1);
    rate *= std::sqrt(bias_correction(settings_.beta_2, steps)) /
            bias_correction(settings_.beta_1, steps);
    rule = Rule::adam;
  }
  return {.rule = rule,
          .weights = weights_.data(),
          .first_moment = state_.first.data(),
          .second_moment = state_.second.data(),
          .rate = static_cast<float>(rate),
          .segment_rates = settings_.layer_rates,
          .momentum = static_cast<float>(settings_.momentum),
          .fresh_1 = static_cast<float>(1 - settings_.beta_1),
          .fresh_2 = static_cast<float>(1 - settings_.beta_2),
          .epsilon = static_cast<float>(settings_.epsilon),
          .alpha = static_cast<float>(settings_.alpha),
          .category_alpha = static_cast<float>(settings_.category_alpha),
          .mean_over_rows = settings_.mean_over_rows};
}

double MiniBatch::run(const Epoch& epoch) {
  const std::uint64_t round = settings_.earlier_epochs + epoch.index;
  if (settings_.shuffle)
    shuffle(order_, {settings_.seed, RandomUse::shuffle, settings_.member, round});
  pass_.dropout.key =
      RandomStream(settings_.seed, RandomUse::dropout, settings_.member, round).next();

  const auto steps = static_cast<double>(divide_up(rows_, settings_.batch_rows));
  const double step_share = 1 / (steps * static_cast<double>(epoch.count));
  const double start = (static_cast<double>(epoch.index) * steps + 0.5) * step_share;
  double time_used = std::min(epoch.time_used(0), 0.9);
  std::size_t rows_done = rows_;
  const engine::LossSum sum = engine_.descend(
      pass_, {order_.empty() ? nullptr : order_.data(), 0, rows_},
      [&](std::size_t step) {
        return update(state_.steps + step,
                      std::max(time_used, start + static_cast<double>(step) * step_share));
      },
      [&](std::size_t rows) {
        time_used = epoch.time_used(static_cast<double>(rows) / static_cast<double>(rows_));
        if (time_used >= 1) rows_done = rows;
        return time_used < 1;
      });
  const std::size_t steps_done = divide_up(rows_done, settings_.batch_rows);
  state_.steps += steps_done;
  if (settings_.alpha == 0) return sum.mean();
  const double penalty = settings_.alpha / 2 * pass_.layout->squared_norm(weights_);
  return (sum.loss + penalty * static_cast<double>(steps_done)) / sum.weight;
}

}  // namespace shoal
