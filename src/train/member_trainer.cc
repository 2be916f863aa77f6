#include "train/member_trainer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "engine/engine.h"
#include "engine/swarm_task.h"
#include "shoal/error.h"
#include "train/member_solver.h"
#include "train/stopping.h"

namespace shoal {
namespace {

using engine::Purpose;
using engine::Selection;

class MemberTrainer {
 public:
  MemberTrainer(const Course& course, std::size_t index, Lesson lesson, Member& member, Team& team)
      : course_(course),
        recipe_(course.recipe),
        index_(index),
        lesson_(std::move(lesson)),
        member_(member),
        team_(team),
        training_(listed_or_all(lesson_.split.training, course.rows.count)),
        validation_(listed_or_all(lesson_.split.validation,
                                  lesson_.validation != nullptr ? lesson_.validation->count : 0)),
        scorer_(member.layout, std::max<std::size_t>(validation_.count, 1), Purpose::inference,
                team,
                [this] {
                  if (!finishing_) course_.supervisor.poll();
                }),
        start_(member.weights),
        polishing_(recipe_.polishing(member.layout)),
        time_used_(course.supervisor.timer(index, recipe_.options.max_time)) {
    if (validation_.count > 0 && !has_gradient(recipe_.criterion))
      swarm_scorer_.emplace(pass(validation_rows()), validation_, 0);
  }

  MemberOutcome train() {
    outcome_.validation_rows = validation_.count;
    try {
      constexpr double kSwarmsShare = 0.8;
      outcome_.stop_reason = run_epochs(recipe_, {0, polishing_ ? kSwarmsShare : 1});
      if (polishing_ && outcome_.stop_reason != StopReason::target_loss)
        outcome_.stop_reason = run_epochs(*polishing_, {kSwarmsShare, 1});
    } catch (const Interrupted&) {
      outcome_.stop_reason = StopReason::interrupted;
      if (outcome_.epochs == 0) return outcome_;
    }
    finishing_ = true;
    check_ending();
    if (!best_.empty()) member_.weights = std::move(best_);
    if (validation_.count > 0 &&
        (recipe_.loss == Loss::log_loss || recipe_.loss == Loss::error_rate))
      collect_logits();
    course_.supervisor.report(index_, 1);
    return std::move(outcome_);
  }

 private:
  [[nodiscard]] engine::Pass pass(const EncodedRows& rows) const {
    return {&member_.layout, member_.weights.data(), rows.samples(), recipe_.criterion,
            recipe_.loss_parameter(validation_.count > 0)};
  }
  [[nodiscard]] const EncodedRows& validation_rows() const {
    return lesson_.validation != nullptr ? *lesson_.validation : course_.rows;
  }
  [[nodiscard]] engine::Pass training_pass() const {
    engine::Pass training = pass(course_.rows);
    training.samples.weights = lesson_.weights;
    return training;
  }

  /// `part` is what this solver has of the member's time and progress.
  StopReason run_epochs(const Recipe& recipe, Ramp part) {
    engine::Pass training = training_pass();
    training.dropout.rate = recipe_.dropout;
    const auto optimiser = MemberSolver::make(
        {recipe, index_, member_, training, training_, lesson_.split.training, course_.alpha,
         lesson_.boosted, team_, [this] { course_.supervisor.poll(); }});
    outcome_.threads = std::max(outcome_.threads, optimiser->threads());
    const double span = part.last - part.first;
    const auto time_used = [&] { return std::max(0.0, time_used_() - part.first) / span; };
    Epoch epoch{.count = recipe.epochs};
    const auto progress = [&](double done) {
      return std::max(time_used(),
                      (static_cast<double>(epoch.index) + done) / static_cast<double>(epoch.count));
    };
    epoch.time_used = [&](double done) {
      course_.supervisor.report(index_, part.first + span * progress(done));
      return time_used();
    };
    StoppingRule rule(recipe);
    for (; epoch.index < epoch.count; ++epoch.index) {
      const double loss = optimiser->run(epoch);
      const std::optional<double> validation_loss = record(loss);
      const auto reason = rule.after_epoch(progress(1), loss, validation_loss);
      if (reason == StopReason::target_loss && validation_loss)
        keep_weights(loss, *validation_loss);
      if (reason) return *reason;
      if (optimiser->converged()) return StopReason::converged;
      if (time_used() >= 1) return StopReason::max_time;
    }
    return StopReason::max_iter;
  }

  std::optional<double> record(double loss) {
    if (!std::isfinite(loss)) diverge(outcome_.epochs + 1, "is no longer finite");
    std::optional<double> validation_loss;
    if (validation_.count > 0) {
      validation_loss = swarm_scorer_
                            ? swarm_scorer_->judge_one(member_.layout.unpack(member_.weights))
                            : scorer_.loss(pass(validation_rows()), validation_).mean();
      if (!std::isfinite(*validation_loss))
        diverge(outcome_.epochs + 1, "on the validation rows is no longer finite");
      member_.validation_curve.push_back(*validation_loss);
      if (!outcome_.validation_loss || validation_loss < outcome_.validation_loss)
        keep_weights(loss, *validation_loss);
    } else {
      outcome_.train_loss = loss;
    }
    member_.loss_curve.push_back(loss);
    course_.supervisor.report({0, ++outcome_.epochs,
                               recipe_.epochs + (polishing_ ? polishing_->epochs : 0), loss,
                               validation_loss});
    return validation_loss;
  }

  void keep_weights(double train_loss, double validation_loss) {
    best_ = member_.weights;
    outcome_.train_loss = train_loss;
    outcome_.validation_loss = validation_loss;
  }

  /// A spike may pass, so a finite loss counts as divergence only if the run ends with it.
  void check_ending() {
    const auto finite = [](float value) { return std::isfinite(value); };
    if (!std::ranges::all_of(member_.weights, finite) ||
        !std::ranges::all_of(member_.moments.first, finite) ||
        !std::ranges::all_of(member_.moments.second, finite)) {
      diverge(outcome_.epochs, "overflowed");
    }
    constexpr double kRunaway = 20;
    if (member_.loss_curve.back() <= kRunaway || recipe_.solver == Solver::pso) return;
    const engine::Pass last = training_pass();
    engine::Pass first = last;
    first.weights = start_.data();
    Team alone(1);
    engine::Engine scorer(member_.layout, training_.count, Purpose::inference, alone);
    const Selection sample = training_.slice(0, 1U << 16);
    const double limit = kRunaway * std::max(1.0, scorer.loss(first, sample).mean());
    const double loss = scorer.loss(last, sample).mean();
    if (loss <= limit) return;
    const auto curve = std::span(member_.loss_curve).last(outcome_.epochs);
    const auto calm = std::ranges::find_if(curve.rbegin(), curve.rend(),
                                           [&](double value) { return value <= limit; });
    diverge(std::min(static_cast<std::size_t>(curve.rend() - calm) + 1, outcome_.epochs),
            fmt::format("grew to {:.3g}", loss));
  }

  [[noreturn]] void diverge(std::size_t epoch, std::string_view symptom) const {
    const Options& options = recipe_.options;
    const std::string remedy =
        recipe_.solver >= Solver::lbfgs
            ? "try another solver"
            : fmt::format("lower learning_rate_init from {}", recipe_.rate.top);
    throw DivergenceError(fmt::format(
        "training diverged in epoch {}: the loss {}; {}{}", epoch, symptom, remedy,
        options.preprocessing == Preprocessing::none ? ", or let preprocessing scale the data"
                                                     : ""));
  }

  /// Several labels count as that many rows of two classes.
  void collect_logits() {
    const std::size_t outputs = member_.layout.outputs();
    const Selection rows = validation_;
    std::vector<float> logits(rows.count * outputs);
    const engine::Pass validating = pass(validation_rows());
    scorer_.predict(validating, rows, logits.data());
    const engine::Samples& samples = validating.samples;
    HeldOutLogits& held = outcome_.held_out;
    held.width = samples.labels != nullptr ? outputs : 2;
    const std::size_t step = divide_up(logits.size(), std::size_t{1} << 18);
    for (std::size_t i = 0; i < rows.count; i += step) {
      const float weight = samples.weights != nullptr ? samples.weights[rows[i]] : 1;
      for (std::size_t output = 0; output < outputs; ++output) {
        if (samples.labels == nullptr) {
          held.logits.push_back(0);
          held.labels.push_back(samples.targets[rows[i] * outputs + output] > 0 ? 1 : 0);
        }
        held.logits.push_back(logits[i * outputs + output]);
      }
      if (samples.labels != nullptr) held.labels.push_back(samples.labels[rows[i]]);
      held.weights.resize(held.labels.size(), weight);
    }
  }

  const Course& course_;
  const Recipe& recipe_;
  std::size_t index_;
  Lesson lesson_;
  Member& member_;
  Team& team_;
  Selection training_;
  Selection validation_;
  engine::Engine scorer_;
  engine::Packed start_;
  std::optional<Recipe> polishing_;
  std::function<double()> time_used_;
  std::optional<engine::SwarmTask> swarm_scorer_;  // for the losses that the engine lacks
  engine::Packed best_;
  MemberOutcome outcome_;
  bool finishing_ = false;
};

}  // namespace

Split choose_split(const Course& course, std::size_t index) {
  const Options& options = course.recipe.options;
  if (course.units != nullptr)
    return split_for_member(*course.units, course.rows.labels, options.validation_fraction, index);
  Split split;
  if (!course.recipe.full_batch && options.shuffle) {
    split.training.resize(course.rows.count);
    std::ranges::iota(split.training, 0UZ);
  }
  return split;
}

MemberOutcome train_member(const Course& course, std::size_t index, Lesson lesson, Member& member,
                           Team& team) {
  return MemberTrainer(course, index, std::move(lesson), member, team).train();
}

}  // namespace shoal
