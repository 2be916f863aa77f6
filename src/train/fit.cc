#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "core/option_table.h"
#include "core/processor.h"
#include "core/text.h"
#include "model/curve_profiles.h"
#include "shoal/error.h"
#include "shoal/train.h"
#include "train/boosting.h"
#include "train/curve_choice.h"
#include "train/finish.h"
#include "train/member_trainer.h"
#include "train/prepare.h"
#include "train/unused_options.h"

namespace shoal {
namespace {

/// Whether validation on held-out units would say more than it costs.
bool worth_splitting(const Units& units, const Preparation& prepared) {
  // NOLINTNEXTLINE(*-optional-access): a preparation always has one.
  const std::size_t fewest_rows = prepared.recipe->fewest_validated_rows;
  constexpr std::size_t kFewestGroups = 5;
  if (prepared.rows.count < fewest_rows ||
      units.count < (prepared.given_units ? kFewestGroups : fewest_rows / 2))
    return false;
  // Where a category all but identifies the repeated rows, its held-out levels could only be
  // guessed.
  const std::vector<std::size_t> levels = prepared.state.encoder->category_sizes();
  return prepared.given_units || levels.empty() || 2 * units.count > prepared.rows.count ||
         4 * std::ranges::max(levels) < units.count;
}

std::optional<Units> choose_units(Preparation& prepared, const FitControl& control) {
  const Options& options = prepared.state.options;
  const bool fraction_given = options.validation_fraction != Options{}.validation_fraction;
  const Auto<bool> wanted =
      fraction_given ? options.early_stopping.value_or(true) : options.early_stopping;
  if (control.validation && wanted == false)
    throw OptionError("validation rows were given, but early_stopping is off");
  if (control.validation || prepared.problem.incremental || wanted == false) return std::nullopt;
  Units units = prepared.take_units();
  if (wanted && units.count < 2)
    throw DataError("early stopping needs two or more distinct rows or groups");
  if (!wanted && !worth_splitting(units, prepared)) return std::nullopt;
  return units;
}

void announce(const Preparation& prepared, const Course& course, const FitControl& control) {
  const Recipe& recipe = course.recipe;
  const bool validates = course.units != nullptr || course.validation != nullptr;
  if (control.on_unused_option) {
    for (const auto& [name, reason] :
         unused_options(recipe, prepared.problem, course.units != nullptr, validates))
      control.on_unused_option(name, reason);
  }
  if (!control.on_note) return;
  for (const Note& note : prepared.notes()) control.on_note(note);
  const engine::Architecture& first = prepared.state.members.front().layout.architecture();
  control.on_note(
      {fmt::format("{} {} of {} with {} units by {}, for up to {}, {} validation.",
                   prepared.state.boosted() ? "Boosting up to" : "Training",
                   count_of(static_cast<std::size_t>(recipe.options.n_estimators.value_or(
                                std::ssize(prepared.state.members))),
                            "network"),
                   fmt::join(first.sizes, "-"), name_of(first.activation), name_of(recipe.solver),
                   count_of(recipe.epochs, "epoch"), validates ? "with" : "without")});
}

/// After an interruption, half-trained members would only spoil those that finished.
void drop_unfinished(std::vector<Member>& members, std::vector<MemberOutcome>& outcomes) {
  const auto standing = [](const MemberOutcome& outcome) {
    return outcome.stop_reason != StopReason::interrupted ? 2 : (outcome.epochs > 0 ? 1 : 0);
  };
  const int best = standing(*std::ranges::max_element(outcomes, {}, standing));
  if (best == 0) throw Interrupted();
  for (std::size_t i = outcomes.size(); i-- > 0;) {
    if (standing(outcomes[i]) == best) continue;
    members.erase(members.begin() + static_cast<std::ptrdiff_t>(i));
    outcomes.erase(outcomes.begin() + static_cast<std::ptrdiff_t>(i));
  }
}

std::vector<MemberOutcome> train_side_by_side(const Course& course, ModelState& state, Team& team) {
  std::vector<MemberOutcome> outcomes(state.members.size());
  course.supervisor.run_members(outcomes.size(), team, [&](std::size_t i, Team& own) {
    Lesson lesson{choose_split(course, i), course.rows.samples().weights, course.validation};
    outcomes[i] = train_member(course, i, std::move(lesson), state.members[i], own);
  });
  const bool interrupted =
      std::ranges::contains(outcomes, StopReason::interrupted, &MemberOutcome::stop_reason);
  drop_unfinished(state.members, outcomes);
  if (interrupted) outcomes.front().stop_reason = StopReason::interrupted;
  state.logit_scale = pooled_logit_scale(outcomes);
  return outcomes;
}

FitResult run(const ModelState* start, Dataset data, const Options& given,
              const FitControl& control, bool incremental) {
  Supervisor supervisor(control);
  const Poll poll = [&] { supervisor.poll(); };
  Team team(thread_limit(given.n_jobs));
  const bool chooses = start == nullptr && !incremental && data.inputs.curves() != nullptr;
  const Options options = chooses ? choose_for_curves(data, given, control, team) : given;
  Preparation prepared(start, std::move(data), options, incremental, team, poll);
  ModelState& state = prepared.state;
  state.class_weights = decision_weights(state, prepared.rows);
  std::optional<EncodedRows> validation;
  if (control.validation) validation = encode_for(state, *control.validation, team, poll);
  const std::optional<Units> units = choose_units(prepared, control);

  // NOLINTNEXTLINE(*-optional-access): a preparation always has one.
  const Course course{*prepared.recipe,
                      prepared.rows,
                      state.alpha / prepared.weight_unit,
                      validation ? &*validation : nullptr,
                      units ? &*units : nullptr,
                      supervisor};
  announce(prepared, course, control);
  const std::vector<MemberOutcome> outcomes =
      state.boosted() ? boost(course, state, team) : train_side_by_side(course, state, team);
  for (Member& member : state.members) neutralise_unseen_levels(*state.encoder, member);
  state.sensitivity = measure_sensitivity(state, prepared.rows.samples(), prepared.rows.count);
  state.options = options_from_json(options_to_json(chooses ? given : state.options));

  const MemberOutcome& first = outcomes.front();
  const Summary summary{
      .rows = prepared.rows.count,
      .rows_without_target = prepared.rows_without_target,
      .validation_rows = first.validation_rows,
      .members = outcomes.size(),
      .epochs = first.epochs,
      .train_loss = first.train_loss,
      .validation_loss = first.validation_loss,
      .validation_error = state.round_errors.empty()
                              ? std::nullopt
                              : std::optional(std::ranges::min(state.round_errors)),
      .stop_reason = first.stop_reason,
      .threads = first.threads * supervisor.side_by_side(),
      .seconds = supervisor.seconds()};
  return {Model(std::make_shared<ModelState>(std::move(state))), summary};
}

}  // namespace

FitResult fit(Dataset data, const Options& options, const FitControl& control) {
  return run(nullptr, std::move(data), options, control, false);
}

FitResult fit(const Model& start, Dataset data, const Options& options, const FitControl& control) {
  return run(&start.state(), std::move(data), options, control, false);
}

FitResult partial_fit(const std::optional<Model>& start, Dataset data, const Options& options,
                      const FitControl& control) {
  return run(start ? &start->state() : nullptr, std::move(data), options, control, true);
}

}  // namespace shoal
