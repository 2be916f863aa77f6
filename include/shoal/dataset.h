#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shoal/options.h"
#include "shoal/read.h"
#include "shoal/table.h"

namespace shoal {

/// Rows to learn from. All tables have the same number of rows, and the optional ones one column.
struct Dataset {
  Table inputs;
  Table targets;
  std::optional<Table> weights{};
  /// Rows of one group fall on the same side of every split.
  std::optional<Table> groups{};
  /// Numbers or dates. Validation takes the latest rows.
  std::optional<Table> times{};

  /// Auto is classification for words and for up to 20 whole numbers, multilabel for several
  /// columns of 0 and 1, and regression otherwise.
  Auto<Task> task{};
  /// Takes every word in the targets as a class name, even "NA" or "07".
  bool literal_labels = false;
  /// All the classes, as one column, if the targets may lack some.
  std::optional<Table> classes{};
  /// How many columns the file had, if inputs and targets came from one. It lets the model find
  /// them in another such file without a header.
  std::size_t file_columns = 0;
};

/// The parts that the columns of a file play. Each is a name, or a number from 1.
struct ColumnRoles {
  std::vector<std::string> targets{};
  std::vector<std::string> drop{};
  std::string weight{};
  std::string group{};
  std::string time{};
};

/// Splits a file into a dataset. The columns without a role, and the time, are the inputs.
Dataset make_dataset(DataFile file, const ColumnRoles& roles);

}  // namespace shoal
