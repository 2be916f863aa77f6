#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/initial_weights.h"
#include "engine/layout.h"
#include "features/encoder.h"
#include "features/targets.h"
#include "formula/criterion.h"
#include "shoal/options.h"
#include "solvers/optimiser.h"

namespace shoal {

/// What the automatic choices depend on.
struct Problem {
  Task task = Task::regression;
  std::size_t rows = 0;
  std::size_t inputs = 0;
  std::size_t outputs = 0;
  /// One epoch of `partial_fit`.
  bool incremental = false;
  /// The rows of the rarest class over those of a class of average size.
  double balance = 1;
  /// Whether a new model is made, from nothing but numbers and with no groups or times.
  bool fresh_numbers = false;
  bool curves = false;
};

/// Whether the solver has a learning rate that a schedule can steer.
constexpr bool follows_schedule(Solver solver) { return solver <= Solver::quickprop; }

constexpr bool is_full_batch(Solver solver) {
  return solver != Solver::adam && solver != Solver::sgd;
}

Solver choose_solver(const Options& options, const Problem& problem);

/// The options with every "auto" settled.
struct Recipe {
  Recipe(const Options& given, const Problem& problem);

  /// The network of one member. `bin_edges` are those of `bins` bins.
  [[nodiscard]] engine::Architecture architecture(
      std::size_t member, const Encoder& encoder, std::size_t outputs,
      const std::vector<std::vector<float>>& bin_edges) const;

  [[nodiscard]] std::size_t particles(const engine::Layout& layout) const;
  /// The gradient solver that goes on from a swarm's best particle, if one does.
  [[nodiscard]] std::optional<Recipe> polishing(const engine::Layout& layout) const;

  /// Throws OptionError if the solver cannot take this network.
  void check_network(const engine::Layout& layout) const;
  /// The memory that all members and their solvers need for each weight of one.
  [[nodiscard]] double bytes_per_weight() const;

  /// Huber's threshold, the quantile, or the label smoothing.
  [[nodiscard]] float loss_parameter(bool validates) const;

  Options options;
  bool curves;
  std::vector<std::size_t> hidden;
  Activation activation;
  Activation output_activation;
  engine::Start start;
  std::size_t members;
  std::size_t bins;

  Loss loss;
  Criterion criterion;
  float dropout;
  double category_alpha;

  Solver solver;
  bool full_batch;
  std::size_t epochs;
  std::size_t batch_rows;
  RateSchedule rate;
  bool layer_rates;
  double beta_2;
  std::size_t patience;
  std::size_t fewest_validated_rows;

 private:
  void choose_regularisation(const Problem& problem);

  double smoothing_;
  double uncalibrated_smoothing_;
};

/// Throws OptionError if the loss does not suit the task.
Loss choose_loss(const Options& options, Task task);

}  // namespace shoal
