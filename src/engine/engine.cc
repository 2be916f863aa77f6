#include "engine/engine.h"

#include <algorithm>
#include <utility>

#include "core/processor.h"

namespace shoal::engine {
namespace {

float batch_scale(const Update& update, Selection batch, LossSum sum) {
  return static_cast<float>(
      1 / (update.mean_over_rows ? static_cast<double>(batch.count) : sum.weight));
}

}  // namespace

Engine::Engine(const Layout& layout, std::size_t batch_rows, Purpose purpose, Team& team, Poll poll)
    : layout_(layout),
      kernels_(kernels()),
      team_(team),
      poll_(std::move(poll)),
      batch_rows_(batch_rows),
      plan_(layout, batch_rows),
      threads_(std::min(team.size(), plan_.useful_threads)),
      tile_per_task_(layout.has_shared_gradients() && purpose != Purpose::inference),
      task_losses_(plan_.tasks) {
  for (std::size_t i = 0; i < (tile_per_task_ ? plan_.tasks : threads_); ++i) {
    tiles_.emplace_back(layout, plan_.tile_rows, purpose);
  }
  if (purpose == Purpose::inference) return;
  partials_.resize(plan_.tasks * layout.narrow_end(), 0.0F);
  entry_gradients_.resize(layout.packed_size() - layout.tables_begin(), 0.0F);
}

template <class Work>
LossSum Engine::for_each_piece(Selection rows, std::size_t piece_rows, const Work& work,
                               const GoOn& go_on) {
  const std::size_t run_rows = round_up(plan_.poll_rows, piece_rows);
  LossSum total;
  for (std::size_t first = 0; first < rows.count; first += run_rows) {
    if (poll_) poll_();
    if (first > 0 && go_on && !go_on(first)) break;
    const Selection run = rows.slice(first, run_rows);
    team_.run(threads_, [&](std::size_t thread) {
      const FlushDenormals flush;
      LossSum sum;
      for (std::size_t at = 0; at < run.count; at += piece_rows) {
        sum += work(run.slice(at, piece_rows), thread);
      }
      if (thread == 0) total += sum;
    });
  }
  return total;
}

template <class Work>
LossSum Engine::run_tasks(Selection group, std::size_t thread, const Work& work) {
  const std::size_t tiles = plan_.tiles_in(group.count);
  const std::size_t tasks = plan_.tasks_in(group.count);
  const Range mine = share(tasks, thread, threads_);
  for (std::size_t task = mine.begin; task < mine.end; ++task) {
    Tile& tile = tiles_[tile_per_task_ ? task : thread];
    const Range indices = share(tiles, task, tasks);
    LossSum sum;
    for (std::size_t index = indices.begin; index < indices.end; ++index) {
      const Range rows = plan_.tile(index, group.count);
      sum += work(group.slice(rows.begin, rows.size()), tile, task, index == indices.begin);
    }
    task_losses_[task].sum = sum;
  }
  team_.barrier();
  LossSum sum;
  for (std::size_t task = 0; task < tasks; ++task) sum += task_losses_[task].sum;
  return sum;
}

LossSum Engine::run_group(const Pass& pass, Selection group, std::size_t end, Update update,
                          std::size_t thread) {
  // A thread's next rows are in its next tile or, with few tiles, in the next batch.
  const std::size_t lookahead = plan_.tiles_per_task > 1 ? plan_.tile_rows : group.count;
  const Selection all{group.indices, 0, end};
  const LossSum sum =
      run_tasks(group, thread, [&](Selection rows, Tile& tile, std::size_t task, bool first) {
        return kernels_.backpropagate(pass, rows, all.slice(rows.first + lookahead, rows.count),
                                      tile, &partials_[task * layout_.narrow_end()], !first);
      });
  const std::size_t tasks = plan_.tasks_in(group.count);
  const GradientSources sources{std::span(tiles_).first(tile_per_task_ ? tasks : 0),
                                partials_.data(), tasks, entry_gradients_.data()};
  update.scale = batch_scale(update, group, sum);
  kernels_.apply_gradient(layout_, sources, update, thread, threads_);
  team_.barrier();
  return sum;
}

LossSum Engine::step(const Pass& pass, Selection batch, std::size_t end, Update update,
                     std::size_t thread) {
  const std::size_t group_rows = plan_.group_rows();
  if (batch.count <= group_rows) return run_group(pass, batch, end, update, thread);

  LossSum sum;
  for (std::size_t at = 0; at < batch.count; at += group_rows) {
    sum += run_group(pass, batch.slice(at, group_rows), end, {.total = total_.data()}, thread);
  }
  update.scale = batch_scale(update, batch, sum);
  kernels_.apply_total(layout_, total_.data(), update, thread, threads_);
  team_.barrier();
  if (layout_.learned_size() < layout_.packed_size()) {
    if (thread == 0) layout_.sum_bins({update.weights, layout_.packed_size()});
    team_.barrier();
  }
  return sum;
}

void Engine::predict(const Pass& pass, Selection rows, float* outputs) {
  for_each_piece(rows, plan_.group_rows(), [&](Selection group, std::size_t thread) {
    const Range tiles =
        share(plan_.tiles_in(group.count), thread, std::min(threads_, tiles_.size()));
    for (std::size_t index = tiles.begin; thread < tiles_.size() && index < tiles.end; ++index) {
      const Range part = plan_.tile(index, group.count);
      const Selection tile_rows = group.slice(part.begin, part.size());
      kernels_.predict(pass, tile_rows, tiles_[thread],
                       outputs + (tile_rows.first - rows.first) * layout_.outputs());
    }
    return LossSum{};
  });
}

LossSum Engine::loss(const Pass& pass, Selection rows) {
  return for_each_piece(rows, plan_.group_rows(), [&](Selection group, std::size_t thread) {
    const LossSum sum = run_tasks(group, thread, [&](Selection part, Tile& tile, auto...) {
      return kernels_.loss(pass, part, tile);
    });
    team_.barrier();
    return sum;
  });
}

LossSum Engine::gradient(const Pass& pass, Selection rows, std::span<double> total) {
  std::ranges::fill(total, 0.0);
  return for_each_piece(rows, plan_.group_rows(), [&](Selection group, std::size_t thread) {
    return run_group(pass, group, rows.first + rows.count, {.total = total.data()}, thread);
  });
}

LossSum Engine::descend(const Pass& pass, Selection rows, const UpdateForStep& update_for_step,
                        const GoOn& go_on) {
  if (batch_rows_ > plan_.group_rows()) total_.resize(layout_.learned_size(), 0.0);
  return for_each_piece(
      rows, batch_rows_,
      [&](Selection batch, std::size_t thread) {
        const Update update = update_for_step((batch.first - rows.first) / batch_rows_);
        return step(pass, batch, rows.first + rows.count, update, thread);
      },
      go_on);
}

}  // namespace shoal::engine
