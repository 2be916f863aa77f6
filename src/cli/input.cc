#include "cli/input.h"

#include <fmt/format.h>

#include <utility>

#include "cli/commands.h"
#include "cli/option_text.h"
#include "core/files.h"
#include "features/curve_forms.h"
#include "shoal/error.h"

namespace shoal::cli {
namespace {

void add_columns(std::vector<std::string>& to, const std::vector<std::string>& entries) {
  for (const std::string& entry : entries) {
    to.push_back(entry);
    for (std::string& part : split_commas(entry)) to.push_back(std::move(part));
  }
}

bool asks_for_curves(const Arguments& arguments) {
  const CurveLayout& given = arguments.curves;
  return given.form || !given.case_column.empty() || !given.channels.empty() ||
         !given.scalars.empty() || given.window > 0 || given.stride > 0;
}

/// The layout that a model or the training file has, if any, with what the arguments say on top.
CurveLayout layout_from(const Arguments& arguments, const Table& table,
                        const std::optional<CurveLayout>& known) {
  const CurveLayout& given = arguments.curves;
  const ColumnRoles& roles = arguments.roles;
  CurveLayout layout = known.value_or(CurveLayout{
      .blocks = true,
      .missing_words = arguments.options.missing_values.value_or(std::vector<std::string>{}),
      .date_order = arguments.options.date_order});
  layout.form = given.form;
  if (!given.case_column.empty()) layout.case_column = given.case_column;
  if (!roles.time.empty()) layout.time_column = roles.time;
  if (!given.channels.empty()) layout.channels = expand_columns(given.channels, table);
  if (given.window > 0) layout.window = given.window;
  if (given.stride > 0) layout.stride = given.stride;
  if (given.stride > 0 && layout.window == 0)
    throw OptionError("--stride has no effect without windows");
  for (const auto& entries :
       {roles.targets, given.scalars, std::vector{roles.weight, roles.group}}) {
    for (const std::string& column : expand_columns(entries, table)) {
      if (column.empty()) continue;
      std::ignore = table.find(column);
      layout.scalars.push_back(column);
    }
  }
  layout.ignored.append_range(expand_columns(roles.drop, table));
  if (layout.channels.empty()) layout.ignored.append_range(expand_columns(arguments.keep, table));
  return layout;
}

}  // namespace

DataFile read_input(const std::filesystem::path& path, const Arguments& arguments,
                    ReadOptions options, Console& console, std::optional<CurveLayout> layout) {
  const ColumnRoles& roles = arguments.roles;
  add_columns(arguments.literal_labels ? options.text_columns : options.label_columns,
              roles.targets);
  add_columns(options.text_columns, arguments.keep);
  add_columns(options.text_columns, {roles.group});
  add_columns(options.text_columns,
              arguments.options.categorical_features.value_or(std::vector<std::string>{}));
  add_columns(options.known_names, roles.targets);
  add_columns(options.known_names, roles.drop);
  add_columns(options.known_names, arguments.keep);
  add_columns(options.text_columns,
              {arguments.curves.case_column, layout ? layout->case_column : ""});
  DataFile file = read_file(path, options);
  const Options& training = arguments.options;
  const bool ucr = (arguments.command == train || arguments.command == cv) &&
                   roles.targets.empty() && file.targets.empty() && !file.table.has_names() &&
                   has_ucr_extension(path);
  if (file.table.curves() != nullptr) {
    if (asks_for_curves(arguments))
      throw OptionError(path.string() + " is a .ts file, which takes no flags about its form");
  } else if (layout || ucr || asks_for_curves(arguments) || training.basis || training.n_basis) {
    layout = layout_from(arguments, file.table, layout);
    file = as_curves(std::move(file), path, std::move(*layout));
  }
  for (const std::string& note : file.notes) console.note(note);
  return file;
}

std::vector<std::string> expand_columns(const std::vector<std::string>& entries,
                                        const Table& table) {
  std::vector<std::string> columns;
  for (const std::string& entry : entries) {
    for (std::string& column : table.try_find(entry) ? std::vector{entry} : split_commas(entry))
      columns.push_back(std::move(column));
  }
  return columns;
}

Dataset read_training_data(const std::filesystem::path& path, const Arguments& arguments,
                           ReadOptions options, Console& console,
                           std::optional<CurveLayout> layout) {
  DataFile file = read_input(path, arguments, std::move(options), console, std::move(layout));
  ColumnRoles roles = arguments.roles;
  if (const Curves* curves = file.table.curves();
      curves != nullptr && !curves->layout.time_column.empty())
    roles.time.clear();
  roles.targets = expand_columns(roles.targets, file.table);
  roles.drop = expand_columns(roles.drop, file.table);
  Dataset data = make_dataset(std::move(file), roles);
  if (arguments.task) data.task = arguments.task;
  data.literal_labels = arguments.literal_labels;
  return data;
}

void check_output(const Arguments& arguments) {
  for (const std::filesystem::path& input :
       {arguments.data, arguments.validation, arguments.model}) {
    std::error_code ignored;
    if (std::filesystem::is_regular_file(input, ignored) &&
        std::filesystem::equivalent(input, arguments.output, ignored)) {
      throw OptionError(fmt::format("the output would replace the input {}", input.string()));
    }
  }
  check_writable(arguments.output);
}

}  // namespace shoal::cli
