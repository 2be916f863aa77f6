#include "train/boosting.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "engine/engine.h"
#include "model/tally.h"
#include "shoal/error.h"
#include "train/boost_weights.h"

namespace shoal {
namespace {

using engine::Selection;

/// Some rows, and how far a network or an ensemble is off on each.
struct Exam {
  const ModelState& state;
  const EncodedRows& rows;
  Selection selection;

  /// 0 or 1 for a class, and the distance for numbers.
  template <class T>
  [[nodiscard]] double miss(std::size_t i, std::span<T> outputs) const {
    const std::size_t row = selection[i];
    if (!rows.labels.empty()) return std::cmp_equal(best_class(outputs), rows.labels[row]) ? 0 : 1;
    double squares = 0;
    for (std::size_t at = row * outputs.size(); const double output : outputs) {
      const double value = state.loss == Loss::poisson ? std::exp(std::min(output, 40.0)) : output;
      squares += std::pow(value - rows.targets[at++], 2);
    }
    return std::sqrt(squares);
  }

  [[nodiscard]] float weight(std::size_t i) const {
    return rows.weights.empty() ? 1 : rows.weights[selection[i]];
  }

  /// The error rate, or the root of the mean squared distance.
  [[nodiscard]] double error(std::span<const double> outputs) const {
    const std::size_t width = state.target.outputs();
    engine::LossSum sum;
    for (std::size_t i = 0; i < selection.count; ++i)
      sum += {weight(i) * std::pow(miss(i, outputs.subspan(i * width, width)), 2), weight(i)};
    return rows.labels.empty() ? std::sqrt(sum.mean()) : sum.mean();
  }
};

class Booster {
 public:
  Booster(const Course& course, ModelState& state, Team& team)
      : course_(course),
        options_(course.recipe.options),
        state_(state),
        team_(team),
        width_(state.target.outputs()),
        learner_(std::move(std::exchange(state.members, {}).front())),
        split_(choose_split(course, 0)),
        training_{state, course.rows, listed_or_all(split_.training, course.rows.count)},
        validation_{state, course.validation != nullptr ? *course.validation : course.rows,
                    listed_or_all(split_.validation,
                                  course.validation != nullptr ? course.validation->count : 0)},
        weights_(training_.selection, course.rows.count, course.rows.weights),
        scorer_(learner_.layout, course.rows.count, engine::Purpose::inference, team,
                [this] {
                  if (!state_.members.empty() && !finishing_) course_.supervisor.poll();
                }),
        tally_(state) {
    tally_.reset(validation_.selection.count);
  }

  std::vector<MemberOutcome> run() {
    const auto rounds = static_cast<std::size_t>(options_.n_estimators.value_or(1));
    course_.supervisor.begin_rounds(rounds);
    bool interrupted = false;
    try {
      for (std::size_t round = 0; round < rounds && run_round(round); ++round) {
        if (options_.max_time && course_.supervisor.seconds() >= options_.max_time) break;
      }
    } catch (const Interrupted&) {
      if (last_.epochs == 0 && state_.members.empty()) throw;
      interrupted = true;
    }
    finishing_ = true;
    // If no network beat chance, the last is still the best guess there is, at even odds.
    const bool guessing = state_.members.empty();
    if (guessing) admit(1, last_error_);
    keep_best_prefix();
    if (guessing && !interrupted) {
      state_.logit_scale = 1e-3;
    } else if (!course_.rows.labels.empty()) {
      calibrate();
    }
    outcomes_.front().validation_rows = validation_.selection.count;
    if (interrupted) outcomes_.front().stop_reason = StopReason::interrupted;
    return std::move(outcomes_);
  }

 private:
  /// Returns whether another round could help.
  bool run_round(std::size_t round) {
    train_learner(round);
    if (last_.stop_reason == StopReason::interrupted) throw Interrupted();
    const Buffer<float> misses = training_misses();
    last_error_ = weights_.error(misses);
    const auto vote = vote_for(last_error_, course_.rows.labels.empty() ? 2 : width_);
    // A useless network has no vote. The next starts elsewhere, or trains on.
    if (!vote) return true;
    admit(options_.boost_rate * *vote, last_error_);
    weights_.raise(misses, options_.boost_rate * *vote);
    return last_error_ > 0;
  }

  void train_learner(std::size_t round) {
    const auto seed = static_cast<std::uint64_t>(options_.random_state);
    if (round > 0 && options_.round_init == RoundInit::fresh) {
      learner_.weights = engine::initial_weights(learner_.layout, course_.recipe.start,
                                                 {seed, RandomUse::initial_weights, round});
      learner_.moments = {};
    }
    learner_.loss_curve.clear();
    Lesson lesson;
    if (options_.resample) {
      lesson.split.training = weights_.draw({seed, RandomUse::resample, round});
    } else {
      lesson = {.split = {split_.training, {}}, .weights = weights_.by_row(), .boosted = true};
    }
    last_ = train_member(course_, round, std::move(lesson), learner_, team_);
  }

  Buffer<float> outputs(const Member& member, const EncodedRows& rows, Selection selection) {
    Buffer<float> values(selection.count * width_);
    scorer_.predict({&member.layout, member.weights.data(), rows.samples()}, selection,
                    values.data());
    return values;
  }

  /// From 0 to 1. In a regression that is AdaBoost.R2's linear loss.
  Buffer<float> training_misses() {
    const std::size_t piece_rows = divide_up(std::size_t{1} << 17, width_);
    Buffer<float> misses(training_.selection.count);
    for (std::size_t first = 0; first < misses.size(); first += piece_rows) {
      const Selection piece = training_.selection.slice(first, piece_rows);
      const Buffer<float> values = outputs(learner_, course_.rows, piece);
      for (std::size_t i = 0; i < piece.count; ++i)
        misses[first + i] = static_cast<float>(
            training_.miss(first + i, std::span(values).subspan(i * width_, width_)));
    }
    if (const float worst = std::ranges::max(misses); worst > 0 && worst != 1) {
      for (float& miss : misses) miss /= worst;
    }
    return misses;
  }

  void admit(double vote, double error) {
    Member member{.layout = learner_.layout,
                  .weights = learner_.weights,
                  .loss_curve = learner_.loss_curve,
                  .vote = vote,
                  .error = error};
    if (validation_.selection.count > 0) {
      tally_.add(outputs(member, validation_.rows, validation_.selection), vote);
      state_.round_errors.push_back(validation_.error(tally_.result()));
    }
    state_.members.push_back(std::move(member));
    outcomes_.push_back(last_);
  }

  /// Of equally good prefixes it takes the longest, whose margins are the widest.
  void keep_best_prefix() {
    const std::vector<double>& errors = state_.round_errors;
    if (errors.empty()) return;
    const auto kept = errors.rend() - std::ranges::min_element(std::views::reverse(errors));
    state_.members.erase(state_.members.begin() + kept, state_.members.end());
    outcomes_.resize(state_.members.size());
  }

  void calibrate() {
    // A unanimous vote is worth about this logit, which centres the search for the scale.
    constexpr double kUnanimous = 5;
    const Exam& exam = validation_.selection.count > 0 ? validation_ : training_;
    const std::size_t step = divide_up(exam.selection.count * width_, std::size_t{1} << 18);
    HeldOutLogits held{.width = width_};
    Buffer<std::uint32_t> sample;
    for (std::size_t i = 0; i < exam.selection.count; i += step) {
      sample.push_back(static_cast<std::uint32_t>(exam.selection[i]));
      held.labels.push_back(exam.rows.labels[sample.back()]);
      held.weights.push_back(exam.weight(i));
    }
    tally_.reset(sample.size());
    for (const Member& member : state_.members)
      tally_.add(outputs(member, exam.rows, listed_or_all(sample, 0)), member.vote);
    for (const double share : tally_.result())
      held.logits.push_back(static_cast<float>(kUnanimous * share));
    state_.logit_scale = kUnanimous * fit_logit_scale(held);
  }

  const Course& course_;
  const Options& options_;
  ModelState& state_;
  Team& team_;
  std::size_t width_;
  Member learner_;
  Split split_;
  Exam training_;
  Exam validation_;
  BoostWeights weights_;
  engine::Engine scorer_;
  Tally tally_;
  MemberOutcome last_;
  double last_error_ = 1;
  std::vector<MemberOutcome> outcomes_;
  bool finishing_ = false;
};

}  // namespace

std::vector<MemberOutcome> boost(const Course& course, ModelState& state, Team& team) {
  return Booster(course, state, team).run();
}

}  // namespace shoal
