#include "shoal/evaluate.h"

#include <fmt/format.h>

#include <utility>

#include "core/processor.h"
#include "core/text.h"
#include "metrics/scores.h"
#include "shoal/error.h"
#include "train/folds.h"
#include "train/prepare.h"

namespace shoal {
namespace {

Scores score(const TargetCodec& codec, const LabelledRows& rows,
             const std::function<Predictions()>& predict) {
  // The targets are checked first, because that is quick.
  if (codec.task == Task::classification) {
    const Buffer<std::int32_t> truth = encode_labels(codec, rows.data.targets);
    const Predictions predictions = predict();
    return score_classes(truth, predictions.labels, predictions.values, rows.weights);
  }
  const Buffer<double> truth = encode_numbers<double>(codec, rows.data.targets, false);
  const Predictions predictions = predict();
  if (codec.task == Task::regression)
    return score_numbers(truth, predictions.values, predictions.width, rows.weights);
  return score_labels(truth, predictions.labels, predictions.values, predictions.width,
                      rows.weights);
}

Dataset rows_in(Dataset data, const Units& units, Range ranks, bool inside) {
  std::vector<bool> keep;
  keep.reserve(units.ranks.size());
  for (const std::uint32_t rank : units.ranks)
    keep.push_back((rank >= ranks.begin && rank < ranks.end) == inside);
  filter_rows(data, keep);
  return data;
}

}  // namespace

Scores evaluate(const Model& model, Dataset data, const PredictOptions& options) {
  const LabelledRows rows = label_for(model.state(), std::move(data));
  PredictOptions with_probabilities = options;
  with_probabilities.probabilities = true;
  Scores scores = score(model.state().target, rows,
                        [&] { return model.predict(rows.data.inputs, with_probabilities); });
  scores.rows_without_target = rows.without_target;
  for (std::vector<double>& row : scores.confusion) {
    for (double& weight : row) weight *= rows.weight_unit;
  }
  return scores;
}

std::vector<Scores> cross_validate(Dataset data, std::size_t folds, const Options& options,
                                   const FitControl& control) {
  if (folds < 2) throw OptionError(fmt::format("folds is {}, but must be at least 2", folds));
  const Units units = plan_folds(data, options, control);
  const std::size_t parts = folds + (units.by_time ? 1 : 0);
  if (units.count < parts) {
    throw DataError(fmt::format("{} need {} distinct rows, groups or times, but there are {}",
                                count_of(folds, "fold"), parts, units.count));
  }

  std::vector<Scores> scores;
  FitControl fold_control{.should_stop = control.should_stop,
                          .on_unused_option = control.on_unused_option};
  if (control.on_progress) {
    fold_control.on_progress = [&](Progress progress) {
      progress.fraction =
          (static_cast<double>(scores.size()) + progress.fraction) / static_cast<double>(folds);
      control.on_progress(progress);
    };
  }
  for (std::size_t part = parts - folds; part < parts; ++part) {
    const Range held = share(units.count, part, parts);
    const FitResult result =
        fit(rows_in(data, units, {held.begin, units.by_time ? units.count : held.end}, false),
            options, fold_control);
    if (result.summary.stop_reason == StopReason::interrupted) throw Interrupted();
    scores.push_back(evaluate(result.model, rows_in(data, units, held, true),
                              {.n_jobs = options.n_jobs, .should_stop = control.should_stop}));
    fold_control.on_unused_option = {};
  }
  return scores;
}

}  // namespace shoal
