#include "train/prepare.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/option_table.h"
#include "core/processor.h"
#include "core/text.h"
#include "engine/initial_weights.h"
#include "features/fit_encoder.h"
#include "model/columns.h"
#include "shoal/error.h"

namespace shoal {
namespace {

/// The options for training on. Those that shaped the model stay, and may not be given otherwise.
Options options_to_go_on(const ModelState& start, Options options, Auto<Task> task) {
  if (start.boosted() || options.n_estimators)
    throw OptionError("boosting cannot train on from an earlier model, nor a boosted model go on");
  if (task && (task == Task::regression) != (start.target.task == Task::regression)) {
    throw OptionError(fmt::format("the task is {}, but that of the model that trains on is {}",
                                  name_of(*task), name_of(start.target.task)));
  }
  for (const std::string_view name :
       {"hidden_layer_sizes", "activation", "output_activation", "loss", "n_members",
        "preprocessing", "n_bins", "categorical_features", "numeric_features", "missing_values",
        "date_order", "basis", "n_basis", "coefficient_scaling"}) {
    const OptionSpec& spec = find_option(name);
    const Json given = spec.get(options);
    const Json kept = spec.get(start.options);
    if (given != kept && given != spec.get({})) {
      throw OptionError(fmt::format("{} is {}, but the model that trains on was made with {}", name,
                                    given.dump(), kept.dump()));
    }
    spec.set(options, kept);
  }
  return options;
}

double class_balance(std::span<const std::int32_t> labels, std::size_t classes) {
  if (labels.empty()) return 1;
  std::vector<std::size_t> counts(classes);
  for (const std::int32_t label : labels) ++counts[static_cast<std::size_t>(label)];
  return static_cast<double>(std::ranges::min(counts) * classes) /
         static_cast<double>(labels.size());
}

bool only_numbers(const Table& inputs, const Options& options) {
  return !options.categorical_features &&
         std::ranges::all_of(inputs.columns(), [](const Column& column) {
           return column.unit == Column::Unit::plain && !column.words;
         });
}

/// Takes what is left out of `labelled`, so that each block is freed once it is encoded.
void encode_inputs(const ModelState& state, LabelledRows& labelled, EncodedRows& rows, Team& team,
                   const Poll& poll) {
  Table inputs = std::move(labelled.data.inputs);
  labelled.data = {Table(), Table()};
  rows.weights = std::move(labelled.weights);
  rows.encode_inputs(*state.encoder, std::move(inputs), team, poll);
}

}  // namespace

TargetCodec begin_codec(const Dataset& data, const Options& options) {
  check_shapes(data);
  TargetCodec codec{.task = choose_task(data, options),
                    .literal_labels = data.literal_labels,
                    .missing_words = options.missing_values.value_or(std::vector<std::string>{})};
  for (const Column& column : data.targets.columns())
    codec.columns.push_back({column.name, column.position});
  return codec;
}

LabelledRows label_for(const ModelState& state, Dataset data) {
  check_shapes(data);
  data.inputs = match_inputs(state, data.inputs);
  data.targets = match_targets(state, data.targets);
  return {std::move(data), state.target};
}

EncodedRows encode_for(const ModelState& state, Dataset data, Team& team, const Poll& poll) {
  LabelledRows labelled = label_for(state, std::move(data));
  EncodedRows rows;
  rows.encode_targets(state.target, labelled.data.targets, state.loss);
  encode_inputs(state, labelled, rows, team, poll);
  return rows;
}

Preparation::Preparation(const ModelState* start, Dataset data, const Options& options,
                         bool incremental, Team& team, const Poll& poll) {
  check_bounds(options);
  if (start != nullptr) {
    state = *start;
    state.options = options_to_go_on(*start, options, data.task);
  } else {
    state.options = options;
    state.file_columns = data.file_columns;
    state.target = begin_codec(data, options);
    state.loss = choose_loss(options, state.target.task);
  }
  LabelledRows labelled = start != nullptr ? label_for(state, std::move(data))
                                           : LabelledRows(std::move(data), state.target);
  weight_unit = labelled.weight_unit;
  rows_without_target = labelled.without_target;
  if (labelled.data.groups && labelled.data.times)
    throw OptionError("rows can be split by group or by time, but not by both");
  if (labelled.data.groups) given_units = Units::of_groups(*labelled.data.groups);
  if (labelled.data.times) given_units = Units::of_times(*labelled.data.times, options);

  if (start == nullptr) fit_targets(labelled);
  if (rows.labels.empty()) rows.encode_targets(state.target, labelled.data.targets, state.loss);
  problem = {
      state.target.task,      labelled.size(), labelled.data.inputs.columns().size(),
      state.target.outputs(), incremental,     class_balance(rows.labels, state.target.outputs())};
  problem.fresh_numbers = start == nullptr && !incremental && !given_units &&
                          only_numbers(labelled.data.inputs, options);
  problem.curves = labelled.data.inputs.curves() != nullptr;
  constexpr double kUsualAlpha = 1e-4;
  state.alpha =
      options.alpha.value_or(start != nullptr && problem.curves ? start->alpha : kUsualAlpha);
  const Recipe& settled = recipe.emplace(state.options, problem);
  if (start == nullptr) {
    FittedEncoder fitted = fit_encoder(
        labelled.data.inputs, {options, labelled.weights, settled.bins, incremental}, team, poll);
    state.encoder = std::make_shared<Encoder>(std::move(fitted.encoder));
    start_members(fitted.bin_edges);
  }
  for (const Member& member : state.members) settled.check_network(member.layout);
  encode_inputs(state, labelled, rows, team, poll);
}

void Preparation::fit_targets(const LabelledRows& labelled) {
  TargetCodec& codec = state.target;
  const Dataset& data = labelled.data;
  if (codec.task == Task::regression) {
    const bool bounded =
        state.options.output_activation != Activation::identity && state.loss != Loss::poisson;
    if (state.options.preprocessing != Preprocessing::none && !bounded)
      fit_scaling(codec, data.targets, labelled.weights, state.loss);
  } else if (codec.task == Task::multilabel || codec.columns.size() > 1) {
    for (const TargetColumn& column : codec.columns) {
      codec.classes.push_back(column.name.empty() ? fmt::to_string(codec.classes.size())
                                                  : column.name);
    }
    codec.label_kind = data.targets.has_names() ? LabelKind::text : LabelKind::integer;
  } else if (data.classes) {
    fit_classes(codec, *data.classes);
  } else {
    rows.labels = fit_classes(codec, data.targets);
  }
  if (codec.task == Task::classification && codec.classes.size() < 2) {
    throw DataError(fmt::format("the target has only one class, {}; a classifier needs two or more",
                                quote_some(codec.classes)));
  }
}

void Preparation::start_members(const std::vector<std::vector<float>>& bin_edges) {
  // NOLINTNEXTLINE(*-optional-access): the constructor has settled it.
  const Recipe& settled = *recipe;
  for (std::size_t i = 0; i < settled.members; ++i) {
    state.members.push_back(
        {engine::Layout(settled.architecture(i, *state.encoder, problem.outputs, bin_edges)), {}});
  }
  check_fits_in_memory(
      settled.bytes_per_weight() * static_cast<double>(state.members.front().layout.packed_size()),
      "the networks");
  const auto seed = static_cast<std::uint64_t>(state.options.random_state);
  for (std::size_t i = 0; Member& member : state.members) {
    member.weights = engine::initial_weights(member.layout, settled.start,
                                             {seed, RandomUse::initial_weights, i++});
  }
}

Units Preparation::take_units() {
  const auto seed = static_cast<std::uint64_t>(state.options.random_state);
  if (!given_units) return Units::of_identical_rows(rows, seed);
  if (!given_units->by_time) given_units->deal(rows.labels, seed);
  return std::move(*given_units);
}

std::vector<Note> Preparation::notes() const {
  const TargetCodec& codec = state.target;
  std::vector<std::string> targets;
  targets.reserve(codec.columns.size());
  for (const TargetColumn& column : codec.columns) targets.push_back(label_of(column));
  const std::string classes =
      codec.task == Task::classification
          ? fmt::format(" into {} ({})", count_of(codec.classes.size(), "class"),
                        quote_some(codec.classes))
          : "";
  std::vector<Note> notes{{fmt::format("Task: {} of {}{}, from {}.", name_of(codec.task),
                                       list_some(targets), classes, count_of(rows.count, "row"))}};
  if (rows_without_target > 0)
    notes.push_back(
        {fmt::format("Left out {} without a target.", count_of(rows_without_target, "row")), true});
  notes.append_range(describe_columns(*state.encoder, state.options));
  return notes;
}

}  // namespace shoal
