#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "shoal/dataset.h"
#include "shoal/model.h"
#include "shoal/train.h"

namespace shoal {

struct Scores {
  std::size_t rows = 0;
  std::size_t rows_without_target = 0;
  /// accuracy, balanced_accuracy, log_loss and roc_auc; or rmse, mae and r2. A metric that the rows
  /// do not define, such as the AUC of one class, is left out.
  std::vector<std::pair<std::string, double>> metrics{};
  /// The weight of the rows by true class, then predicted class. Empty past 100 classes.
  std::vector<std::vector<double>> confusion{};

  /// Throws std::out_of_range if there is no such metric.
  [[nodiscard]] double operator[](std::string_view metric) const;
};

/// Scores a model on labelled rows. A label that the model does not know is a DataError.
Scores evaluate(const Model& model, Dataset data, const PredictOptions& options = {});

/// Trains without each fold in turn and scores on it. Identical rows and groups stay together. With
/// times, each fold is scored by a model of the rows before it.
std::vector<Scores> cross_validate(Dataset data, std::size_t folds, const Options& options = {},
                                   const FitControl& control = {});

}  // namespace shoal
