// The second phase of a step: each thread completes and applies its share of the gradient.

#if defined(SHOAL_ENGINE_GRADIENT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SHOAL_ENGINE_GRADIENT_INL_H
#undef SHOAL_ENGINE_GRADIENT_INL_H
#else
#define SHOAL_ENGINE_GRADIENT_INL_H
#endif

#include "core/ranges.h"
#include "engine/kernels.h"
#include "engine/product-inl.h"
#include "engine/table_gradient-inl.h"
#include "engine/update-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoal::engine::HWY_NAMESPACE {

/// gradient[output][input] = sum over all tiles' rows of delta[output][row] * inputs[row][input].
struct WideGradient {
  std::span<const Tile> tiles;
  const Layer* layer;
  const Segment* segment;
  std::size_t index;
  const Update* update;

  HWY_INLINE Vec operator()(Vec sum, const float* /*place*/) const { return sum; }

  /// Inlined, its caller's counters would be parked in vector registers that the product needs.
  template <std::size_t kRows, std::size_t kVectors>
  HWY_NOINLINE void run(std::size_t output, std::size_t vector) const {
    constexpr std::size_t kWidth = kVectors * kLanes;
    const std::size_t offset = layer->weights + output * layer->stride + vector * kLanes;
    Block<kRows, kVectors> block;
    for (const Tile& tile : tiles) {
      const Operand deltas{tile.layers[index].units, tile.capacity, 1};
      const Operand inputs{tile.layers[index].inputs_by_row, tile.capacity * kLanes, kLanes};
      block.add_product(deltas.from_line(output), inputs.from_line(vector), tile.rows);
    }
    HWY_ALIGN float gradient[kRows * kWidth];
    block.write(gradient, kWidth, *this);
    apply_piece(*update, {gradient, kRows, kWidth, offset, layer->stride, segment});
  }
};

/// Applies a thread's share of packed `[0, end)`, whose gradient `fill(offset, count, to)` gives.
template <class Fill>
HWY_INLINE void apply_runs(const Layout& layout, std::size_t end, const Update& update,
                           std::size_t thread, std::size_t threads, const Fill& fill) {
  constexpr std::size_t kRun = 512;
  HWY_ALIGN float gradient[kRun];
  const Range lines = share(end / kLine, thread, threads);
  const Segment* segment = layout.segments().data();
  for (std::size_t at = lines.begin * kLine; at < lines.end * kLine;) {
    while (segment->end <= at) ++segment;
    const std::size_t stop = std::min({at + kRun, lines.end * kLine, segment->end});
    fill(at, stop - at, gradient);
    apply_piece(update, {gradient, 1, stop - at, at, 0, segment});
    at = stop;
  }
}

inline void apply_gradient(const Layout& layout, const GradientSources& sources,
                           const Update& update, std::size_t thread, std::size_t threads) {
  const std::size_t size = layout.narrow_end();
  apply_runs(layout, size, update, thread, threads,
             [sources, size](std::size_t offset, std::size_t count, float* gradient) HWY_ATTR {
               for (std::size_t i = 0; i < count; i += kLanes) {
                 const float* partial = sources.partials + offset + i;
                 Vec sum = load(partial);
                 for (std::size_t p = 1; p < sources.partial_count; ++p) {
                   sum = sum + load(partial + p * size);
                 }
                 store(sum, gradient + i);
               }
             });

  for (std::size_t i = 0; i < layout.layers().size(); ++i) {
    const Layer& layer = layout.layers()[i];
    if (!layer.wide) continue;
    for_each_block(
        WideGradient{sources.tiles, &layer, &layout.segments()[layer.segment], i, &update},
        share(layer.outputs, thread, threads), {0, divide_up(layer.inputs, kLanes)});
  }
  if (!layout.tables().empty()) apply_table_gradients(layout, sources, update, thread, threads);
}

inline void apply_total(const Layout& layout, double* total, const Update& update,
                        std::size_t thread, std::size_t threads) {
  apply_runs(layout, layout.learned_size(), update, thread, threads,
             [total](std::size_t offset, std::size_t count, float* gradient) HWY_ATTR {
               std::copy_n(total + offset, count, gradient);
               std::fill_n(total + offset, count, 0.0);
             });
}

}  // namespace shoal::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
