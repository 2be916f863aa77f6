#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/state.h"
#include "shoal/train.h"
#include "train/labelled_rows.h"
#include "train/recipe.h"
#include "train/splits.h"

namespace shoal {

/// A dataset made ready for the members to train on.
struct Preparation {
  /// Fits the encoders and starts the members, or takes them from `start`.
  Preparation(const ModelState* start, Dataset data, const Options& options, bool incremental,
              Team& team, const Poll& poll);

  /// The rows' units: their groups or times if they have any, and identical rows otherwise.
  [[nodiscard]] Units take_units();

  /// Sentences about the task, the rows and the columns.
  [[nodiscard]] std::vector<Note> notes() const;

  ModelState state;
  Problem problem;
  std::optional<Recipe> recipe;
  EncodedRows rows;
  double weight_unit = 1;
  std::size_t rows_without_target = 0;
  std::optional<Units> given_units;

 private:
  void fit_targets(const LabelledRows& labelled);
  void start_members(const std::vector<std::vector<float>>& bin_edges);
};

/// The task, and the rules for missing targets.
TargetCodec begin_codec(const Dataset& data, const Options& options);

/// The usable rows of `data`, with the columns in the model's order.
LabelledRows label_for(const ModelState& state, Dataset data);

/// Encodes labelled rows for a model that has its encoders.
EncodedRows encode_for(const ModelState& state, Dataset data, Team& team, const Poll& poll);

}  // namespace shoal
