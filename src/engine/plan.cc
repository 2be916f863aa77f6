#include "engine/plan.h"

#include <algorithm>
#include <numeric>

#include "engine/tile.h"

namespace shoal::engine {
namespace {

constexpr std::size_t kPanelRows = 64;  // one register block of the widest vectors

// Work is counted in weights times rows. A core does about 30,000 of these a microsecond.
constexpr std::size_t kWorkPerThread = 60'000;
constexpr std::size_t kWorkPerPoll = 300'000'000;
constexpr std::size_t kOverheadPerRow = 100;

std::size_t largest_tile(const Layout& layout) {
  // A wide layer's weights stream from the second-level cache whatever the tile, and small tiles
  // give more threads work. Narrow layers sum across lanes once a tile, so they want large ones.
  if (layout.has_shared_gradients()) return kPanelRows;
  constexpr std::size_t kFloatsInCache = 8192;
  const auto& sizes = layout.architecture().sizes;
  const std::size_t units = std::reduce(sizes.begin(), sizes.end());
  return std::clamp(kFloatsInCache / units / kPanelRows * kPanelRows, 2 * kPanelRows,
                    Tile::kMostRows);
}

}  // namespace

Plan::Plan(const Layout& layout, std::size_t batch_rows) {
  const bool wide = layout.has_shared_gradients();
  const std::size_t row_work = layout.row_work() + kOverheadPerRow;
  const std::size_t lines = divide_up(batch_rows, kLine);

  std::size_t tiles = divide_up(batch_rows, largest_tile(layout));
  const bool worth_halving = lines >= 4 && row_work * batch_rows >= 2 * kWorkPerThread;
  if (tiles == 1 && worth_halving) tiles = 2;
  tile_rows = divide_up(lines, tiles) * kLine;

  // Wide layers keep every tile of a group in memory until the gradient is summed.
  const std::size_t most_tasks = wide ? 16 : 64;
  tiles_per_task = wide ? 1 : std::clamp<std::size_t>(tiles / 16, 1, 8);
  tasks = std::min(tasks_in(batch_rows), most_tasks);

  // The gradient of a wide layer is shared out by weights, so it can use more threads than tasks.
  useful_threads = std::clamp<std::size_t>(row_work * group_rows() / kWorkPerThread, 1,
                                           wide ? 2 * tasks : tasks);
  poll_rows = divide_up(kWorkPerPoll, row_work);
}

Range Plan::tile(std::size_t index, std::size_t rows) const {
  const Range lines = share(divide_up(rows, kLine), index, tiles_in(rows));
  return {lines.begin * kLine, std::min(lines.end * kLine, rows)};
}

}  // namespace shoal::engine
