#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/commands.h"
#include "cli/curve_output.h"
#include "cli/option_text.h"
#include "core/text.h"
#include "features/fit_curves.h"
#include "model/state.h"
#include "shoal/model.h"

namespace shoal::cli {
namespace {

std::string details(const InputColumn& column, Preprocessing preprocessing) {
  if (column.type == ColumnType::category)
    return fmt::format("{}: {}", count_of(column.levels.size(), "level"),
                       quote_some(column.levels, 5));
  if (column.curves) return describe_curves(column.curves->about());
  if (!column.used()) return "left out";
  if (preprocessing == Preprocessing::none) return "as it is";
  if (column.scale == 0 && !column.flags_missing) return "constant";
  const std::string scaling = column.type == ColumnType::date
                                  ? "with " + count_of(column.periods.size(), "cycle")
                                  : fmt::format("center {:.6g}, spread {:.6g}", column.center,
                                                column.scale == 0 ? 0 : 1 / column.scale);
  return scaling + (column.flags_missing ? ", has missing values" : "");
}

void print_inputs(const Encoder& encoder) {
  std::size_t width = 0;
  for (const InputColumn& column : encoder.columns())
    width = std::max(width, label_of(column).size());
  fmt::print("\nInputs ({} preprocessing):\n", name_of(encoder.preprocessing()));
  for (const InputColumn& column : encoder.columns()) {
    fmt::print("  {:<{}}  {:<10}  {}\n", label_of(column), width, name_of(column.type),
               details(column, encoder.preprocessing()));
  }
}

void print_members(const ModelState& state) {
  fmt::print("\nNetworks ({} loss):\n", name_of(state.loss));
  for (const Member& member : state.members) {
    const engine::Architecture& shape = member.layout.architecture();
    fmt::print(
        "  {} {}{}, {}, {}{}{}\n", fmt::join(shape.sizes, "-"), name_of(shape.activation),
        member.layout.binned_tables() > 0 ? " with bins" : "",
        count_of(member.layout.flat_size(), "weight"), count_of(member.loss_curve.size(), "epoch"),
        member.validation_curve.empty()
            ? ""
            : fmt::format(", validation loss {:.4g}", std::ranges::min(member.validation_curve)),
        state.boosted()
            ? fmt::format(", weighted error {:.4g}, vote {:.4g}", member.error, member.vote)
            : "");
  }
}

}  // namespace

void inspect(const Arguments& arguments) {
  const Model model = Model::load(arguments.model);
  if (arguments.weight_functions || arguments.sensitivity) {
    (arguments.sensitivity ? write_sensitivity : write_weight_functions)(model);
    return;
  }
  if (arguments.json) {
    fmt::print("{}\n", model.describe());
    return;
  }
  const ModelState& state = model.state();
  std::vector<std::string> targets;
  targets.reserve(state.target.columns.size());
  for (const TargetColumn& column : state.target.columns) targets.push_back(label_of(column));
  fmt::print("Task:     {} of {}\n", name_of(model.task()), fmt::join(targets, ", "));
  if (model.task() == Task::classification)
    fmt::print("Classes:  {}\n", quote_some(model.classes(), 30));
  for (const OptionSpec& spec : option_table()) {
    if (spec.get(state.options) != spec.get({}))
      fmt::print("Option:   {} = {}\n", spec.name, option_text(spec.get(state.options)));
  }
  if (model.curve_layout() && !state.options.alpha)
    fmt::print("Chosen:   alpha = {}\n", state.alpha);
  print_inputs(*state.encoder);
  print_members(state);
  if (model.curve_layout()) print_sensitivity_bars(model);
}

}  // namespace shoal::cli
