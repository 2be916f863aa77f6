#include "cli/input.h"

#include <fmt/format.h>

#include <utility>

#include "cli/option_text.h"
#include "core/files.h"
#include "shoal/error.h"

namespace shoal::cli {
namespace {

void add_columns(std::vector<std::string>& to, const std::vector<std::string>& entries) {
  for (const std::string& entry : entries) {
    to.push_back(entry);
    for (std::string& part : split_commas(entry)) to.push_back(std::move(part));
  }
}

}  // namespace

DataFile read_input(const std::filesystem::path& path, const Arguments& arguments,
                    ReadOptions options, Console& console) {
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
  DataFile file = read_file(path, options);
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
                           ReadOptions options, Console& console) {
  DataFile file = read_input(path, arguments, std::move(options), console);
  ColumnRoles roles = arguments.roles;
  roles.targets = expand_columns(roles.targets, file.table);
  roles.drop = expand_columns(roles.drop, file.table);
  Dataset data = make_dataset(std::move(file), roles);
  data.task = arguments.task;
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
