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

/// The rows of one member.
struct Lesson {
  /// Without a list, all rows train.
  Split split{};
  /// The weight of each row, or null for 1.
  const float* weights = nullptr;
  /// Rows to validate on, in place of those of the split.
  const EncodedRows* validation = nullptr;
  /// Whether the weights are those of a round of boosting.
  bool boosted = false;
};

Split choose_split(const Course& course, std::size_t index);

inline engine::Selection listed_or_all(const Buffer<std::uint32_t>& list, std::size_t all) {
  return {list.empty() ? nullptr : list.data(), 0, list.empty() ? all : list.size()};
}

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
MemberOutcome train_member(const Course& course, std::size_t index, Lesson lesson, Member& member,
                           Team& team);

}  // namespace shoal
