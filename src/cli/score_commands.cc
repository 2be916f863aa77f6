#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/input.h"
#include "core/json.h"
#include "core/text.h"
#include "shoal/error.h"
#include "shoal/evaluate.h"

namespace shoal::cli {
namespace {

Json to_json(const Scores& scores) {
  Json json{{"rows", scores.rows}};
  for (const auto& [name, value] : scores.metrics) json[name] = value;
  return json;
}

void print_confusion(const Scores& scores, const std::vector<std::string>& classes) {
  constexpr std::size_t kMostClasses = 26;
  if (scores.confusion.empty() || classes.size() > kMostClasses) return;
  std::vector<std::vector<std::string>> cells{{""}};
  for (std::size_t i = 0; i < classes.size(); ++i) {
    cells.front().push_back(printable(classes[i]));
    cells.push_back({printable(classes[i])});
    for (const double weight : scores.confusion[i])
      cells.back().push_back(fmt::format("{:.9g}", weight));
  }
  std::size_t width = 0;
  for (const auto& row : cells)
    width = std::max(width, std::ranges::max(row, {}, &std::string::size).size());
  fmt::print("\nTrue classes down, predicted classes across:\n");
  for (const auto& row : cells) {
    for (const std::string& cell : row) fmt::print("{:>{}}", cell, width + 2);
    fmt::print("\n");
  }
}

/// The mean of each metric over the folds that have it, and its standard deviation.
Json summarise(const std::vector<Scores>& folds) {
  Json values;
  Json summary{{"rows", 0}};
  for (const Scores& fold : folds) {
    summary["rows"] = summary["rows"].get<std::size_t>() + fold.rows;
    for (const auto& [name, value] : fold.metrics) values[name].push_back(value);
  }
  for (const auto& [name, list] : values.items()) {
    const auto scores = list.get<std::vector<double>>();
    const double mean =
        std::reduce(scores.begin(), scores.end()) / static_cast<double>(scores.size());
    double squares = 0;
    for (const double score : scores) squares += (score - mean) * (score - mean);
    summary[name] = mean;
    summary[name + "_std"] = std::sqrt(squares / static_cast<double>(scores.size()));
  }
  return summary;
}

}  // namespace

void eval(const Arguments& arguments) {
  const Model model = Model::load(arguments.model);
  Console console(arguments);
  DataFile file = read_input(arguments.data, arguments, model.read_options(arguments.reading),
                             console, model.curve_layout());
  const ColumnRoles roles{.targets = expand_columns(arguments.roles.targets, file.table),
                          .weight = arguments.roles.weight};
  Dataset data = model.make_dataset(std::move(file), roles);
  for (const std::string& sentence : model.unseen_levels(data.inputs)) console.note(sentence);
  const Scores scores = evaluate(model, std::move(data), {.n_jobs = arguments.options.n_jobs});
  if (scores.rows_without_target > 0)
    console.note(
        fmt::format("Left out {} without a target.", count_of(scores.rows_without_target, "row")));

  if (arguments.json) {
    Json json = to_json(scores);
    json["rows_without_target"] = scores.rows_without_target;
    if (!scores.confusion.empty())
      json.update({{"classes", model.classes()}, {"confusion_matrix", scores.confusion}});
    fmt::print("{}\n", json.dump());
    return;
  }
  fmt::print("{:<19}{}\n", "rows", scores.rows);
  for (const auto& [name, value] : scores.metrics) fmt::print("{:<19}{:.6g}\n", name, value);
  print_confusion(scores, model.classes());
}

void cv(const Arguments& arguments) {
  if (arguments.options.warm_start)
    throw OptionError("--warm-start has no effect, because each fold trains a new model");
  Console console(arguments);
  Dataset data = read_training_data(arguments.data, arguments, arguments.reading, console);
  const std::vector<Scores> folds =
      cross_validate(std::move(data), arguments.folds, arguments.options, console.control());
  console.clear_bar();

  Json summary = summarise(folds);
  if (arguments.json) {
    for (const Scores& fold : folds) summary["folds"].push_back(to_json(fold));
    fmt::print("{}\n", summary.dump());
    return;
  }
  fmt::print("{:<19}{} in {}\n", "rows", summary["rows"].get<std::size_t>(),
             count_of(folds.size(), "fold"));
  for (const auto& [name, mean] : summary.items()) {
    if (summary.contains(name + "_std"))
      fmt::print("{:<19}{:<10.6g} +- {:.3g}\n", name, mean.get<double>(),
                 summary.at(name + "_std").get<double>());
  }
}

}  // namespace shoal::cli
