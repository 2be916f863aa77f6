#include "shoal/dataset.h"

#include <fmt/format.h>

#include <array>

#include "shoal/curves.h"
#include "shoal/error.h"

namespace shoal {

Dataset make_dataset(DataFile file, const ColumnRoles& roles) {
  const Table table = std::move(file.table);
  std::vector<std::string_view> taken(table.columns().size());
  const auto take = [&](std::size_t column, std::string_view role) {
    if (!taken[column].empty()) {
      throw OptionError(
          fmt::format("{} cannot be both {} and {}", table.describe(column), taken[column], role));
    }
    taken[column] = role;
    return column;
  };
  const auto optional = [&](const std::string& name,
                            std::string_view role) -> std::optional<Table> {
    if (name.empty()) return std::nullopt;
    const std::size_t column = table.find(name);
    return table.select(std::array{role.empty() ? column : take(column, role)});
  };

  std::vector<std::size_t> targets =
      roles.targets.empty() ? file.targets : std::vector<std::size_t>{};
  for (const std::string& name : roles.targets) targets.push_back(table.find(name));
  if (targets.empty()) throw OptionError("name the column to predict with --target");
  for (const std::size_t column : targets) take(column, "a target");
  for (const std::string& name : roles.drop) take(table.find(name), "dropped");
  std::optional<Table> weights = optional(roles.weight, "the weight");
  std::optional<Table> groups = roles.group.empty() || taken[table.find(roles.group)] == "dropped"
                                    ? optional(roles.group, "")
                                    : optional(roles.group, "the group");

  if (const Curves* curves = table.curves()) {
    const CurveLayout& layout = curves->layout;
    if (layout.blocks && !groups) groups = optional(kBlockColumn, "");
    for (const std::string& name :
         {layout.case_column, layout.time_column, std::string(kBlockColumn)}) {
      if (const auto column = table.try_find(name)) taken[*column] = "part of the curves";
    }
  }

  std::vector<std::size_t> inputs;
  const std::size_t filled = table.filled_columns();
  for (std::size_t column = 0; column < filled; ++column) {
    if (taken[column].empty()) inputs.push_back(column);
  }
  return {.inputs = table.select(inputs),
          .targets = table.select(targets),
          .weights = std::move(weights),
          .groups = std::move(groups),
          .times = optional(roles.time, ""),
          .task = roles.targets.empty() || targets == file.targets ? file.task : std::nullopt,
          .file_columns = table.curves() != nullptr ? 0 : filled};
}

}  // namespace shoal
