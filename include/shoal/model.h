#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shoal/curves.h"
#include "shoal/dataset.h"
#include "shoal/options.h"
#include "shoal/table.h"

namespace shoal {

struct ModelState;

struct PredictOptions {
  /// Without them, a classifier fills in the labels alone and saves the softmax.
  bool probabilities = true;
  std::optional<std::int64_t> n_jobs{};
  /// Asked now and then on the calling thread. If it says yes, the call throws Interrupted.
  std::function<bool()> should_stop{};
};

struct Predictions {
  std::size_t rows = 0;
  /// The number of classes, labels or regression targets.
  std::size_t width = 0;
  /// Row-major probabilities, or predicted numbers.
  std::vector<double> values;
  /// For each row an index into `Model::classes()`, or in a multilabel task `width` zeros and ones.
  std::vector<std::int32_t> labels;
};

/// Encoders, networks and labels. A model never changes, so copies are cheap and threads may share
/// one.
class Model {
 public:
  explicit Model(std::shared_ptr<const ModelState> state) : state_(std::move(state)) {}

  /// Both throw ModelError for a damaged, foreign or newer file.
  static Model load(const std::filesystem::path& path);
  static Model from_bytes(std::string_view bytes);

  /// Replaces the file in one step, or leaves it as it was.
  void save(const std::filesystem::path& path) const;
  /// With the optimiser's state, the copy also continues training exactly like this model.
  [[nodiscard]] std::string to_bytes(bool with_optimiser = false) const;

  /// Columns are matched by name if both sides have names, and by position otherwise.
  [[nodiscard]] Predictions predict(const Table& table, const PredictOptions& options = {}) const;

  /// For a boosted model, a function whose calls give the predictions of the first network, of the
  /// first two, and so on. Each call runs one network.
  [[nodiscard]] std::function<std::optional<Predictions>()> stages(
      Table table, PredictOptions options = {}) const;

  /// A sentence for each category in which `table` has levels that training did not.
  [[nodiscard]] std::vector<std::string> unseen_levels(const Table& table) const;

  [[nodiscard]] Task task() const;
  [[nodiscard]] const std::vector<std::string>& classes() const;
  /// The options as they were given, without those that do not affect the result.
  [[nodiscard]] const Options& options() const;

  /// The settings that read a file of this model's columns.
  [[nodiscard]] ReadOptions read_options(ReadOptions options = {}) const;
  /// The table to predict from: a file without the targets that its format marks.
  [[nodiscard]] Table inputs_of(const DataFile& file) const;
  /// Finds the inputs and targets in a file. `roles` may name the targets and a weight.
  [[nodiscard]] Dataset make_dataset(DataFile file, const ColumnRoles& roles = {}) const;

  /// For a model of curves, the layout in which `as_curves` reads a file like its training file.
  [[nodiscard]] std::optional<CurveLayout> curve_layout() const;

  /// The first layer of one network as functions of time, at `points` even times. A unit's sum is
  /// the integral of its weight functions times the channels, less its threshold, plus what the
  /// bands, the length and the covariates give. Both of these throw OptionError for a plain table.
  [[nodiscard]] CurveProfile weight_functions(std::size_t member = 0,
                                              std::size_t points = 201) const;
  /// How much the outputs move with each channel at each time and frequency, with one unit.
  [[nodiscard]] CurveProfile sensitivity() const;

  /// Columns, classes, networks, options and learning curves, as a JSON object.
  [[nodiscard]] std::string describe() const;

  [[nodiscard]] const ModelState& state() const { return *state_; }

 private:
  std::shared_ptr<const ModelState> state_;
};

}  // namespace shoal
