// The gradient of the look-up tables: the first layer's deltas, added to the entries that were
// read.

#if defined(SHOAL_ENGINE_TABLE_GRADIENT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SHOAL_ENGINE_TABLE_GRADIENT_INL_H
#undef SHOAL_ENGINE_TABLE_GRADIENT_INL_H
#else
#define SHOAL_ENGINE_TABLE_GRADIENT_INL_H
#endif

#include "core/ranges.h"
#include "engine/kernels.h"
#include "engine/update-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoal::engine::HWY_NAMESPACE {

/// One table's gradient. `entry(offset)` is the scratch for the packed weights at `offset`.
struct TableGradient {
  const Layout& layout;
  const GradientSources& sources;
  std::size_t index;

  [[nodiscard]] HWY_INLINE const Lookup& table() const { return layout.tables()[index]; }
  [[nodiscard]] HWY_INLINE float* entry(std::size_t offset) const {
    return sources.entry_gradients + (offset - layout.tables_begin());
  }
};

template <bool kBinned>
HWY_NOINLINE void scatter_deltas(const TableGradient& job) {
  const std::size_t width = job.layout.entry_stride();
  const std::size_t units = job.layout.layers()[0].outputs;
  for (const Tile& tile : job.sources.tiles) {
    const std::size_t capacity = tile.capacity;
    for (std::size_t row = 0; row < tile.rows; ++row) {
      const std::size_t at = job.index * capacity + row;
      float* entry = job.entry(static_cast<std::size_t>(tile.entries[at]));
      const float* deltas = tile.first_layer_by_row + row * kLanes;
      const Vec upper = tile.fractions[at];
      for (std::size_t unit = 0; unit < units; unit += kLanes) {
        const Vec delta = load(deltas + unit * capacity);
        if constexpr (kBinned) {
          store(fma(1.0F - upper, delta, load(entry + unit)), entry + unit);
          store(fma(upper, delta, load(entry + width + unit)), entry + width + unit);
        } else {
          store(delta + load(entry + unit), entry + unit);
        }
      }
    }
  }
}

inline void apply_bins(const TableGradient& job, const Update& update) {
  scatter_deltas<true>(job);
  const Lookup& table = job.table();
  const std::size_t width = job.layout.entry_stride();
  float* const sums = job.entry(table.entries);
  float* const steps = job.entry(table.weights);
  // The transpose of `Lookup::sum_bins`: each bin collects the entries that lie beyond it.
  for (std::size_t unit = 0; unit < width; unit += kLanes) {
    Vec beyond = 0.0F;
    for (std::size_t bin = table.size; bin-- > table.middle();) {
      beyond = beyond + load(sums + (bin + 1) * width + unit);
      store(beyond, steps + bin * width + unit);
    }
    beyond = 0.0F;
    for (std::size_t bin = 0; bin < table.middle(); ++bin) {
      beyond = beyond - load(sums + bin * width + unit);
      store(beyond, steps + bin * width + unit);
    }
  }
  std::fill_n(sums, (table.size + 1) * width, 0.0F);
  const Segment* segment = &job.layout.segments()[table.segment];
  apply_piece(update, {steps, 1, table.size * width, table.weights, 0, segment});
  if (update.rule != Update::Rule::accumulate) table.sum_bins(update.weights, width);
}

/// Only the levels in the batch take a step, so its cost does not grow with their number.
inline void apply_levels(const TableGradient& job, const Update& update) {
  scatter_deltas<false>(job);
  const std::size_t width = job.layout.entry_stride();
  const Segment* segment = &job.layout.segments()[job.table().segment];
  const auto apply = [&](std::size_t offset) HWY_ATTR {
    float* gradient = job.entry(offset);
    Vec largest = 0.0F;
    for (std::size_t unit = 0; unit < width; unit += kLanes) {
      largest = max(largest, abs(load(gradient + unit)));
    }
    if (hn::AllFalse(Floats{}, largest > 0.0F)) return;  // absent, or done already
    apply_piece(update, {gradient, 1, width, offset, 0, segment});
    std::fill_n(gradient, width, 0.0F);
  };
  const auto tiles = job.sources.tiles;
  if (job.table().size < tiles.size() * tiles.front().capacity) {
    for (std::size_t level = 0; level < job.table().size; ++level) {
      apply(job.table().entries + level * width);
    }
    return;
  }
  for (const Tile& tile : tiles) {
    for (std::size_t row = 0; row < tile.rows; ++row) {
      apply(static_cast<std::size_t>(tile.entries[job.index * tile.capacity + row]));
    }
  }
}

inline void apply_table_gradients(const Layout& layout, const GradientSources& sources,
                                  const Update& update, std::size_t thread, std::size_t threads) {
  for (std::size_t index = thread; index < layout.tables().size(); index += threads) {
    const TableGradient job{layout, sources, index};
    if (job.table().binned()) {
      apply_bins(job, update);
    } else {
      apply_levels(job, update);
    }
  }
}

}  // namespace shoal::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
