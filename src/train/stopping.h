#pragma once

#include <cstddef>
#include <limits>
#include <optional>

#include "shoal/train.h"
#include "train/recipe.h"

namespace shoal {

/// Watches the losses of one member and says when more epochs are pointless.
class StoppingRule {
 public:
  explicit StoppingRule(const Recipe& recipe) : recipe_(recipe) {}

  /// `progress` is the part of the schedule that is done.
  std::optional<StopReason> after_epoch(double progress, double train_loss,
                                        std::optional<double> validation_loss) {
    const Options& options = recipe_.options;
    if (options.target_loss && train_loss <= *options.target_loss) return StopReason::target_loss;
    if (!validation_loss && options.tol == 0) return std::nullopt;

    // Slow but steady gains add up, because the mark moves only when it is beaten by `tol`.
    const double loss = validation_loss.value_or(train_loss);
    if (loss < mark_ * (1 - options.tol)) {
      mark_ = loss;
      idle_epochs_ = 0;
    } else if (!recipe_.rate.rising(progress) && ++idle_epochs_ >= recipe_.patience) {
      return validation_loss ? StopReason::early_stopping : StopReason::tol;
    }
    return std::nullopt;
  }

 private:
  const Recipe& recipe_;
  double mark_ = std::numeric_limits<double>::infinity();
  std::size_t idle_epochs_ = 0;
};

}  // namespace shoal
