#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shoal/dataset.h"
#include "shoal/model.h"
#include "shoal/options.h"

namespace shoal {

enum class StopReason : std::uint8_t {
  max_iter,
  early_stopping,
  tol,
  converged,
  target_loss,
  max_time,
  interrupted
};

struct Progress {
  /// The part of the planned work that is done, from 0 to 1.
  double fraction = 0;
  /// The last epoch that any member finished, counted from 1, and its losses.
  std::size_t epoch = 0;
  std::size_t epochs = 0;
  double train_loss = 0;
  std::optional<double> validation_loss{};
};

/// A sentence about what was decided.
struct Note {
  std::string text;
  /// Whether it says that some of the data goes unused.
  bool omission = false;
};

/// The functions run on the calling thread and may throw.
struct FitControl {
  /// Rows to validate on, in place of a part of the training rows.
  std::optional<Dataset> validation{};
  /// Asked about every 10 ms. If it says yes, `fit` returns the best model so far, or throws
  /// Interrupted if no epoch has ended.
  std::function<bool()> should_stop{};
  std::function<void(const Progress&)> on_progress{};
  /// Hears what was decided about the task and the columns, before training starts.
  std::function<void(const Note&)> on_note{};
  /// Hears of each option that has no effect on this run, before training starts.
  std::function<void(std::string_view option, std::string_view reason)> on_unused_option{};
};

/// Epochs, losses and the reason are those of the first member.
struct Summary {
  std::size_t rows = 0;
  std::size_t rows_without_target = 0;
  std::size_t validation_rows = 0;
  /// Under boosting, the networks that were kept.
  std::size_t members = 0;
  std::size_t epochs = 0;
  double train_loss = 0;
  std::optional<double> validation_loss{};
  /// A boosted model's error rate on the validation rows, or its RMSE in the scaled target's units.
  std::optional<double> validation_error{};
  StopReason stop_reason = StopReason::max_iter;
  std::size_t threads = 0;
  double seconds = 0;
};

struct FitResult {
  Model model;
  Summary summary;
};

/// Trains a model. Move the data in, and its memory is freed as it is encoded.
FitResult fit(Dataset data, const Options& options = {}, const FitControl& control = {});

/// Trains on from `start`, with its encoders, classes, weights and optimiser state.
FitResult fit(const Model& start, Dataset data, const Options& options,
              const FitControl& control = {});

/// One epoch at a constant rate on all of `data`. Without `start` it also fits the encoders.
FitResult partial_fit(const std::optional<Model>& start, Dataset data, const Options& options,
                      const FitControl& control = {});

}  // namespace shoal
