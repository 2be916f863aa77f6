#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/buffer.h"
#include "engine/layout.h"

namespace shoal::engine {

enum class Purpose : std::uint8_t { inference, training, training_with_dropout };

/// Room for a few dozen rows on their way through all layers and back.
///
/// Values are unit-major, `[unit][row]` with room for `capacity` rows in a unit, so the rows lie in
/// the SIMD lanes and no layer width wastes any.
struct alignas(64) Tile {
  static constexpr std::size_t kMostRows = 256;

  struct LayerBuffers {
    /// The layer's outputs. The backward pass overwrites them with their deltas.
    float* units = nullptr;
    /// The activation's derivative. Null where the product's epilogue can do without it.
    float* slopes = nullptr;
    /// For a wide layer, its inputs transposed: `[vector of inputs][row][lane]`.
    float* inputs_by_row = nullptr;
  };

  Tile(const Layout& layout, std::size_t row_capacity, Purpose purpose);
  Tile(const Tile&) = delete;
  Tile(Tile&&) = default;
  Tile& operator=(const Tile&) = delete;
  Tile& operator=(Tile&&) = default;
  ~Tile() = default;

  [[nodiscard]] float* inputs_of(std::size_t layer) const {
    return layer == 0 ? scaled_inputs : layers[layer - 1].units;
  }

  std::size_t capacity;
  std::size_t rows = 0;
  float* inputs = nullptr;
  float* scaled_inputs = nullptr;  // the same as `inputs` in a network without input scales
  float* targets = nullptr;        // unit-major like the outputs; class indices use the first unit
  float* row_weights = nullptr;    // zero past `rows`
  float* ones = nullptr;
  std::vector<LayerBuffers> layers;

  /// `[table][row]`: where the row's entry lies in the packed weights, and how far the row is on
  /// the way to the next entry.
  Buffer<std::int32_t> entries;
  float* fractions = nullptr;
  /// What the look-ups add to the first layer and, later, that layer's deltas, by row.
  float* first_layer_by_row = nullptr;

 private:
  Buffer<float> memory_;
};

}  // namespace shoal::engine
