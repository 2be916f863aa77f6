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

  mark(recipe.solver != Solver::sgd && (recipe.solver != Solver::gd || options.momentum > 0),
       {"momentum", "nesterovs_momentum"}, solver);
  mark(recipe.solver != Solver::adam, {"beta_1", "beta_2", "epsilon"}, solver);
  mark(recipe.solver == Solver::gd, {"batch_size"}, solver);
  mark(recipe.solver == Solver::gd && options.shuffle, {"shuffle"}, solver);
  mark(recipe.solver == Solver::gd && options.dropout > 0, {"dropout"}, solver);
  mark(recipe.criterion != Criterion::cross_entropy && options.label_smoothing > 0,
       {"label_smoothing"}, "it needs log_loss on one column of classes");
  mark(recipe.solver == Solver::gd && options.category_alpha > 0, {"category_alpha"}, solver);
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
    mark(!validates && options.tol == 0, {"n_iter_no_change"},
         "tol is 0 and there is no validation");
  }
  return unused;
}

}  // namespace shoal
