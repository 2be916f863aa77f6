#include "train/unused_options.h"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>

namespace shoal {

std::vector<std::pair<std::string_view, std::string>> unused_options(const Recipe& recipe,
                                                                     const Problem& problem,
                                                                     bool splits, bool validates) {
  std::vector<std::pair<std::string_view, std::string>> unused;
  const auto mark = [&](bool condition, std::initializer_list<std::string_view> names,
                        const std::string& reason) {
    for (const std::string_view name : names) {
      const bool known =
          std::ranges::any_of(unused, [&](const auto& entry) { return entry.first == name; });
      if (condition && !known) unused.emplace_back(name, reason);
    }
  };
  const Options& options = recipe.options;
  const std::string solver = fmt::format("the solver is {}", name_of(recipe.solver));
  const std::string loss = fmt::format("the loss is {}", name_of(recipe.loss));
  const Preprocessing preprocessing = options.preprocessing.value_or(Preprocessing::robust);
  const std::string encoding = fmt::format("preprocessing is {}", name_of(preprocessing));

  const bool full_batch = recipe.full_batch;
  mark(recipe.solver != Solver::sgd && (!full_batch || options.momentum > 0),
       {"momentum", "nesterovs_momentum"}, solver);
  mark(recipe.solver != Solver::adam, {"beta_1", "beta_2", "epsilon"}, solver);
  mark(full_batch, {"batch_size"}, solver);
  mark(full_batch && options.shuffle, {"shuffle"}, solver);
  mark(full_batch && options.dropout > 0, {"dropout"}, solver);
  mark(full_batch && options.category_alpha > 0, {"category_alpha"}, solver);
  mark(full_batch && options.label_smoothing > 0, {"label_smoothing"}, solver);
  mark(!follows_schedule(recipe.solver) && options.learning_rate == Schedule::cosine,
       {"learning_rate"}, solver);
  const bool swarm = recipe.solver == Solver::pso;
  mark(swarm || recipe.solver == Solver::lbfgs || recipe.solver == Solver::lm,
       {"learning_rate_init"}, solver);
  mark(!swarm,
       {"n_particles", "inertia", "cognitive", "social", "position_limit", "velocity_fraction",
        "boundary", "polish"},
       solver);
  mark(swarm && options.n_bins > 0, {"n_bins"}, solver);
  mark((!full_batch || swarm || recipe.solver == Solver::lm) &&
           options.gradient == Gradient::numeric,
       {"gradient"}, solver);
  mark(recipe.solver != Solver::quickprop, {"quickprop_growth"}, solver);
  mark(recipe.solver != Solver::rprop,
       {"rprop_variant", "rprop_increase", "rprop_decrease", "rprop_min_step", "rprop_max_step"},
       solver);
  mark(recipe.solver != Solver::lbfgs, {"lbfgs_memory"}, solver);
  mark(!problem.curves,
       {"basis", "n_basis", "coefficient_scaling", "process_rate", "threshold_rate"},
       "the data holds no curves");
  mark(recipe.solver != Solver::gd, {"process_rate", "threshold_rate"}, solver);
  mark(options.basis == Basis::spectrum, {"coefficient_scaling"}, "the basis is spectrum");
  mark(preprocessing == Preprocessing::none, {"coefficient_scaling"}, encoding);
  mark(problem.curves && problem.inputs == 1 && options.n_bins > 0, {"n_bins"},
       "curves have no bins");
  mark(!options.n_estimators, {"boost_rate", "round_init", "resample"},
       "n_estimators is not given");
  mark(options.n_estimators && options.n_members > 1, {"n_members"},
       "each round of boosting trains one network");
  mark(recipe.criterion != Criterion::cross_entropy && options.label_smoothing > 0,
       {"label_smoothing"}, "it needs log_loss on one column of classes");
  mark(recipe.loss != Loss::huber, {"huber_delta"}, loss);
  mark(recipe.loss != Loss::quantile, {"quantile"}, loss);
  mark(recipe.output_activation != options.output_activation, {"output_activation"}, loss);
  mark(recipe.hidden.empty(), {"activation"}, "there is no hidden layer");
  mark(recipe.hidden.empty() && options.dropout > 0, {"dropout"}, "there is no hidden layer");
  mark(problem.task == Task::regression, {"class_weight"}, "the task is a regression");
  mark(preprocessing != Preprocessing::robust && options.n_bins > 0, {"n_bins"}, encoding);
  mark(preprocessing == Preprocessing::none,
       {"categorical_features", "numeric_features", "date_order", "category_alpha"}, encoding);
  if (problem.incremental) {
    const std::string once = "partial_fit runs one epoch on all its rows";
    mark(options.early_stopping == true, {"early_stopping"}, once);
    mark(options.learning_rate == Schedule::cosine, {"learning_rate"}, once);
  } else {
    mark(!splits, {"validation_fraction"},
         validates ? "the validation rows are given" : "no rows are held out for early stopping");
    mark((!validates || options.n_estimators) && options.tol == 0, {"n_iter_no_change"},
         "tol is 0 and epochs are not validated");
  }
  return unused;
}

}  // namespace shoal
