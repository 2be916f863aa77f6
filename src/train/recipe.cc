// The defaults. docs/defaults.md gives the reasons.

#include "train/recipe.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "shoal/error.h"

namespace shoal {
namespace {

std::size_t given_or(Auto<std::int64_t> given, std::size_t automatic) {
  return given ? static_cast<std::size_t>(*given) : automatic;
}

bool is_robust(const Options& options) {
  return options.preprocessing.value_or(Preprocessing::robust) == Preprocessing::robust;
}

std::vector<std::size_t> choose_hidden(const Options& options, const Problem& problem) {
  if (options.hidden_layer_sizes)
    return {options.hidden_layer_sizes->begin(), options.hidden_layer_sizes->end()};
  std::vector<std::size_t> sizes{256, 128};
  if (problem.rows < 200'000) sizes = {128, 128};
  if (problem.rows < 50'000) sizes = {128, 64};
  if (problem.rows < 1'000) sizes = {64, 64};
  // The last hidden layer must not be a bottleneck for many outputs.
  if (problem.outputs > 24) sizes = {std::max<std::size_t>(sizes[0], 128), 128};
  return sizes;
}

Criterion choose_criterion(Loss loss, Task task) {
  switch (loss) {
    case Loss::log_loss:
      return task == Task::multilabel ? Criterion::binary_cross_entropy : Criterion::cross_entropy;
    case Loss::huber:
      return Criterion::huber;
    case Loss::quantile:
      return Criterion::quantile;
    case Loss::poisson:
      return Criterion::poisson;
    case Loss::squared_error:
      break;
  }
  return Criterion::squared_error;
}

std::size_t choose_epochs(const Problem& problem, Solver solver) {
  if (solver == Solver::gd) return 1000;
  const double epochs = 36 * std::pow(20'000 / static_cast<double>(problem.rows), 0.38);
  return static_cast<std::size_t>(std::clamp(epochs, 3.0, 80.0));
}

std::size_t choose_batch(const Problem& problem) {
  const std::size_t most = problem.rows < 1'000'000 ? 256 : 512;
  return std::clamp<std::size_t>(std::bit_floor(problem.rows / 6), 16, most);
}

/// Each binned input costs about as much as ten plain ones, and wide tables gain least from them.
std::size_t choose_bins(const Problem& problem) {
  if (problem.inputs > 128) return 0;
  return problem.inputs > 32 ? 12 : 32;
}

double choose_rate(const Problem& problem, Solver solver, Schedule schedule) {
  if (solver != Solver::adam) return solver == Solver::gd ? 0.1 : 0.01;
  const double top = problem.task == Task::regression ? 0.14 : 0.08;
  return schedule == Schedule::cosine ? top : top / 8;
}

}  // namespace

Loss choose_loss(const Options& options, Task task) {
  const bool regression = task == Task::regression;
  const Loss loss = options.loss.value_or(regression ? Loss::squared_error : Loss::log_loss);
  if (loss != Loss::squared_error && regression == (loss == Loss::log_loss)) {
    throw OptionError(fmt::format("loss is {}, which does not suit {}", name_of(loss),
                                  regression ? "a regression" : "classes"));
  }
  return loss;
}

Recipe::Recipe(const Options& given, const Problem& problem)
    : options(given), hidden(choose_hidden(given, problem)) {
  loss = choose_loss(options, problem.task);
  criterion = choose_criterion(loss, problem.task);
  activation = options.activation.value_or(problem.task == Task::regression ? Activation::mish
                                                                            : Activation::selu);
  const bool links_outputs = loss == Loss::log_loss || loss == Loss::poisson;
  output_activation = links_outputs ? Activation::identity : options.output_activation;

  solver = options.solver.value_or(Solver::adam);
  const bool full_batch = solver == Solver::gd;
  epochs = problem.incremental ? 1 : given_or(options.max_iter, choose_epochs(problem, solver));
  batch_rows = full_batch ? problem.rows : given_or(options.batch_size, choose_batch(problem));
  rate.kind = problem.incremental ? Schedule::constant
                                  : options.learning_rate.value_or(full_batch ? Schedule::constant
                                                                              : Schedule::cosine);
  rate.top = options.learning_rate_init.value_or(choose_rate(problem, solver, rate.kind));
  layer_rates = solver == Solver::adam && !options.learning_rate_init;
  start = layer_rates ? engine::Start::fan_in : engine::Start::glorot;
  beta_2 = options.beta_2.value_or(layer_rates ? 0.95 : 0.999);
  patience = given_or(options.n_iter_no_change,
                      rate.kind == Schedule::constant ? 10 : std::max<std::size_t>(10, epochs / 2));

  const bool regularised = is_robust(options) && !full_batch;
  dropout = full_batch ? 0 : static_cast<float>(options.dropout.value_or(regularised ? 0.05 : 0));
  category_alpha =
      options.category_alpha.value_or(regularised && loss == Loss::log_loss ? 0.01 : 0);
  // Smoothing puts a floor under every probability. This keeps it a tenth of the rarest class's.
  // Without calibration to undo it, it must also fade as the rows grow.
  smoothing_ = regularised ? 0.1 * problem.balance : 0;
  uncalibrated_smoothing_ =
      problem.incremental ? 0 : smoothing_ * std::min(1.0, 100 / static_cast<double>(problem.rows));
  members = given_or(options.n_members, problem.incremental || full_batch ? 1 : 4);
  bins = is_robust(options) ? given_or(options.n_bins, full_batch ? 0 : choose_bins(problem)) : 0;
}

float Recipe::loss_parameter(bool validates) const {
  if (loss == Loss::huber) return static_cast<float>(options.huber_delta);
  if (loss == Loss::quantile) return static_cast<float>(options.quantile);
  return static_cast<float>(
      options.label_smoothing.value_or(validates ? smoothing_ : uncalibrated_smoothing_));
}

engine::Architecture Recipe::architecture(std::size_t member, const Encoder& encoder,
                                          std::size_t outputs,
                                          const std::vector<std::vector<float>>& bin_edges) const {
  engine::Architecture architecture{.sizes = {encoder.dense_width()},
                                    .activation = activation,
                                    .output_activation = output_activation,
                                    .input_scales = is_robust(options),
                                    .categories = encoder.category_sizes()};
  architecture.sizes.insert(architecture.sizes.end(), hidden.begin(), hidden.end());
  architecture.sizes.push_back(outputs);
  if (bins > 1 && (options.n_bins || member % 2 == 0)) architecture.bin_edges = bin_edges;
  return architecture;
}

}  // namespace shoal
