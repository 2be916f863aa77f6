#pragma once

#include <cstddef>
#include <optional>

#include "metrics/calibration.h"
#include "model/state.h"
#include "train/labelled_rows.h"
#include "train/recipe.h"
#include "train/splits.h"
#include "train/supervisor.h"

namespace shoal {

/// What all members of one fit share.
struct Course {
  const Recipe& recipe;
  const EncodedRows& rows;
  /// The penalty for weights with a mean of 1.
  double alpha;
  /// At most one of these: rows to validate on, or the units to hold some out by.
  const EncodedRows* validation;
  const Units* units;
  Supervisor& supervisor;
};

struct MemberOutcome {
  std::size_t epochs = 0;
  double train_loss = 0;
  std::optional<double> validation_loss{};
  std::size_t validation_rows = 0;
  StopReason stop_reason = StopReason::interrupted;
  std::size_t threads = 1;
  HeldOutLogits held_out{};
};

/// The one training loop. With validation, `member` is left at its best epoch. Throws
/// DivergenceError.
MemberOutcome train_member(const Course& course, std::size_t index, Member& member, Team& team);

}  // namespace shoal
