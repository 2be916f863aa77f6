// Moves rows between row-major memory and a tile.

#if defined(SHOAL_ENGINE_ROWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SHOAL_ENGINE_ROWS_INL_H
#undef SHOAL_ENGINE_ROWS_INL_H
#else
#define SHOAL_ENGINE_ROWS_INL_H
#endif

#include <cstdint>

#include "core/ranges.h"
#include "engine/kernels.h"
#include "engine/vec-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoal::engine::HWY_NAMESPACE {

HWY_INLINE std::size_t row_vectors(const Tile& tile) { return divide_up(tile.rows, kLanes); }

/// Copies kLanes rows, which `row(i)` points to, into unit-major order.
template <class Row>
HWY_INLINE void gather_vector(const Row& row, std::size_t width, float* units, std::size_t stride) {
  for (std::size_t unit = 0; unit < width; unit += kLanes) {
    const std::size_t count = std::min(kLanes, width - unit);
    Vec square[kLanes];
    SHOAL_UNROLL
    for (std::size_t i = 0; i < kLanes; ++i) square[i] = load_first(row(i) + unit, count);
    transpose(square);
    SHOAL_UNROLL
    for (std::size_t i = 0; i < kLanes; ++i, units += stride) {
      if (i == count) return;
      store(square[i], units);
    }
  }
}

/// Asks for `count` floats from `distance` past `start`, which may lie beyond the array.
HWY_INLINE void prefetch_ahead(const float* start, std::size_t distance, std::size_t count) {
  const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(start) + distance * sizeof(float);
  for (std::size_t at = 0; at < count; at += kLine) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic there would be undefined.
    prefetch(reinterpret_cast<const void*>(address + at * sizeof(float)));
  }
}

/// Copies `rows` of a matrix into unit-major order. The last row fills any spare lanes.
inline void gather_units(const float* matrix, std::size_t width, Selection rows, float* units,
                         std::size_t stride) {
  for (std::size_t first = 0; first < rows.count; first += kLanes) {
    if (rows.indices == nullptr && first + kLanes <= rows.count) {
      const float* start = matrix + (rows.first + first) * width;
      // The same rows of the next tile. Spread out like this, the requests never queue up.
      prefetch_ahead(start, stride * width, kLanes * width);
      gather_vector([=](std::size_t i) { return start + i * width; }, width, units + first, stride);
    } else {
      const auto row = [=](std::size_t i) {
        return matrix + rows[std::min(first + i, rows.count - 1)] * width;
      };
      gather_vector(row, width, units + first, stride);
    }
  }
}

/// Copies one value per row as a float. Spare lanes are zero.
template <class T>
HWY_INLINE void gather_column(const T* HWY_RESTRICT column, Selection rows,
                              float* HWY_RESTRICT values) {
  store(0.0F, values + round_up(rows.count, kLanes) - kLanes);
  if (rows.indices == nullptr) {
    std::copy_n(column + rows.first, rows.count, values);
  } else {
    for (std::size_t i = 0; i < rows.count; ++i) values[i] = static_cast<float>(column[rows[i]]);
  }
}

inline void load_inputs(const Pass& pass, Selection rows, Tile& tile) {
  tile.rows = rows.count;
  gather_units(pass.samples.inputs, pass.layout->row_width(), rows, tile.inputs, tile.capacity);
}

inline void load_targets(const Pass& pass, Selection rows, Tile& tile) {
  const Samples& samples = pass.samples;
  if (samples.labels != nullptr) {
    gather_column(samples.labels, rows, tile.targets);
  } else if (pass.layout->outputs() == 1) {
    gather_column(samples.targets, rows, tile.targets);
  } else {
    gather_units(samples.targets, pass.layout->outputs(), rows, tile.targets, tile.capacity);
  }
  if (samples.weights != nullptr) {
    gather_column(samples.weights, rows, tile.row_weights);
  } else {
    gather_column(tile.ones, {.count = rows.count}, tile.row_weights);
  }
}

/// Asks for `rows` of a matrix. Of a long row it takes the start, and the processor follows on.
template <class T>
HWY_INLINE void prefetch_matrix(const T* matrix, std::size_t width, Selection rows) {
  if (matrix == nullptr) return;
  const std::size_t wanted = std::min(width, 4 * kLine);
  if (rows.indices == nullptr) {
    const T* start = matrix + rows.first * width;
    for (std::size_t at = 0; at < rows.count * wanted; at += kLine) prefetch(start + at);
    return;
  }
  for (std::size_t i = 0; i < rows.count; ++i) {
    const T* row = matrix + rows[i] * width;
    for (std::size_t at = 0; at + 1 < wanted; at += kLine) prefetch(row + at);
    // A masked load waits for all lines under its vector, even those that it does not read.
    prefetch_ahead(reinterpret_cast<const float*>(row),
                   (width > 1 ? round_up(wanted, kLanes) : 1) - 1, 1);
  }
}

inline void prefetch_rows(const Pass& pass, Selection rows) {
  if (rows.indices != nullptr) prefetch_matrix(pass.samples.inputs, pass.layout->row_width(), rows);
  prefetch_matrix(pass.samples.labels, 1, rows);
  prefetch_matrix(pass.samples.targets, pass.layout->outputs(), rows);
  prefetch_matrix(pass.samples.weights, 1, rows);
}

/// Copies `width` units of a tile to `[vector of units][row][lane]`. Spare lanes are zero.
inline void transpose_units(const Tile& tile, const float* units, std::size_t width,
                            float* by_row) {
  const std::size_t stride = tile.capacity;
  for (std::size_t unit = 0; unit < width; unit += kLanes) {
    float* panel = by_row + unit * stride;
    for (std::size_t row = 0; row < tile.rows; row += kLanes) {
      Vec square[kLanes];
      SHOAL_UNROLL
      for (std::size_t i = 0; i < kLanes; ++i) {
        square[i] = unit + i < width ? load(units + (unit + i) * stride + row) : Vec(0.0F);
      }
      transpose(square);
      SHOAL_UNROLL
      for (std::size_t i = 0; i < kLanes; ++i) store(square[i], panel + (row + i) * kLanes);
    }
  }
}

inline void write_outputs(const Tile& tile, std::size_t width, float* outputs) {
  const float* units = tile.layers.back().units;
  for (std::size_t unit = 0; unit < width; ++unit) {
    for (std::size_t row = 0; row < tile.rows; ++row) {
      outputs[row * width + unit] = units[unit * tile.capacity + row];
    }
  }
}

}  // namespace shoal::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
