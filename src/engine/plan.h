#pragma once

#include <cstddef>

#include "core/ranges.h"
#include "engine/layout.h"

namespace shoal::engine {

/// How a batch is cut up. Every floating-point sum follows these cuts, so they depend on the
/// network and the batch size alone, never on the threads.
///
/// A *tile* goes through the network in one piece. A *task* is a run of tiles that adds into one
/// partial gradient. A *group* is the tasks that are done before the partial gradients are summed.
struct Plan {
  Plan(const Layout& layout, std::size_t batch_rows);

  [[nodiscard]] std::size_t group_rows() const { return tile_rows * tiles_per_task * tasks; }
  [[nodiscard]] std::size_t tiles_in(std::size_t rows) const { return divide_up(rows, tile_rows); }
  [[nodiscard]] std::size_t tasks_in(std::size_t rows) const {
    return divide_up(tiles_in(rows), tiles_per_task);
  }

  /// The rows of one tile, in a group of `rows`. Tiles are evened out in whole vectors.
  [[nodiscard]] Range tile(std::size_t index, std::size_t rows) const;

  std::size_t tile_rows;
  std::size_t tiles_per_task;
  std::size_t tasks;
  /// More threads than this would spend longer waiting for each other than working.
  std::size_t useful_threads;
  /// About as many rows as take ten milliseconds. Callers are polled at this interval.
  std::size_t poll_rows;
};

}  // namespace shoal::engine
