#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace shoal {

enum class Activation : std::uint8_t { identity, logistic, tanh, relu, bipolar, selu, silu, mish };
enum class Loss : std::uint8_t {
  squared_error,
  log_loss,
  huber,
  quantile,
  poisson,
  max_error,
  error_rate
};
enum class Preprocessing : std::uint8_t { robust, standard, none };
enum class Solver : std::uint8_t { adam, sgd, gd, quickprop, rprop, lbfgs, lm, pso };
enum class Boundary : std::uint8_t { bounce, clamp };
enum class DeviceKind : std::uint8_t { cpu, cuda };
enum class Gradient : std::uint8_t { backprop, numeric };
enum class RpropVariant : std::uint8_t { plus, minus };
enum class RoundInit : std::uint8_t { fresh, previous };
enum class Schedule : std::uint8_t { constant, cosine };
enum class DateOrder : std::uint8_t { day_first, month_first };
enum class Basis : std::uint8_t {
  cosine,
  fourier,
  legendre,
  walsh,
  bspline,
  quadrature,
  spectrum,
  both
};
enum class CoefficientScaling : std::uint8_t { shared, separate };
enum class Task : std::uint8_t { classification, multilabel, regression };

/// A value that Shoal chooses from the data while it is left empty.
template <class T>
using Auto = std::optional<T>;

/// How much each class counts in the decision. Classes that are not listed count 1.
struct ClassWeights {
  bool balanced = false;
  std::map<std::string, double> by_label{};

  bool operator==(const ClassWeights&) const = default;
};

/// A number that goes evenly from `first` to `last` over a run.
struct Ramp {
  double first = 0;
  double last = first;

  bool operator==(const Ramp&) const = default;
};

/// Everything that steers training. docs/options.md explains each field and gives its bounds.
struct Options {
  Auto<std::vector<std::int64_t>> hidden_layer_sizes{};
  Auto<Activation> activation{};
  Activation output_activation = Activation::identity;
  Auto<Loss> loss{};
  double huber_delta = 1;
  double quantile = 0.5;
  Auto<double> alpha{};
  Auto<double> category_alpha{};
  Auto<double> dropout{};
  Auto<double> label_smoothing{};
  Auto<std::int64_t> n_members{};

  Auto<Preprocessing> preprocessing{};
  Auto<std::int64_t> n_bins{};
  std::optional<std::vector<std::string>> categorical_features{};
  std::optional<std::vector<std::string>> numeric_features{};
  std::optional<std::vector<std::string>> missing_values{};
  Auto<DateOrder> date_order{};

  Auto<Basis> basis{};
  Auto<std::int64_t> n_basis{};
  Auto<CoefficientScaling> coefficient_scaling{};
  Auto<double> process_rate{};
  Auto<double> threshold_rate{};

  Auto<Solver> solver{};
  Auto<std::int64_t> max_iter{};
  Auto<std::int64_t> batch_size{};
  Auto<double> learning_rate_init{};
  Auto<Schedule> learning_rate{};
  double momentum = 0.9;
  bool nesterovs_momentum = true;
  double beta_1 = 0.9;
  Auto<double> beta_2{};
  double epsilon = 1e-8;
  bool shuffle = true;
  std::optional<ClassWeights> class_weight{};
  bool warm_start = false;
  std::int64_t random_state = 0;
  Auto<bool> verbose{};

  Gradient gradient = Gradient::backprop;
  double quickprop_growth = 1.75;
  RpropVariant rprop_variant = RpropVariant::plus;
  double rprop_increase = 1.2;
  double rprop_decrease = 0.5;
  double rprop_min_step = 1e-6;
  double rprop_max_step = 50;
  std::int64_t lbfgs_memory = 10;

  Auto<std::int64_t> n_particles{};
  Ramp inertia{0.9, 0.4};
  double cognitive = 2.05;
  double social = 2.05;
  Auto<double> position_limit{};
  double velocity_fraction = 0.5;
  Boundary boundary = Boundary::bounce;
  Auto<bool> polish{};

  std::optional<std::int64_t> n_estimators{};
  double boost_rate = 0.25;
  RoundInit round_init = RoundInit::fresh;
  bool resample = false;

  Auto<bool> early_stopping{};
  double validation_fraction = 0.1;
  Auto<std::int64_t> n_iter_no_change{};
  double tol = 1e-4;
  std::optional<double> target_loss{};
  std::optional<double> max_time{};

  std::optional<std::int64_t> n_jobs{};
  DeviceKind device = DeviceKind::cpu;

  bool operator==(const Options&) const = default;
};

}  // namespace shoal
