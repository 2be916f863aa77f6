// The one declaration of each option. Defaults are the initialisers of `Options`.

#include "core/option_table.h"

#include "core/option_values.h"

namespace shoal {
namespace {

using option_values::declare;
using Group = std::vector<OptionSpec>;

constexpr auto kNone = OptionSpec::Empty::none;
constexpr Bounds kPositive{.low = 0, .high = 1e30, .open_low = true};
constexpr Bounds kNotNegative{.low = 0, .high = 1e30};
constexpr Bounds kBelowOne{.low = 0, .high = 1, .open_high = true};
constexpr Bounds kProperFraction{.low = 0, .high = 1, .open_low = true, .open_high = true};
constexpr Bounds kCount{.low = 1, .high = 1e12};

Group network() {
  return {
      declare(
          &Options::hidden_layer_sizes,
          {.name = "hidden_layer_sizes",
           .help = "The number of units in each hidden layer. Auto follows the size of the data.",
           .bounds = {.low = 1, .high = 1e6},
           .short_flag = "--hidden"}),
      declare(&Options::activation,
              {.name = "activation",
               .help = "The function of the hidden units. bipolar is tanh(x / 2)."}),
      declare(
          &Options::output_activation,
          {.name = "output_activation",
           .help =
               "The function of the output units. With any but identity, targets are not scaled."}),
      declare(
          &Options::loss,
          {.name = "loss",
           .help = "Auto is log_loss for classes and squared_error, which is halved, for numbers. "
                   "poisson needs targets of 0 or more and predicts positive ones. max_error, the "
                   "largest absolute error, and error_rate have no gradient and need pso."}),
      declare(
          &Options::huber_delta,
          {.name = "huber_delta",
           .help = "The error, in the scaled target's units, from which the huber loss is linear.",
           .bounds = kPositive}),
      declare(&Options::quantile, {.name = "quantile",
                                   .help = "The quantile that the quantile loss predicts.",
                                   .bounds = kProperFraction}),
      declare(&Options::alpha,
              {.name = "alpha",
               .help = "The L2 penalty is alpha / 2 times the sum of the squared weights, over the "
                       "batch's weight. Biases are free. Auto is 0.0001, or for curves chosen by "
                       "cross-validation.",
               .bounds = kNotNegative}),
      declare(&Options::category_alpha,
              {.name = "category_alpha",
               .help = "A further L2 penalty on the category levels that a mini-batch holds. It is "
                       "not part of the reported loss.",
               .bounds = kNotNegative}),
      declare(&Options::dropout,
              {.name = "dropout",
               .help = "The share of hidden units that each training row leaves out.",
               .bounds = kBelowOne}),
      declare(&Options::label_smoothing,
              {.name = "label_smoothing",
               .help = "The share of each label that is spread over all classes.",
               .bounds = kBelowOne}),
      declare(&Options::n_members,
              {.name = "n_members",
               .help = "How many networks to train and average. Each validates on other rows.",
               .bounds = {.low = 1, .high = 1000}}),
  };
}

Group columns() {
  return {
      declare(
          &Options::preprocessing,
          {.name = "preprocessing",
           .help =
               "robust, which auto stands for, scales by the median and quartiles, softly clips, "
               "adds quantile bins and learns a multiplier for each input. standard scales by the "
               "mean and standard deviation. Both encode categories, dates and missing values, and "
               "scale regression targets. none takes numbers as they are."}),
      declare(
          &Options::n_bins,
          {.name = "n_bins",
           .help =
               "The most quantile bins for a number under robust preprocessing; 0 turns them off. "
               "Auto gives them to every other member.",
           .bounds = {.low = 0, .high = 256}}),
      declare(&Options::categorical_features,
              {.name = "categorical_features",
               .help = "Columns to take as categories, whatever they hold.",
               .empty = kNone,
               .short_flag = "--categorical"}),
      declare(&Options::numeric_features,
              {.name = "numeric_features",
               .help = "Columns to take as numbers, even if they look like identifiers.",
               .empty = kNone,
               .short_flag = "--numeric"}),
      declare(
          &Options::missing_values,
          {.name = "missing_values",
           .help = "Words or numbers that mean a missing value, beside the usual NA, ? and null.",
           .empty = kNone,
           .short_flag = "--missing"}),
      declare(&Options::date_order,
              {.name = "date_order",
               .help = "How to read 01/02/2024, for a column in which no date settles it."}),
  };
}

Group curves() {
  return {
      declare(
          &Options::basis,
          {.name = "basis",
           .help =
               "The functions that curves are expanded in. quadrature integrates directly, "
               "spectrum takes the log power in frequency bands, and both is cosine and spectrum. "
               "Auto chooses among cosine, spectrum and both by cross-validation."}),
      declare(&Options::n_basis,
              {.name = "n_basis",
               .help = "The functions or bands for each channel. Auto chooses by cross-validation; "
                       "for quadrature it is the usual number of steps.",
               .bounds = {.low = 1, .high = 100'000}}),
      declare(&Options::coefficient_scaling,
              {.name = "coefficient_scaling",
               .help = "Whether a channel's coefficients share one scale, or each is standardised. "
                       "Auto chooses by cross-validation."}),
      declare(
          &Options::process_rate,
          {.name = "process_rate",
           .help =
               "Under gd, the step size of the first layer's weights. Auto is learning_rate_init.",
           .bounds = kPositive}),
      declare(&Options::threshold_rate,
              {.name = "threshold_rate",
               .help = "Under gd, the step size of all biases. Auto is learning_rate_init.",
               .bounds = kPositive}),
  };
}

Group training() {
  return {
      declare(
          &Options::solver,
          {.name = "solver",
           .help = "adam and sgd take a step for each mini-batch, and the others for all rows. "
                   "gd is steepest descent, lm is Levenberg-Marquardt, and pso a particle swarm."}),
      declare(&Options::max_iter, {.name = "max_iter",
                                   .help = "The most epochs, or full-batch steps, of each network. "
                                           "Auto gives smaller tables more.",
                                   .bounds = kCount,
                                   .short_flag = "--epochs"}),
      declare(&Options::batch_size,
              {.name = "batch_size",
               .help = "The rows in one step. Auto follows the size of the data.",
               .bounds = kCount}),
      declare(&Options::learning_rate_init,
              {.name = "learning_rate_init",
               .help = "The step size, at the top of the schedule; for rprop, the first one. Under "
                       "adam, auto gives each layer a rate of its own.",
               .bounds = kPositive}),
      declare(
          &Options::learning_rate,
          {.name = "learning_rate",
           .help = "The schedule. cosine rises for a fifth of the run, then falls to zero. Auto is "
                   "cosine for mini-batches and constant for a full batch."}),
      declare(&Options::momentum,
              {.name = "momentum", .help = "The momentum of sgd.", .bounds = kBelowOne}),
      declare(
          &Options::nesterovs_momentum,
          {.name = "nesterovs_momentum", .help = "Whether sgd looks ahead along its momentum."}),
      declare(
          &Options::beta_1,
          {.name = "beta_1", .help = "The decay of adam's mean gradient.", .bounds = kBelowOne}),
      declare(
          &Options::beta_2,
          {.name = "beta_2",
           .help =
               "The decay of adam's mean square. Auto is 0.95 with an automatic rate, and 0.999 "
               "with a given one.",
           .bounds = kBelowOne}),
      declare(&Options::epsilon, {.name = "epsilon",
                                  .help = "What adam adds to the root of the mean square.",
                                  .bounds = {.low = 1e-30, .high = 1e30}}),
      declare(&Options::shuffle,
              {.name = "shuffle", .help = "Whether each epoch visits the rows in a new order."}),
      declare(
          &Options::class_weight,
          {.name = "class_weight",
           .help = "A classifier predicts the class with the largest probability times weight. The "
                   "probabilities stay calibrated. balanced divides by each class's frequency.",
           .bounds = kNotNegative,
           .empty = kNone}),
      declare(
          &Options::warm_start,
          {.name = "warm_start",
           .help = "Whether to train on from the last fit, or from the model in the output file.",
           .affects_result = false}),
      declare(&Options::random_state,
              {.name = "random_state",
               .help = "The seed of the weights, the order, the splits and dropout.",
               .bounds = {.low = 0},
               .short_flag = "--seed"}),
      declare(
          &Options::verbose,
          {.name = "verbose",
           .help =
               "Whether to print decisions and progress. Auto is quiet in Python; the command line "
               "prints decisions, and a bar on a terminal.",
           .affects_result = false}),
  };
}

Group full_batch() {
  return {
      declare(&Options::gradient, {.name = "gradient",
                                   .help = "numeric takes central differences in double precision, "
                                           "at two passes over the rows for each weight."}),
      declare(&Options::quickprop_growth,
              {.name = "quickprop_growth",
               .help = "The most that quickprop's step may be, as a multiple of the last.",
               .bounds = {.low = 1, .high = 100}}),
      declare(&Options::rprop_variant, {.name = "rprop_variant",
                                        .help = "irprop+ takes a weight's step back if its "
                                                "gradient changed sign and the loss rose."}),
      declare(&Options::rprop_increase,
              {.name = "rprop_increase",
               .help = "The factor on a step size while the gradient keeps its sign.",
               .bounds = {.low = 1, .high = 100}}),
      declare(&Options::rprop_decrease,
              {.name = "rprop_decrease",
               .help = "The factor on a step size when the gradient changes sign.",
               .bounds = kProperFraction}),
      declare(&Options::rprop_min_step, {.name = "rprop_min_step",
                                         .help = "The least step size of rprop.",
                                         .bounds = kNotNegative}),
      declare(&Options::rprop_max_step, {.name = "rprop_max_step",
                                         .help = "The largest step size of rprop.",
                                         .bounds = kPositive}),
      declare(&Options::lbfgs_memory,
              {.name = "lbfgs_memory",
               .help = "The past steps from which lbfgs estimates the curvature.",
               .bounds = {.low = 1, .high = 1000}}),
  };
}

Group swarm() {
  constexpr Bounds kPull{.low = 0, .high = 100};
  return {
      declare(
          &Options::n_particles,
          {.name = "n_particles",
           .help =
               "The size of the swarm. Auto is 32 to 1,024, and less for more rows and weights.",
           .bounds = {.low = 1, .high = 1 << 24}}),
      declare(&Options::inertia, {.name = "inertia",
                                  .help = "The share of its velocity that a particle keeps. Two "
                                          "numbers are its first and last value.",
                                  .bounds = kPull}),
      declare(&Options::cognitive, {.name = "cognitive",
                                    .help = "The pull towards a particle's own best position.",
                                    .bounds = kPull}),
      declare(&Options::social, {.name = "social",
                                 .help = "The pull towards the swarm's best position.",
                                 .bounds = kPull}),
      declare(&Options::position_limit,
              {.name = "position_limit",
               .help = "How far from zero a particle's weights may be. Auto gives each a limit "
                       "that suits the size of its input and target.",
               .bounds = kPositive}),
      declare(&Options::velocity_fraction,
              {.name = "velocity_fraction",
               .help = "The longest move in one dimension, as a share of the limit.",
               .bounds = {.low = 0, .high = 100, .open_low = true}}),
      declare(&Options::boundary, {.name = "boundary",
                                   .help = "A particle stops at the limit. Under bounce, its "
                                           "velocity there reverses and halves."}),
      declare(&Options::polish, {.name = "polish",
                                 .help = "Whether lm or lbfgs goes on from the best particle. Auto "
                                         "does if the loss has a gradient."}),
  };
}

Group boosting() {
  return {
      declare(&Options::n_estimators,
              {.name = "n_estimators",
               .help = "The most rounds of boosting. Giving it turns boosting on; Python's boosted "
                       "estimators start from 20.",
               .bounds = {.low = 1, .high = 10'000},
               .empty = kNone}),
      declare(
          &Options::boost_rate,
          {.name = "boost_rate",
           .help = "The factor on each network's vote, and so on the change of the row weights.",
           .bounds = {.low = 1e-6, .high = 10}}),
      declare(&Options::round_init,
              {.name = "round_init",
               .help = "Whether a round starts from new weights or from the last round's."}),
      declare(
          &Options::resample,
          {.name = "resample",
           .help = "Whether a round trains on rows drawn by weight, instead of on weighted rows."}),
  };
}

Group stopping() {
  return {
      declare(
          &Options::early_stopping,
          {.name = "early_stopping",
           .help = "Whether to validate after each epoch and keep the best weights. Auto does from "
                   "200 rows on, or if validation_fraction is set."}),
      declare(&Options::validation_fraction,
              {.name = "validation_fraction",
               .help = "The share of the rows that a member validates on.",
               .bounds = kProperFraction}),
      declare(
          &Options::n_iter_no_change,
          {.name = "n_iter_no_change",
           .help =
               "Stop after this many epochs without progress. They count once the rate has stopped "
               "rising. Auto is half the run under a schedule, and otherwise 10 to 100, by solver.",
           .bounds = kCount}),
      declare(
          &Options::tol,
          {.name = "tol",
           .help =
               "Progress is a loss that is lower by this share. With 0, only validation can stop a "
               "run for lack of it.",
           .bounds = kBelowOne}),
      declare(&Options::target_loss, {.name = "target_loss",
                                      .help = "Stop once the training loss is this low.",
                                      .bounds = kNotNegative,
                                      .empty = kNone}),
      declare(&Options::max_time,
              {.name = "max_time",
               .help = "The most seconds to train for. The schedule speeds up to end within them.",
               .bounds = kPositive,
               .empty = kNone}),
  };
}

Group hardware() {
  return {
      declare(
          &Options::n_jobs,
          {.name = "n_jobs",
           .help =
               "The most threads. It never changes the result. The default, like -1, is the least "
               "of the affinity mask, the cgroup quota and OMP_NUM_THREADS; -2 is one fewer.",
           .bounds = {.low = -1024, .high = 1024},
           .empty = kNone,
           .short_flag = "--threads",
           .affects_result = false}),
      declare(&Options::device,
              {.name = "device",
               .help = "Where a swarm flies. cuda is the first visible NVIDIA GPU.",
               .affects_result = false}),
  };
}

}  // namespace

std::span<const OptionSpec> option_table() {
  static const Group kTable = [] {
    Group table;
    for (auto [name, group] : {std::pair{"Network", network()},
                               {"Columns", columns()},
                               {"Curves", curves()},
                               {"Training", training()},
                               {"Full batch", full_batch()},
                               {"Swarm", swarm()},
                               {"Boosting", boosting()},
                               {"Stopping", stopping()},
                               {"Hardware", hardware()}}) {
      for (OptionSpec& spec : group) table.emplace_back(std::move(spec)).group = name;
    }
    return table;
  }();
  return kTable;
}

}  // namespace shoal
