// The defaults. docs/defaults.md gives the reasons.

#include "train/recipe.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/text.h"
#include "shoal/error.h"
#include "solvers/levenberg_marquardt.h"
#include "train/misfits.h"

namespace shoal {
namespace {

constexpr std::size_t kFewestCurveRows = 60;
constexpr std::size_t kMostFullBatchCases = 5000;

std::size_t given_or(Auto<std::int64_t> given, std::size_t automatic) {
  return given ? static_cast<std::size_t>(*given) : automatic;
}

bool is_robust(const Options& options) {
  return options.preprocessing.value_or(Preprocessing::robust) == Preprocessing::robust;
}

/// Whether the options leave the network's size and its steps to Shoal.
bool leaves_a_free_hand(const Options& options) {
  const Options usual;
  return !options.hidden_layer_sizes && !options.dropout && !options.n_bins && !options.max_iter &&
         !options.batch_size && !options.learning_rate_init && !options.learning_rate &&
         !options.beta_2 && options.beta_1 == usual.beta_1 && options.epsilon == usual.epsilon &&
         options.shuffle && !options.warm_start && !options.n_estimators &&
         options.early_stopping != false && options.n_members.value_or(1) <= 10;
}

bool asks_for_mini_batches(const Options& options) {
  const Options usual;
  return options.batch_size || options.learning_rate_init ||
         options.learning_rate == Schedule::cosine || options.dropout > 0 ||
         options.label_smoothing > 0 || options.beta_2 || options.beta_1 != usual.beta_1 ||
         options.epsilon != usual.epsilon;
}

std::vector<std::size_t> choose_hidden(const Options& options, const Problem& problem,
                                       Solver solver) {
  if (options.hidden_layer_sizes)
    return {options.hidden_layer_sizes->begin(), options.hidden_layer_sizes->end()};
  // These cost the square of the weights, or get lost among them.
  if (solver == Solver::lm || solver == Solver::pso || options.gradient == Gradient::numeric)
    return {10};
  if (is_full_batch(solver)) return {32};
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
    case Loss::max_error:
      return Criterion::max_error;
    case Loss::error_rate:
      return Criterion::error_rate;
    case Loss::squared_error:
      break;
  }
  return Criterion::squared_error;
}

std::size_t choose_epochs(const Problem& problem, Solver solver, bool boosted) {
  if (solver == Solver::lm) return boosted ? 30 : 300;
  if (is_full_batch(solver))
    return boosted ? 200 : (problem.curves && solver == Solver::lbfgs ? 400 : 1000);
  const double epochs = 36 * std::pow(20'000 / static_cast<double>(problem.rows), 0.38);
  return static_cast<std::size_t>(std::clamp(epochs, 3.0, 80.0));
}

/// Averaging cancels the noise of few rows. With millions, one with bins and one without will do.
std::size_t choose_members(const Problem& problem) { return problem.rows < 2'000'000 ? 4 : 2; }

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
  if (solver == Solver::quickprop) return 0.7;
  if (solver != Solver::adam) return solver == Solver::sgd ? 0.01 : 0.1;
  const double top = problem.task == Task::regression ? 0.14 : 0.08;
  return schedule == Schedule::cosine ? top : top / 8;
}

/// RPROP and QuickProp cross long plateaus, and L-BFGS short ones.
std::size_t choose_patience(Solver solver, Schedule schedule, std::size_t epochs) {
  if (solver == Solver::pso) return epochs;  // A swarm gains most at the end, as its inertia falls.
  if (schedule != Schedule::constant) return std::max<std::size_t>(10, epochs / 2);
  if (solver == Solver::rprop || solver == Solver::quickprop) return 100;
  return solver == Solver::lbfgs || solver == Solver::lm ? 30 : 10;
}

}  // namespace

Solver choose_solver(const Options& options, const Problem& problem) {
  if (options.solver) return *options.solver;
  if (options.loss == Loss::error_rate || options.loss == Loss::max_error) return Solver::pso;
  if (options.gradient == Gradient::numeric) return Solver::rprop;
  if (problem.curves) {
    const bool few = problem.rows <= kMostFullBatchCases && !problem.incremental;
    return few && !asks_for_mini_batches(options) ? Solver::lbfgs : Solver::adam;
  }
  const bool curve_fitting = problem.fresh_numbers && problem.task == Task::regression &&
                             options.loss.value_or(Loss::squared_error) == Loss::squared_error &&
                             problem.inputs <= 5 && problem.outputs == 1 &&
                             problem.rows >= kFewestCurveRows && problem.rows <= 1000;
  return curve_fitting && leaves_a_free_hand(options) ? Solver::lm : Solver::adam;
}

Loss choose_loss(const Options& options, Task task) {
  const bool regression = task == Task::regression;
  const Loss loss = options.loss.value_or(
      regression || options.solver == Solver::lm ? Loss::squared_error : Loss::log_loss);
  if (loss != Loss::squared_error &&
      regression == (loss == Loss::log_loss || loss == Loss::error_rate)) {
    throw OptionError(fmt::format("loss is {}, which does not suit {}", name_of(loss),
                                  regression ? "a regression" : "classes"));
  }
  return loss;
}

Recipe::Recipe(const Options& given, const Problem& problem)
    : options(given),
      curves(problem.curves),
      solver(choose_solver(given, problem)),
      full_batch(is_full_batch(solver)) {
  const bool boosted = options.n_estimators.has_value();
  hidden = choose_hidden(options, problem, solver);
  loss = choose_loss(options, problem.task);
  criterion = choose_criterion(loss, problem.task);
  refuse_misfits(*this, problem);
  const Activation modern = problem.task == Task::regression ? Activation::mish : Activation::selu;
  activation = options.activation.value_or(full_batch ? Activation::tanh : modern);
  const bool links_outputs =
      loss == Loss::log_loss || loss == Loss::error_rate || loss == Loss::poisson;
  output_activation = links_outputs ? Activation::identity : options.output_activation;

  epochs =
      problem.incremental ? 1 : given_or(options.max_iter, choose_epochs(problem, solver, boosted));
  batch_rows = full_batch ? problem.rows : given_or(options.batch_size, choose_batch(problem));
  const Schedule usual = full_batch ? Schedule::constant : Schedule::cosine;
  rate.kind = problem.incremental || !follows_schedule(solver)
                  ? Schedule::constant
                  : options.learning_rate.value_or(usual);
  rate.top = options.learning_rate_init.value_or(choose_rate(problem, solver, rate.kind));
  layer_rates = solver == Solver::adam && !options.learning_rate_init;
  start = layer_rates ? engine::Start::fan_in : engine::Start::glorot;
  beta_2 = options.beta_2.value_or(layer_rates ? 0.95 : 0.999);
  patience = given_or(options.n_iter_no_change, choose_patience(solver, rate.kind, epochs));

  choose_regularisation(problem);
  const bool chosen =
      !options.solver && (solver == Solver::lm || (solver == Solver::lbfgs && problem.curves));
  const bool single = problem.incremental || (full_batch && !chosen);
  members = boosted ? 1 : given_or(options.n_members, single ? 1 : choose_members(problem));
  fewest_validated_rows = chosen && solver == Solver::lm ? kFewestCurveRows : 200;
  // The penalty has been validated already, and cases are too few to spare.
  if (problem.curves && full_batch && !boosted) fewest_validated_rows = SIZE_MAX;
}

void Recipe::choose_regularisation(const Problem& problem) {
  const bool regularised = is_robust(options) && !full_batch;
  // A narrow layer has no units to spare.
  const bool spares = std::ranges::all_of(hidden, [](std::size_t units) { return units >= 32; });
  dropout = full_batch
                ? 0
                : static_cast<float>(options.dropout.value_or(regularised && spares ? 0.05 : 0));
  category_alpha =
      options.category_alpha.value_or(regularised && loss == Loss::log_loss ? 0.01 : 0);
  // Smoothing puts a floor under every probability. This keeps it a tenth of the rarest class's.
  // Without calibration to undo it, it must also fade as the rows grow.
  smoothing_ = regularised ? 0.1 * problem.balance : 0;
  uncalibrated_smoothing_ =
      problem.incremental ? 0 : smoothing_ * std::min(1.0, 100 / static_cast<double>(problem.rows));
  // With bins, a boosted network learns its rows by heart and leaves the next nothing to mend.
  bins = is_robust(options) && solver != Solver::pso
             ? given_or(options.n_bins,
                        regularised && !options.n_estimators ? choose_bins(problem) : 0)
             : 0;
}

std::size_t Recipe::particles(const engine::Layout& layout) const {
  const std::size_t affordable = 300'000'000 / (batch_rows * layout.flat_size());
  return given_or(options.n_particles,
                  std::clamp<std::size_t>(std::bit_floor(affordable), 32, 1024));
}

std::optional<Recipe> Recipe::polishing(const engine::Layout& layout) const {
  if (solver != Solver::pso || !options.polish.value_or(has_gradient(criterion)))
    return std::nullopt;
  Recipe next = *this;
  next.options.gradient = Gradient::backprop;
  const std::size_t weights = layout.flat_size();
  const bool small =
      weights <= 300 && batch_rows * layout.outputs() * weights * weights <= 100'000'000;
  next.solver = loss == Loss::squared_error && small ? Solver::lm : Solver::lbfgs;
  next.epochs = choose_epochs({}, next.solver, options.n_estimators.has_value());
  next.patience = choose_patience(next.solver, Schedule::constant, next.epochs);
  return next;
}

void Recipe::check_network(const engine::Layout& layout) const {
  if (solver == Solver::pso && (layout.architecture().input_scales || layout.binned_tables() > 0))
    throw OptionError("solver pso cannot train on from a model with bins or input multipliers");
  const std::size_t weights = layout.flat_size();
  if (solver != Solver::lm || weights <= LevenbergMarquardt::kMostWeights) return;
  throw OptionError(fmt::format(
      "solver lm takes at most {}, but this network has {}, whose normal matrix needs {:.3g} GB; "
      "use lbfgs, or fewer units",
      count_of(LevenbergMarquardt::kMostWeights, "weight"), weights, 8e-9 * std::pow(weights, 2)));
}

double Recipe::bytes_per_weight() const {
  // Floats: the weights, two moments, and copies of the first and the best.
  double bytes = 5 * sizeof(float);
  if (full_batch) bytes += 8 * sizeof(double);
  if (solver == Solver::lbfgs)
    bytes += 2 * sizeof(double) * static_cast<double>(options.lbfgs_memory);
  return bytes * static_cast<double>(members) +
         sizeof(float) * static_cast<double>(options.n_estimators.value_or(0));
}

float Recipe::loss_parameter(bool validates) const {
  if (loss == Loss::huber) return static_cast<float>(options.huber_delta);
  if (loss == Loss::quantile) return static_cast<float>(options.quantile);
  if (full_batch) return 0;
  return static_cast<float>(
      options.label_smoothing.value_or(validates ? smoothing_ : uncalibrated_smoothing_));
}

engine::Architecture Recipe::architecture(std::size_t member, const Encoder& encoder,
                                          std::size_t outputs,
                                          const std::vector<std::vector<float>>& bin_edges) const {
  engine::Architecture architecture{.sizes = {encoder.dense_width()},
                                    .activation = activation,
                                    .output_activation = output_activation,
                                    .input_scales = is_robust(options) && !full_batch,
                                    .categories = encoder.category_sizes()};
  architecture.sizes.append_range(hidden);
  architecture.sizes.push_back(outputs);
  if (bins > 1 && (options.n_bins || member % 2 == 0)) architecture.bin_edges = bin_edges;
  return architecture;
}

}  // namespace shoal
