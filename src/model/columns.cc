// Finds a model's columns in a new table or file.

#include "model/columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <unordered_map>

#include "core/text.h"
#include "data/limits.h"
#include "features/fit_encoder.h"
#include "features/levels.h"
#include "shoal/error.h"
#include "shoal/model.h"

namespace shoal {
namespace {

using Indices = std::vector<std::size_t>;

template <class Columns>
bool all_named(const Columns& columns) {
  return std::ranges::none_of(columns, [](const auto& column) { return column.name.empty(); });
}

Indices count_to(std::size_t count) {
  Indices indices(count);
  std::ranges::iota(indices, 0UZ);
  return indices;
}

Indices by_name(const std::vector<InputColumn>& inputs, const Table& table) {
  std::unordered_map<std::string_view, std::size_t> places;
  for (std::size_t i = 0; i < table.columns().size(); ++i)
    places.emplace(table.columns()[i].name, i);
  Indices indices;
  std::vector<std::string> absent;
  for (const InputColumn& input : inputs) {
    const auto found = places.find(input.name);
    if (found == places.end() && input.used()) absent.push_back(input.name);
    indices.push_back(found == places.end() ? 0 : found->second);
  }
  if (absent.empty()) return indices;
  std::vector<std::string> present;
  present.reserve(table.columns().size());
  for (const Column& column : table.columns()) present.push_back(column.name);
  throw DataError(fmt::format("the data lacks {} that the model was trained on: {}; it has {}",
                              count_of(absent.size(), "column"), quote_some(absent),
                              quote_some(present)));
}

/// The table holds just the inputs, or all columns of the training file, or those but the targets.
std::optional<Indices> by_position(const ModelState& state, std::size_t count) {
  const auto& inputs = state.encoder->columns();
  const auto& targets = state.target.columns;
  if (count == inputs.size()) return count_to(count);
  if (count != state.file_columns && count + targets.size() != state.file_columns)
    return std::nullopt;
  Indices indices;
  for (const InputColumn& input : inputs) {
    const auto earlier = std::ranges::count_if(
        targets, [&](const TargetColumn& target) { return target.position < input.position; });
    indices.push_back(input.position -
                      (count == state.file_columns ? 0 : static_cast<std::size_t>(earlier)));
  }
  return indices;
}

Indices find_inputs(const ModelState& state, const Table& table) {
  const auto& inputs = state.encoder->columns();
  if ((state.encoder->curve_inputs().encoder != nullptr) != (table.curves() != nullptr)) {
    throw DataError(table.curves() != nullptr
                        ? "the data holds curves, but the model was trained on a table"
                        : "the data is a table, but the model was trained on curves");
  }
  if (all_named(inputs) && table.has_names()) return by_name(inputs, table);
  for (const std::size_t count : {table.columns().size(), table.filled_columns()}) {
    if (auto indices = by_position(state, count)) return std::move(*indices);
  }
  const std::string whole =
      state.file_columns > inputs.size()
          ? fmt::format(", or all {} of its training file", state.file_columns)
          : "";
  throw DataError(fmt::format("the data has {}, but the model takes {}{}",
                              count_of(table.columns().size(), "column"), inputs.size(), whole));
}

Indices find_targets(const ModelState& state, const DataFile& file) {
  const Table& table = file.table;
  const auto& targets = state.target.columns;
  if (!file.targets.empty()) return file.targets;
  Indices indices;
  if (all_named(targets) && table.has_names()) {
    for (const TargetColumn& target : targets) {
      const auto found = std::ranges::find(table.columns(), target.name, &Column::name);
      if (found == table.columns().end())
        throw DataError(fmt::format(
            "the data lacks the target column {}; name another with --target", quote(target.name)));
      indices.push_back(static_cast<std::size_t>(found - table.columns().begin()));
    }
  } else if (table.filled_columns() == state.file_columns) {
    for (const TargetColumn& target : targets) indices.push_back(target.position);
  } else if (const std::size_t inputs = state.encoder->columns().size();
             state.file_columns == 0 && table.filled_columns() == inputs + targets.size()) {
    // A model from an array or a frame: the targets are what is not an input, or else the last
    // columns.
    const bool named = all_named(state.encoder->columns()) && table.has_names();
    const Indices taken = named ? by_name(state.encoder->columns(), table) : count_to(inputs);
    std::ranges::copy_if(count_to(table.filled_columns()), std::back_inserter(indices),
                         [&](std::size_t i) { return !std::ranges::contains(taken, i); });
  } else {
    throw DataError("cannot tell which column holds the target; name it with --target");
  }
  return indices;
}

}  // namespace

Table match_inputs(const ModelState& state, const Table& table) {
  return table.select(find_inputs(state, table));
}

Table match_targets(const ModelState& state, const Table& targets) {
  const auto& wanted = state.target.columns;
  if (targets.columns().size() != wanted.size()) {
    throw DataError(fmt::format("the data has {}, but the model has {}",
                                count_of(targets.columns().size(), "target"), wanted.size()));
  }
  Indices indices;
  for (const TargetColumn& column : wanted) {
    const auto found = std::ranges::find(targets.columns(), column.name, &Column::name);
    if (column.name.empty() || found == targets.columns().end()) return targets;
    indices.push_back(static_cast<std::size_t>(found - targets.columns().begin()));
  }
  return targets.select(indices);
}

std::vector<std::string> Model::unseen_levels(const Table& table) const {
  const Table inputs = match_inputs(*state_, table);
  std::vector<std::string> sentences;
  for (std::size_t i = 0; i < inputs.columns().size(); ++i) {
    const InputColumn& about = state_->encoder->columns()[i];
    if (about.type != ColumnType::category) continue;
    const auto found = Levels::collect(inputs, i, {about.missing_words}, data::kMaxWords);
    if (!found) continue;
    const LevelIndex known(about.levels);
    std::vector<std::string> unseen;
    std::size_t rows = 0;
    for (const Levels::Level& level : found->levels) {
      if (known.code(level.key) != 0) continue;
      unseen.push_back(level.spelling);
      rows += level.count;
    }
    if (rows == 0) continue;
    sentences.push_back(fmt::format("Unseen in training, and so neutral, in {} of {}: {}.",
                                    count_of(rows, "row"), label_of(about), quote_some(unseen)));
  }
  return sentences;
}

ReadOptions Model::read_options(ReadOptions options) const {
  for (const InputColumn& input : state_->encoder->columns()) {
    if (input.curves) options.known_together = input.curves->about().layout.step_names;
    if (input.name.empty() || input.curves) continue;
    options.known_names.push_back(input.name);
    if (input.type == ColumnType::category) options.text_columns.push_back(input.name);
  }
  for (const TargetColumn& target : state_->target.columns) {
    if (target.name.empty()) continue;
    options.known_names.push_back(target.name);
    if (state_->target.literal_labels) options.text_columns.push_back(target.name);
  }
  options.sparse_inputs =
      state_->file_columns > 0 ? state_->file_columns - 1 : state_->encoder->columns().size();
  return options;
}

std::optional<CurveLayout> Model::curve_layout() const {
  const curves::CurveEncoder* encoder = state_->encoder->curve_inputs().encoder;
  if (encoder == nullptr) return std::nullopt;
  CurveLayout layout = encoder->about().layout;
  layout.blocks = false;
  for (const InputColumn& input : state_->encoder->columns()) {
    if (!input.curves) (input.used() ? layout.scalars : layout.ignored).push_back(input.name);
  }
  for (const TargetColumn& target : state_->target.columns) layout.scalars.push_back(target.name);
  return layout;
}

Table Model::inputs_of(const DataFile& file) const {
  // In a file like the training file, the inputs are found where they were.
  if (file.targets.empty() || state_->file_columns == file.table.filled_columns())
    return file.table;
  Indices others = count_to(file.table.filled_columns());
  std::erase_if(others, [&](std::size_t i) { return std::ranges::contains(file.targets, i); });
  return file.table.select(others);
}

Dataset Model::make_dataset(DataFile file, const ColumnRoles& roles) const {
  Indices targets;
  for (const std::string& name : roles.targets) targets.push_back(file.table.find(name));
  file.targets = targets.empty() ? find_targets(*state_, file) : targets;
  Dataset data{
      .inputs = inputs_of(file), .targets = file.table.select(file.targets), .task = task()};
  if (!roles.weight.empty())
    data.weights = file.table.select(std::array{file.table.find(roles.weight)});
  return data;
}

}  // namespace shoal
