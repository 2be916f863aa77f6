#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "engine/layout.h"
#include "engine/moment_state.h"
#include "features/encoder.h"
#include "features/targets.h"
#include "shoal/options.h"

namespace shoal {

/// One network of a model.
struct Member {
  engine::Layout layout;
  engine::Packed weights;
  /// One for each epoch so far, and for each epoch that was validated.
  std::vector<double> loss_curve{};
  std::vector<double> validation_curve{};
  /// Its share in the ensemble and, under boosting, the weighted error that earned it.
  double vote = 1;
  double error = 0;
  /// Model files leave it out.
  engine::MomentState moments{};
};

struct ModelState {
  Options options;
  std::shared_ptr<const Encoder> encoder;
  std::size_t file_columns = 0;
  TargetCodec target{};
  Loss loss = Loss::squared_error;
  /// A `Tally` combines their raw outputs.
  std::vector<Member> members{};
  /// Calibration: the combined logits or votes are multiplied by this.
  double logit_scale = 1;
  /// What the probabilities are multiplied by for the decision. Empty if all count alike.
  std::vector<double> class_weights{};
  /// Under boosting, the validation error after each round that got a vote, kept or not.
  std::vector<double> round_errors{};

  /// The L2 penalty that was given or chosen.
  double alpha = 0;
  /// For curves: `[channel][moment]`, then `[channel][band]`. See `Model::sensitivity`.
  std::vector<float> sensitivity{};

  [[nodiscard]] bool boosted() const { return options.n_estimators.has_value(); }
};

}  // namespace shoal
