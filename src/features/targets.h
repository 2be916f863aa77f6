#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/buffer.h"
#include "core/names.h"
#include "shoal/dataset.h"
#include "shoal/options.h"
#include "shoal/table.h"

namespace shoal {

inline constexpr std::size_t kMaxClasses = 10'000;

enum class LabelKind : std::uint8_t { text, integer, real, boolean };

constexpr auto names(LabelKind /*tag*/) { return name_list("text", "integer", "real", "boolean"); }

struct TargetColumn {
  std::string name{};
  std::size_t position = 0;
  /// In a regression, the network learns (value - center) / spread.
  double center = 0;
  double spread = 1;
};

/// What the outputs of a network mean.
struct TargetCodec {
  Task task = Task::regression;
  /// A classification with several columns marks each row's class with a 1.
  std::vector<TargetColumn> columns{};
  /// Sorted, and spelled as they were given.
  std::vector<std::string> classes{};
  LabelKind label_kind = LabelKind::text;
  bool literal_labels = false;
  std::vector<std::string> missing_words{};

  [[nodiscard]] std::size_t outputs() const {
    return task == Task::classification ? classes.size() : columns.size();
  }

  /// The class that `label` spells, or -1.
  [[nodiscard]] std::vector<std::int32_t> find_classes(std::span<const std::string> labels) const;
};

/// The task, from `data.task` or else from the look of the targets.
Task choose_task(const Dataset& data, const Options& options);

/// Clears the rows of `keep` that lack a target, and returns how many those are. Needs only the
/// codec's task and its rules for missing values.
std::size_t drop_missing_targets(const TargetCodec& codec, const Table& targets,
                                 std::vector<bool>& keep);

/// Each of these takes targets without missing values, and throws DataError for one that is unfit.
Buffer<std::int32_t> encode_labels(const TargetCodec& codec, const Table& targets);
/// Row-major. `T` is float for the engine or double for scores.
template <class T>
Buffer<T> encode_numbers(const TargetCodec& codec, const Table& targets, bool scaled);

/// Finds the classes of a single column, and returns each row's.
Buffer<std::int32_t> fit_classes(TargetCodec& codec, const Table& labels);

/// Chooses the center and spread of each column. Under a Poisson loss only the spread may change.
void fit_scaling(TargetCodec& codec, const Table& targets, std::span<const float> weights,
                 Loss loss);

}  // namespace shoal
