// Adds the entries of the look-up tables to the first layer. Here the units lie in the lanes.

#if defined(SHOAL_ENGINE_LOOKUP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SHOAL_ENGINE_LOOKUP_INL_H
#undef SHOAL_ENGINE_LOOKUP_INL_H
#else
#define SHOAL_ENGINE_LOOKUP_INL_H
#endif

#include <cstdint>
#include <span>

#include "engine/kernels.h"
#include "engine/product-inl.h"
#include "engine/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoal::engine::HWY_NAMESPACE {

/// The bins below `value`, and the part of its own bin that it covers.
HWY_INLINE Vec bins_covered(Vec value, const Lookup& table, std::span<const float> edges) {
  Vec covered = 0.0F;
  for (std::size_t bin = 0; bin < table.size; ++bin) {
    covered = covered + min(1.0F, max(0.0F, (value - edges[bin]) * table.inverse_widths[bin]));
  }
  return covered;
}

inline void find_entries(const Layout& layout, Tile& tile) {
  const hn::RebindToSigned<Floats> integers;
  const auto stride = hn::Set(integers, static_cast<std::int32_t>(layout.entry_stride()));
  for (std::size_t i = 0; i < layout.tables().size(); ++i) {
    const Lookup& table = layout.tables()[i];
    const auto first = hn::Set(integers, static_cast<std::int32_t>(table.entries));
    for (std::size_t row = 0; row < tile.rows; row += kLanes) {
      Vec place = load(tile.inputs + table.column * tile.capacity + row);
      if (table.binned()) {
        place = bins_covered(place, table, layout.architecture().bin_edges[table.column]);
      }
      const auto entry =
          hn::ConvertTo(integers, min(static_cast<float>(table.size - 1), place).raw);
      const std::size_t at = i * tile.capacity + row;
      hn::StoreU(hn::Add(first, hn::Mul(entry, stride)), integers, &tile.entries[at]);
      store(place - hn::ConvertTo(Floats{}, entry), tile.fractions + at);
    }
  }
}

/// Sums the entries of one row for kVectors vectors of units.
template <std::size_t kVectors>
HWY_INLINE void sum_entries(const Pass& pass, const Tile& tile, std::size_t row, std::size_t unit) {
  const Layout& layout = *pass.layout;
  const std::size_t next = layout.entry_stride();
  Block<1, kVectors> block;
  auto& sums = block.sums[0];
  std::size_t at = row;
  for (std::size_t i = 0; i < layout.binned_tables(); ++i, at += tile.capacity) {
    const float* entry = pass.weights + tile.entries[at] + unit;
    const Vec upper = tile.fractions[at];
    const Vec lower = 1.0F - upper;
    SHOAL_UNROLL
    for (std::size_t v = 0; v < kVectors; ++v, entry += kLanes) {
      sums[v] = fma(upper, load(entry + next), fma(lower, load(entry), sums[v]));
    }
  }
  for (; at < tile.entries.size(); at += tile.capacity) {
    const float* entry = pass.weights + tile.entries[at] + unit;
    SHOAL_UNROLL
    for (std::size_t v = 0; v < kVectors; ++v) sums[v] = sums[v] + load(entry + v * kLanes);
  }
  SHOAL_UNROLL
  for (std::size_t v = 0; v < kVectors; ++v) {
    store(sums[v], tile.first_layer_by_row + (unit + v * kLanes) * tile.capacity + row * kLanes);
  }
}

inline void add_lookups(const Pass& pass, Tile& tile) {
  find_entries(*pass.layout, tile);
  const std::size_t width = pass.layout->layers()[0].outputs;
  const std::size_t rows = row_vectors(tile) * kLanes;
  std::size_t unit = 0;
  for (; unit + 7 * kLanes < width; unit += 8 * kLanes) {
    for (std::size_t row = 0; row < rows; ++row) sum_entries<8>(pass, tile, row, unit);
  }
  for (; unit + 3 * kLanes < width; unit += 4 * kLanes) {
    for (std::size_t row = 0; row < rows; ++row) sum_entries<4>(pass, tile, row, unit);
  }
  for (; unit < width; unit += kLanes) {
    for (std::size_t row = 0; row < rows; ++row) sum_entries<1>(pass, tile, row, unit);
  }

  for (unit = 0; unit < width; unit += kLanes) {
    for (std::size_t row = 0; row < rows; row += kLanes) {
      const float* panel = tile.first_layer_by_row + unit * tile.capacity + row * kLanes;
      Vec square[kLanes];
      SHOAL_UNROLL
      for (std::size_t i = 0; i < kLanes; ++i) square[i] = load(panel + i * kLanes);
      transpose(square);
      float* place = tile.layers[0].units + unit * tile.capacity + row;
      SHOAL_UNROLL
      for (std::size_t i = 0; i < kLanes; ++i, place += tile.capacity) {
        if (unit + i < width) store(load(place) + square[i], place);
      }
    }
  }
}

}  // namespace shoal::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
