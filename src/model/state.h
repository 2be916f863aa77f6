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
  /// Model files leave it out.
  engine::MomentState moments{};
};

struct ModelState {
  Options options;
  std::shared_ptr<const Encoder> encoder;
  std::size_t file_columns = 0;
  TargetCodec target{};
  Loss loss = Loss::squared_error;
  /// Their raw outputs are averaged.
  std::vector<Member> members{};
  /// Calibration: the averaged logits are multiplied by this.
  double logit_scale = 1;
  /// What the probabilities are multiplied by for the decision. Empty if all count alike.
  std::vector<double> class_weights{};
};

}  // namespace shoal
