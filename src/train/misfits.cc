#include "train/misfits.h"

#include <fmt/format.h>

#include <string>

#include "core/names.h"
#include "shoal/error.h"

namespace shoal {

void refuse_misfits(const Recipe& recipe, const Problem& problem) {
  const Options& options = recipe.options;
  const auto refuse = [](bool condition, const std::string& reason) {
    if (condition) throw OptionError(reason);
  };
  refuse(recipe.solver == Solver::lm && recipe.loss != Loss::squared_error,
         fmt::format("solver lm needs the loss squared_error, not {}; lbfgs takes any",
                     name_of(recipe.loss)));
  refuse(problem.incremental && recipe.full_batch && recipe.solver != Solver::gd,
         fmt::format("partial_fit needs adam, sgd or gd: {} learns from its steps on the same rows",
                     name_of(recipe.solver)));
  const bool smooth = has_gradient(recipe.criterion);
  refuse(!smooth && recipe.solver != Solver::pso,
         fmt::format("the loss {} has no gradient, so it needs solver pso", name_of(recipe.loss)));
  refuse(!smooth && options.polish == true,
         fmt::format("polish needs a gradient, and the loss {} has none", name_of(recipe.loss)));
  refuse(recipe.loss == Loss::error_rate && problem.task == Task::multilabel,
         "the loss error_rate needs one class for each row, not several labels");
  refuse(options.device == DeviceKind::cuda && recipe.solver != Solver::pso,
         fmt::format("device cuda serves solver pso only; {} has no GPU path",
                     name_of(recipe.solver)));
  refuse(options.rprop_min_step > options.rprop_max_step, "rprop_min_step is above rprop_max_step");
  if (!options.n_estimators) return;
  refuse(problem.incremental, "boosting needs all rows at once, so it has no partial_fit");
  refuse(options.warm_start, "boosting cannot train on from an earlier model; turn warm_start off");
  refuse(problem.task == Task::multilabel,
         "boosting needs one class for each row, not several labels");
  refuse(recipe.loss == Loss::quantile,
         "boosting reweights the rows, which would move the quantile");
  refuse(recipe.loss == Loss::max_error, "boosting reweights the rows, which max_error ignores");
}

}  // namespace shoal
