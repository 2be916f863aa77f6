#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/layout.h"
#include "engine/samples.h"
#include "engine/tile.h"
#include "formula/criterion.h"

namespace shoal::engine {

struct Dropout {
  float rate = 0;
  std::uint32_t key = 0;  // with a row's position in the epoch, it fixes the row's mask
};

/// One network on one set of samples.
struct Pass {
  const Layout* layout = nullptr;
  const float* weights = nullptr;
  Samples samples{};
  Criterion criterion = Criterion::squared_error;
  float loss_parameter = 0;  // Huber's threshold, the quantile, or the label smoothing
  Dropout dropout{};
};

/// What to do with each piece of the gradient while it is still in cache.
struct Update {
  enum class Rule : std::uint8_t { accumulate, momentum, nesterov, adam };

  Rule rule = Rule::accumulate;
  double* total = nullptr;  // `accumulate` adds to this and reads nothing below

  float* weights = nullptr;
  float* first_moment = nullptr;  // Adam's mean, or the velocity
  float* second_moment = nullptr;
  float rate = 0;
  bool segment_rates = false;  // whether each segment's `rate_factor` applies
  float momentum = 0;
  float fresh_1 = 0;
  float fresh_2 = 0;
  float epsilon = 0;
  float alpha = 0;
  float category_alpha = 0;
  bool mean_over_rows = false;
  float scale = 1;  // one over the batch's weight or, with `mean_over_rows`, over its rows
};

/// The tiles that hold one group of rows after their backward pass, and the partial gradients of
/// the biases and narrow layers: `partial_count` arrays of `narrow_end()` floats.
struct GradientSources {
  std::span<const Tile> tiles;
  const float* partials = nullptr;
  std::size_t partial_count = 0;
  /// Scratch for the packed weights from `tables_begin()` on. It is zero between calls.
  float* entry_gradients = nullptr;
};

/// The SIMD code, as whole operations for one instruction set.
struct Kernels {
  const char* target;

  /// Writes the outputs of `rows` to the row-major `outputs`.
  void (*predict)(const Pass& pass, Selection rows, Tile& tile, float* outputs);

  LossSum (*loss)(const Pass& pass, Selection rows, Tile& tile);

  /// Runs forward and back. Writes the gradient of the biases and narrow layers to `partial`, or
  /// adds it there, and leaves in the tile what the wide layers and tables need. Prefetches
  /// `upcoming`.
  LossSum (*backpropagate)(const Pass& pass, Selection rows, Selection upcoming, Tile& tile,
                           float* partial, bool add);

  /// Completes and applies this thread's share of the gradient. Each sum has one owner and a fixed
  /// order, so the number of threads does not change a bit.
  void (*apply_gradient)(const Layout& layout, const GradientSources& sources, const Update& update,
                         std::size_t thread, std::size_t threads);

  /// Applies this thread's share of a gradient that was accumulated in `total`, and zeroes it.
  void (*apply_total)(const Layout& layout, double* total, const Update& update, std::size_t thread,
                      std::size_t threads);

  /// Runs `count` rounds of independent multiply-adds and returns the operations done.
  double (*burn_multiply_adds)(std::size_t count);
};

/// The kernels for the best instruction set of this processor.
const Kernels& kernels();

}  // namespace shoal::engine
