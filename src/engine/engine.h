#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "core/buffer.h"
#include "core/team.h"
#include "engine/kernels.h"
#include "engine/plan.h"

namespace shoal::engine {

/// Asked between runs of steps, with the rows done so far. It can end an epoch early.
using GoOn = std::function<bool(std::size_t rows_done)>;

/// The update for one step of an epoch. Every thread asks for its own copy.
using UpdateForStep = std::function<Update(std::size_t step)>;

/// Losses, gradients and mini-batch steps of one architecture, on a team of threads.
///
/// Each group of rows takes two phases. First the threads share out the rows and carry them forward
/// and back. Then they share out the weights, and each completes and applies its part of the
/// gradient. All memory is allocated up front, and results do not depend on the team's size.
class Engine {
 public:
  /// `batch_rows` is the most rows in one gradient.
  Engine(const Layout& layout, std::size_t batch_rows, Purpose purpose, Team& team, Poll poll = {});

  [[nodiscard]] std::size_t threads() const { return threads_; }

  /// Writes the raw outputs, row-major.
  void predict(const Pass& pass, Selection rows, float* outputs);

  LossSum loss(const Pass& pass, Selection rows);

  /// Writes the gradient of the loss sum to `total`, for the learned part of the packed weights.
  LossSum gradient(const Pass& pass, Selection rows, std::span<double> total);

  /// Takes one step for each batch of `rows`. Returns the sum of the losses that the steps saw.
  LossSum descend(const Pass& pass, Selection rows, const UpdateForStep& update_for_step,
                  const GoOn& go_on = {});

 private:
  struct alignas(64) TaskLoss {
    LossSum sum;
  };

  /// Cuts `rows` into pieces of `piece_rows` and has every thread call `work(piece, thread)`,
  /// with polls in between. Returns the sum of the results.
  template <class Work>
  LossSum for_each_piece(Selection rows, std::size_t piece_rows, const Work& work,
                         const GoOn& go_on = {});

  /// The first phase: calls `work(rows, tile, task, first of task)` for this thread's tiles.
  template <class Work>
  LossSum run_tasks(Selection group, std::size_t thread, const Work& work);

  /// Both phases. `end` is the position after the last row that may be prefetched.
  LossSum run_group(const Pass& pass, Selection group, std::size_t end, Update update,
                    std::size_t thread);
  LossSum step(const Pass& pass, Selection batch, std::size_t end, Update update,
               std::size_t thread);

  const Layout& layout_;
  const Kernels& kernels_;
  Team& team_;
  Poll poll_;
  std::size_t batch_rows_;
  Plan plan_;
  std::size_t threads_;
  bool tile_per_task_;
  std::vector<Tile> tiles_;
  std::vector<TaskLoss> task_losses_;
  Buffer<float> partials_;
  Buffer<float> entry_gradients_;
  Buffer<double> total_;  // for batches of more than one group
};

}  // namespace shoal::engine
