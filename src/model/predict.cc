#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>

#include "core/processor.h"
#include "core/team.h"
#include "engine/engine.h"
#include "model/columns.h"
#include "model/state.h"
#include "model/tally.h"
#include "shoal/error.h"
#include "shoal/model.h"

namespace shoal {
namespace {

/// Some networks of a model on one thread. A piece of rows goes through all while it is in cache.
class Ensemble {
 public:
  Ensemble(const ModelState& state, std::span<const Member> members, std::size_t piece_rows)
      : members_(members),
        room_(piece_rows * state.encoder->row_width()),
        outputs_(piece_rows * state.target.outputs()),
        tally_(state) {
    // Boosted networks all have one shape, so one engine's memory serves them.
    const auto shapes = members.first(state.boosted() ? 1 : members.size());
    engines_.reserve(shapes.size());
    for (const Member& member : shapes)
      engines_.emplace_back(member.layout, piece_rows, engine::Purpose::inference, alone_);
  }

  /// Combines the outputs for `rows` with those that `earlier` holds, if there is one.
  std::span<double> combine(const TableEncoder& encoder, Range rows, Tally* earlier) {
    Tally& tally = earlier != nullptr ? *earlier : tally_;
    if (earlier == nullptr || earlier->empty()) tally.reset(rows.size());
    const float* inputs = encoder.encode(rows, room_.data());
    for (std::size_t i = 0; const Member& member : members_) {
      engines_[i++ % engines_.size()].predict({&member.layout, member.weights.data(), {inputs}},
                                              {.count = rows.size()}, outputs_.data());
      tally.add(outputs_, member.vote);
    }
    return tally.result();
  }

 private:
  Team alone_{1};
  std::span<const Member> members_;
  std::vector<engine::Engine> engines_;
  Buffer<float> room_;
  Buffer<float> outputs_;
  Tally tally_;
};

void to_probabilities(const ModelState& state, std::span<double> row) {
  const bool logits = state.loss != Loss::squared_error || state.boosted();
  if (state.target.task == Task::multilabel) {
    for (double& value : row)
      value = logits ? 1 / (1 + std::exp(-state.logit_scale * value)) : std::clamp(value, 0.0, 1.0);
    return;
  }
  // Under squared error the outputs estimate the probabilities themselves, and may stray from them.
  const double top = std::ranges::max(row);
  double total = 0;
  for (double& value : row) {
    value = logits ? std::exp(state.logit_scale * (value - top))
                   : std::max(value, value == top ? 2e-12 : 1e-12);
    total += value;
  }
  for (double& value : row) value /= total;
}

void decide(const ModelState& state, std::span<const double> row, std::int32_t* labels) {
  const auto weight = [&](std::size_t i) {
    return state.class_weights.empty() ? 1 : state.class_weights[i];
  };
  if (state.target.task == Task::multilabel) {
    for (std::size_t i = 0; i < row.size(); ++i)
      labels[i] = row[i] * weight(2 * i + 1) > (1 - row[i]) * weight(2 * i) ? 1 : 0;
    return;
  }
  std::size_t best = 0;
  for (std::size_t i = 1; i < row.size(); ++i)
    best = row[i] * weight(i) > row[best] * weight(best) ? i : best;
  *labels = static_cast<std::int32_t>(best);
}

/// Turns the combined outputs of one row into its predictions.
void interpret(const ModelState& state, std::span<double> row, std::size_t index,
               Predictions& result) {
  const Task task = state.target.task;
  if (task == Task::regression) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      const TargetColumn& column = state.target.columns[i];
      row[i] =
          column.center +
          column.spread * (state.loss == Loss::poisson ? std::exp(std::min(row[i], 87.0)) : row[i]);
    }
  } else {
    if (!result.values.empty() || !state.class_weights.empty() || task == Task::multilabel)
      to_probabilities(state, row);
    decide(state, row, &result.labels[task == Task::multilabel ? index * row.size() : index]);
  }
  if (!result.values.empty()) std::ranges::copy(row, &result.values[index * row.size()]);
}

/// With `tallies`, which has one for each piece of rows, it goes on from the members before these.
Predictions run_members(const ModelState& state, std::span<const Member> members,
                        const Table& table, const PredictOptions& options,
                        std::vector<Tally>* tallies) {
  const Task task = state.target.task;
  const Table inputs = match_inputs(state, table);
  const TableEncoder encoder(*state.encoder, inputs);
  const std::size_t rows = inputs.rows();
  const std::size_t width = state.target.outputs();
  Predictions result{rows, width, {}, {}};
  if (task == Task::regression || options.probabilities) {
    check_fits_in_memory(static_cast<double>(rows * width * sizeof(double)), "the predictions");
    result.values.resize(rows * width);
  }
  if (task != Task::regression)
    result.labels.resize(task == Task::multilabel ? rows * width : rows);

  // A thread is worth starting for about 100 microseconds of work, and a poll is due after 10,000.
  constexpr std::size_t kWorkPerThread = 10'000'000;
  std::size_t row_work = 100 * inputs.columns().size();
  if (const Curves* curves = inputs.curves(); curves != nullptr && rows > 0)
    row_work += 300 * curves->channels * (curves->cases.front().steps + 100);
  for (const Member& member : members) row_work += member.layout.row_work();
  const std::size_t piece_rows =
      std::min({encoder.piece_rows(), round_up(kWorkPerThread / row_work + 1, 64),
                std::max<std::size_t>(rows, 1)});
  const std::size_t useful = std::max<std::size_t>(1, rows * row_work / kWorkPerThread);
  Team team(useful == 1 ? 1 : std::min(useful, thread_limit(options.n_jobs)));
  std::vector<std::optional<Ensemble>> ensembles(team.size());
  if (tallies != nullptr) tallies->resize(divide_up(rows, piece_rows), Tally(state));
  const auto poll = [&] {
    if (options.should_stop && options.should_stop()) throw Interrupted();
  };
  const std::size_t wave = team.size() * 100 * kWorkPerThread / (row_work * piece_rows);
  team.for_each(
      divide_up(rows, piece_rows), wave, poll, [&](std::size_t piece, std::size_t thread) {
        std::optional<Ensemble>& ensemble = ensembles[thread];
        if (!ensemble) ensemble.emplace(state, members, piece_rows);
        const Range range{piece * piece_rows, std::min(rows, (piece + 1) * piece_rows)};
        const std::span<double> outputs =
            ensemble->combine(encoder, range, tallies != nullptr ? &(*tallies)[piece] : nullptr);
        for (std::size_t i = 0; i < range.size(); ++i) {
          const auto row = outputs.subspan(i * width, width);
          if (!std::ranges::all_of(row, [](double value) { return std::isfinite(value); })) {
            throw DataError(inputs.describe_row(range.begin + i) +
                            ": the inputs are so large that the network overflows");
          }
          interpret(state, row, range.begin + i, result);
        }
      });
  return result;
}

}  // namespace

Predictions Model::predict(const Table& table, const PredictOptions& options) const {
  return run_members(*state_, state_->members, table, options, nullptr);
}

std::function<std::optional<Predictions>()> Model::stages(Table table,
                                                          PredictOptions options) const {
  if (!state_->boosted()) throw OptionError("only a boosted model has stages");
  return [state = state_, table = std::move(table), options = std::move(options),
          tallies = std::vector<Tally>(),
          next = std::size_t{0}] mutable -> std::optional<Predictions> {
    if (next == state->members.size()) return std::nullopt;
    return run_members(*state, std::span(state->members).subspan(next++, 1), table, options,
                       &tallies);
  };
}

}  // namespace shoal
