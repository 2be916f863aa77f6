#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/csv_output.h"
#include "cli/input.h"
#include "core/processor.h"
#include "shoal/error.h"

namespace shoal::cli {
namespace {

std::string header(const Model& model, std::size_t predictions, bool probabilities,
                   const Table& kept) {
  std::string text = "prediction";
  for (std::size_t i = 1; i < predictions; ++i) text += fmt::format(",prediction_{}", i + 1);
  for (std::size_t i = 0; probabilities && i < model.classes().size(); ++i)
    text += "," + csv_field("proba_" + model.classes()[i]);
  for (const Column& column : kept.columns()) {
    text += "," + csv_field(column.name.empty() ? fmt::format("column_{}", column.position + 1)
                                                : column.name);
  }
  return text;
}

}  // namespace

void predict(const Arguments& arguments) {
  if (!arguments.output.empty() && arguments.output != "-") check_output(arguments);
  const Model model = Model::load(arguments.model);
  const Task task = model.task();
  if (arguments.probabilities && task == Task::regression)
    throw OptionError("--proba needs classes, but the model is a regression");

  Console console(arguments);
  const DataFile file = read_input(arguments.data, arguments, model.read_options(arguments.reading),
                                   console, model.curve_layout());
  std::vector<std::size_t> columns;
  for (const std::string& name : expand_columns(arguments.keep, file.table))
    columns.push_back(file.table.find(name));
  const Table kept = file.table.select(columns);
  const Table inputs = model.inputs_of(file);
  const Predictions result =
      model.predict(inputs, {arguments.probabilities, arguments.options.n_jobs});
  for (const std::string& sentence : model.unseen_levels(inputs)) console.note(sentence);

  std::vector<std::string> labels;
  for (const std::string& label :
       task == Task::multilabel ? std::vector<std::string>{"0", "1"} : model.classes())
    labels.push_back(csv_field(label));
  const std::size_t labels_per_row = result.labels.size() / result.rows;
  const std::size_t values_per_row = result.values.size() / result.rows;
  const std::string names =
      header(model, task == Task::classification ? 1 : result.width, arguments.probabilities, kept);
  write_csv(arguments.output, names, result.rows, thread_limit(arguments.options.n_jobs),
            [&](std::size_t row, std::string& text) {
              for (const std::int32_t label :
                   std::span(result.labels).subspan(row * labels_per_row, labels_per_row)) {
                text.append(labels[static_cast<std::size_t>(label)]) += ',';
              }
              for (const double value :
                   std::span(result.values).subspan(row * values_per_row, values_per_row)) {
                append_number(value, text);
                text += ',';
              }
              for (std::size_t column = 0; column < columns.size(); ++column) {
                append_cell(kept, column, row, text);
                text += ',';
              }
              text.pop_back();
            });
}

}  // namespace shoal::cli
