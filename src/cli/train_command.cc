#include <fmt/format.h>

#include <optional>
#include <utility>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/input.h"
#include "core/json.h"
#include "core/text.h"
#include "shoal/train.h"

namespace shoal::cli {
namespace {

void print_summary(const FitResult& result, const Arguments& arguments) {
  const Summary& summary = result.summary;
  if (arguments.json) {
    const Json json{{"task", result.model.task()},
                    {"rows", summary.rows},
                    {"rows_without_target", summary.rows_without_target},
                    {"validation_rows", summary.validation_rows},
                    {"members", summary.members},
                    {"epochs", summary.epochs},
                    {"train_loss", summary.train_loss},
                    {"validation_loss", or_null(summary.validation_loss)},
                    {"validation_error", or_null(summary.validation_error)},
                    {"stop_reason", summary.stop_reason},
                    {"threads", summary.threads},
                    {"train_seconds", summary.seconds}};
    fmt::print("{}\n", json.dump());
    return;
  }
  fmt::print("Trained {} on {} in {:.2f} s; stopped after {} ({}).\n",
             count_of(summary.members, "network"), count_of(summary.rows, "row"), summary.seconds,
             count_of(summary.epochs, "epoch"), name_of(summary.stop_reason));
  if (summary.validation_error)
    fmt::print("These rounds are the best on the validation rows, with an error of {:.4g}.\n",
               *summary.validation_error);
  fmt::print("Training loss {:.4g}{}. Saved {}.\n", summary.train_loss,
             summary.validation_loss
                 ? fmt::format(", validation loss {:.4g}", *summary.validation_loss)
                 : "",
             arguments.output.string());
}

}  // namespace

void train(const Arguments& arguments) {
  check_output(arguments);
  std::optional<Model> start;
  if (arguments.options.warm_start && std::filesystem::exists(arguments.output))
    start = Model::load(arguments.output);

  Console console(arguments);
  ReadOptions reading = start ? start->read_options(arguments.reading) : arguments.reading;
  Dataset data = read_training_data(arguments.data, arguments, reading, console,
                                    start.and_then(&Model::curve_layout));
  std::optional<Dataset> validation;
  if (!arguments.validation.empty()) {
    for (const Column& column : data.inputs.columns()) reading.known_names.push_back(column.name);
    std::optional<CurveLayout> layout;
    if (const Curves* curves = data.inputs.curves()) {
      layout = curves->layout;
      layout->blocks = false;
    } else {
      reading.sparse_inputs = data.file_columns - 1;
    }
    validation = read_training_data(arguments.validation, arguments, reading, console, layout);
  }

  FitControl control = console.control();
  control.validation = std::move(validation);
  const FitResult result = start ? fit(*start, std::move(data), arguments.options, control)
                                 : fit(std::move(data), arguments.options, control);
  console.clear_bar();
  result.model.save(arguments.output);
  print_summary(result, arguments);
}

}  // namespace shoal::cli
