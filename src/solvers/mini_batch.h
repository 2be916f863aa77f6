#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/engine.h"
#include "engine/moment_state.h"
#include "solvers/optimiser.h"

namespace shoal {

/// Adam and SGD with momentum. The engine fuses their update into the gradient.
class MiniBatch : public Optimiser {
 public:
  struct Settings {
    Solver solver;
    RateSchedule rate;
    bool layer_rates;
    std::size_t batch_rows;
    double alpha;
    double category_alpha;
    double momentum;
    bool nesterov;
    double beta_1;
    double beta_2;
    double epsilon;
    bool shuffle;
    std::uint64_t seed;
    std::size_t member;
    std::size_t earlier_epochs;
    /// Divide a batch's gradient by its rows, not its weight. Under very uneven weights, a batch of
    /// light rows would otherwise count as much as any.
    bool mean_over_rows;
  };

  /// `order` lists the training rows and is shuffled in place. If it is empty, they are the first
  /// `rows`, in order. `pass` reads `weights`.
  MiniBatch(const Settings& settings, engine::Engine& engine, const engine::Pass& pass,
            std::span<float> weights, engine::MomentState& state, std::span<std::uint32_t> order,
            std::size_t rows);

  double run(const Epoch& epoch) override;

 private:
  [[nodiscard]] engine::Update update(std::uint64_t step, double progress) const;

  Settings settings_;
  engine::Engine& engine_;
  engine::Pass pass_;
  std::span<float> weights_;
  engine::MomentState& state_;
  std::span<std::uint32_t> order_;
  std::size_t rows_;
};

}  // namespace shoal
