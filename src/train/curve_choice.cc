// With few cases, the lowest of many cross-validated losses is mostly luck. So a simple candidate
// stands unless another beats it, case by case, by more than the noise.

#include "train/curve_choice.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>

#include "core/option_table.h"
#include "core/random.h"
#include "core/text.h"
#include "engine/engine.h"
#include "features/fit_curves.h"
#include "features/statistics.h"
#include "shoal/error.h"
#include "train/folds.h"
#include "train/member_trainer.h"
#include "train/prepare.h"

namespace shoal {
namespace {

constexpr std::size_t kFewestCases = 8;
constexpr std::size_t kMostCases = 1200;
constexpr std::size_t kMostCandidateInputs = 256;
constexpr double kUsualPenalty = 0.1;
constexpr double kShareOfTime = 0.3;

/// The small network that stands in for the user's.
Options stand_in(const Options& given) {
  return {.n_members = 1,
          .preprocessing = given.preprocessing,
          .categorical_features = given.categorical_features,
          .numeric_features = given.numeric_features,
          .missing_values = given.missing_values,
          .date_order = given.date_order,
          .basis = given.basis,
          .n_basis = given.n_basis,
          .coefficient_scaling = given.coefficient_scaling,
          .solver = Solver::lbfgs,
          .max_iter = 80,
          .random_state = given.random_state,
          .n_jobs = given.n_jobs};
}

/// The usual size comes first.
std::vector<std::int64_t> candidate_sizes(const Options& given, Basis basis, const Curves& curves) {
  if (given.n_basis) return {*given.n_basis};
  const std::size_t steps = usual_steps(curves);
  const std::size_t usual = usual_size(basis, steps);
  std::vector<std::int64_t> sizes{static_cast<std::int64_t>(usual)};
  if (basis == Basis::quadrature || (basis == Basis::both && !given.basis)) return sizes;
  const bool spectral = basis >= Basis::spectrum;
  for (const std::size_t size :
       spectral ? std::vector{48UZ, 128UZ} : std::vector{4UZ, 8UZ, 32UZ, 64UZ}) {
    const bool resolved = size * (spectral ? 2 : 1) <= steps;
    if (size != usual && resolved &&
        (size < usual || size * curves.channels <= kMostCandidateInputs))
      sizes.push_back(static_cast<std::int64_t>(size));
  }
  return sizes;
}

std::vector<Options> encodings(const Options& base, const Curves& curves) {
  std::vector<Basis> bases{base.basis.value_or(Basis::cosine)};
  const std::size_t steps = usual_steps(curves);
  if (!base.basis && steps >= 2 * static_cast<std::size_t>(base.n_basis.value_or(12)))
    bases.append_range(std::array{Basis::spectrum, Basis::both});
  std::vector<Options> candidates;
  for (const Basis basis : bases) {
    for (const std::int64_t size : candidate_sizes(base, basis, curves)) {
      Options candidate = base;
      candidate.basis = basis;
      candidate.n_basis = size;
      candidates.push_back(candidate);
      if (base.coefficient_scaling || basis == Basis::spectrum ||
          base.preprocessing == Preprocessing::none)
        continue;
      candidates.emplace_back(candidate).coefficient_scaling = CoefficientScaling::separate;
    }
  }
  return candidates;
}

/// Brier's score for classes and labels, and the absolute error for numbers: no one case can rule.
double case_loss(Task task, std::span<float> outputs, const engine::Samples& samples,
                 std::size_t row) {
  const float top = std::ranges::max(outputs);
  double total = 0;
  for (const float output : outputs) total += std::exp(output - top);
  double loss = 0;
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    if (task == Task::classification) {
      loss += std::pow(
          std::exp(outputs[i] - top) / total - (std::cmp_equal(samples.labels[row], i) ? 1 : 0), 2);
      continue;
    }
    const double target = samples.targets[row * outputs.size() + i];
    loss += task == Task::regression ? std::abs(outputs[i] - target)
                                     : std::pow(1 / (1 + std::exp(-outputs[i])) - target, 2);
  }
  return loss;
}

struct Entry {
  const Preparation& prepared;
  double alpha;
};

class Contest {
 public:
  Contest(Dataset data, const Options& base, std::optional<double> max_time,
          const FitControl& control, Team& team)
      : data_(std::move(data)),
        control_{.should_stop = control.should_stop},
        max_time_(max_time),
        team_(team) {
    const Units units = plan_folds(data_, base, control_);
    const std::size_t rows = units.rows();
    fold_count_ = rows < kFewestCases ? 0 : std::min<std::size_t>(units.count, rows > 400 ? 3 : 5);
    std::vector<bool> keep(rows);
    RandomStream random(static_cast<std::uint64_t>(base.random_state), RandomUse::sample, 1);
    for (std::size_t row = 0; row < rows; ++row) {
      keep[row] = random.below(narrow(rows)) < kMostCases;
      if (keep[row]) folds_.push_back(units.ranks[row] * fold_count_ / units.count);
    }
    if (rows > kMostCases) filter_rows(data_, keep);
    if (folds_.empty() || std::ranges::min(folds_) == std::ranges::max(folds_)) fold_count_ = 0;
  }

  [[nodiscard]] bool possible() const { return fold_count_ > 1; }
  [[nodiscard]] bool late() const {
    return max_time_ && supervisor_.seconds() > kShareOfTime * *max_time_;
  }
  [[nodiscard]] std::size_t cases() const { return folds_.size(); }

  Preparation prepare(const Options& options) {
    return {nullptr, data_, options, false, team_, [&] { supervisor_.poll(); }};
  }

  /// The index of the first entry, or of the best that beats it by `margin` standard errors.
  std::size_t winner(std::span<const Entry> entries, double margin) {
    if (entries.size() == 1) return 0;
    // An entry that time does not reach keeps these, and cannot win.
    std::vector losses(entries.size(), std::vector(folds_.size(), 1e30));
    supervisor_.run_members(entries.size() * fold_count_, team_, [&](std::size_t task, Team& own) {
      if (!late()) judge(entries[task / fold_count_], task, own, losses[task / fold_count_]);
    });
    supervisor_.poll();

    const std::span<const float> weights = entries.front().prepared.rows.weights;
    std::size_t best = 0;
    double best_gain = 0;
    for (std::size_t i = 1; i < entries.size(); ++i) {
      for (std::size_t row = 0; row < folds_.size(); ++row)
        losses[i][row] = losses[0][row] - losses[i][row];
      Moments gains;
      gains.add(losses[i], weights);
      const double error = gains.deviation() / std::sqrt(folds_.size() - 1);
      if (gains.mean() <= std::max(best_gain, margin * error)) continue;
      best = i;
      best_gain = gains.mean();
    }
    return best;
  }

 private:
  /// Trains without one fold, and writes the losses of its cases.
  void judge(const Entry& entry, std::size_t task, Team& team, std::span<double> losses) {
    const Preparation& prepared = entry.prepared;
    Lesson lesson{.weights = prepared.rows.samples().weights};
    Buffer<std::uint32_t> held;
    for (std::uint32_t row = 0; row < folds_.size(); ++row)
      (folds_[row] == task % fold_count_ ? held : lesson.split.training).push_back(row);
    if (held.empty()) return;
    Member member = prepared.state.members.front();
    // NOLINTNEXTLINE(*-optional-access): a preparation always has one.
    const Course course{*prepared.recipe, prepared.rows, entry.alpha / prepared.weight_unit,
                        nullptr,          nullptr,       supervisor_};
    train_member(course, task, std::move(lesson), member, team);

    const std::size_t width = member.layout.outputs();
    std::vector<float> outputs(held.size() * width);
    const engine::Samples samples = prepared.rows.samples();
    engine::Engine(member.layout, held.size(), engine::Purpose::inference, team)
        .predict({&member.layout, member.weights.data(), samples}, listed_or_all(held, 0),
                 outputs.data());
    for (std::size_t i = 0; i < held.size(); ++i)
      losses[held[i]] = case_loss(prepared.state.target.task,
                                  std::span(outputs).subspan(i * width, width), samples, held[i]);
  }

  Dataset data_;
  FitControl control_;
  Supervisor supervisor_{control_};
  std::optional<double> max_time_;
  Team& team_;
  std::size_t fold_count_ = 0;
  std::vector<std::size_t> folds_;
};

}  // namespace

Options choose_for_curves(const Dataset& data, Options options, const FitControl& control,
                          Team& team) {
  check_bounds(options);
  check_shapes(data);
  // A mini-batch solver's penalty is another quantity: it goes by the batch.
  const bool penalises =
      is_full_batch(choose_solver(options, {.rows = data.inputs.rows(), .curves = true}));
  const double alpha = penalises ? options.alpha.value_or(kUsualPenalty) : kUsualPenalty;
  const std::vector<Options> candidates = encodings(stand_in(options), *data.inputs.curves());
  const bool open_penalty = penalises && !options.alpha;
  if (candidates.size() == 1 && !open_penalty) return options;
  if (open_penalty) options.alpha = alpha;
  Contest contest(data, candidates.front(), options.max_time, control, team);
  if (!contest.possible()) return options;

  std::deque<Preparation> prepared;
  std::vector<Entry> entries;
  for (const Options& candidate : candidates) {
    if (entries.empty() || !contest.late())
      entries.push_back({prepared.emplace_back(contest.prepare(candidate)), alpha});
  }
  const std::size_t best = contest.winner(entries, 2);
  options.basis = candidates[best].basis;
  options.n_basis = candidates[best].n_basis;
  options.coefficient_scaling = candidates[best].coefficient_scaling;
  if (open_penalty) {
    entries.clear();
    for (const double penalty : {1.0, 10.0, 0.1, 0.01, 0.001})
      entries.push_back({prepared[best], penalty});
    options.alpha = entries[contest.winner(entries, 1)].alpha;
  }
  if (control.on_note) {
    control.on_note(
        {fmt::format("Cross-validation on {} settled what was left on auto{}.",
                     count_of(contest.cases(), "case"),
                     open_penalty ? fmt::format("; alpha is {}", options.alpha.value_or(0)) : "")});
  }
  return options;
}

}  // namespace shoal
