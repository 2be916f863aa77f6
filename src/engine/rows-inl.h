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

/// Copies kLanes rows into unit-major order. Masked loads are slow or missing on some processors,
/// so a part of a vector is read with the floats before it, which must lie in the matrix too.
HWY_INLINE void gather_vector(const float* const (&rows)[kLanes], std::size_t width, float* units,
                              std::size_t stride) {
  for (std::size_t unit = 0; unit < width; unit += kLanes) {
    const std::size_t end = std::min(unit + kLanes, width);
    Vec square[kLanes];
    SHOAL_UNROLL
    for (std::size_t i = 0; i < kLanes; ++i) square[i] = load(rows[i] + end - kLanes);
    transpose(square);
    SHOAL_UNROLL
    for (std::size_t i = 1; i <= kLanes; ++i) {
      store(square[kLanes - i], units + (end - i) * stride);
      if (end - i == unit) break;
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
    const float* starts[kLanes];
    const float* lowest = nullptr;
    if (rows.indices == nullptr && first + kLanes <= rows.count) {
      lowest = matrix + (rows.first + first) * width;
      // The same rows of the next tile. Spread out like this, the requests never queue up.
      prefetch_ahead(lowest, stride * width, kLanes * width);
      SHOAL_UNROLL
      for (std::size_t i = 0; i < kLanes; ++i) starts[i] = lowest + i * width;
    } else {
      SHOAL_UNROLL
      for (std::size_t i = 0; i < kLanes; ++i) {
        starts[i] = matrix + rows[std::min(first + i, rows.count - 1)] * width;
        lowest = i == 0 || starts[i] < lowest ? starts[i] : lowest;
      }
    }
    if (static_cast<std::size_t>(lowest - matrix) + width >= kLanes) {
      gather_vector(starts, width, units + first, stride);
      continue;
    }
    for (std::size_t unit = 0; unit < width; ++unit) {
      SHOAL_UNROLL
      for (std::size_t i = 0; i < kLanes; ++i) units[unit * stride + first + i] = starts[i][unit];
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
    prefetch(row + wanted - 1);
    // A narrow row is read with the floats before it.
    if (width > 1 && width < kLanes && rows[i] >= kLanes) prefetch(row + width - kLanes);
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
