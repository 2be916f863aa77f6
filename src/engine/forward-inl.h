// The forward pass of one tile.

#if defined(SHOAL_ENGINE_FORWARD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SHOAL_ENGINE_FORWARD_INL_H
#undef SHOAL_ENGINE_FORWARD_INL_H
#else
#define SHOAL_ENGINE_FORWARD_INL_H
#endif

#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

#include "engine/formula-inl.h"
#include "engine/kernels.h"
#include "engine/lookup-inl.h"
#include "engine/product-inl.h"
#include "engine/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoal::engine::HWY_NAMESPACE {

struct AtLeast {
  Vec floor;
  HWY_INLINE Vec operator()(Vec sum, const float* /*place*/) const { return max(floor, sum); }
};

/// outputs = max(floor, biases + weights' inputs). The floor is 0 for ReLU and -inf otherwise.
struct ForwardProduct {
  Operand weights;
  const float* biases;
  const float* inputs;
  float* outputs;
  std::size_t stride;
  std::size_t depth;
  /// By address, or the compiler would give it a register that the product needs.
  const float* floor;

  template <std::size_t kRows, std::size_t kVectors>
  HWY_INLINE void run(std::size_t unit, std::size_t vector) const {
    Block<kRows, kVectors> block(biases + unit);
    block.add_product(weights.from_line(unit), {inputs + vector * kLanes, kLanes, stride}, depth);
    block.write(outputs + unit * stride + vector * kLanes, stride, AtLeast{*floor});
  }
};

template <Activation kActivation>
HWY_NOINLINE void activate_units(const Tile& tile, std::size_t layer, std::size_t width) {
  float* const units = tile.layers[layer].units;
  float* const slopes = tile.layers[layer].slopes;
  const std::size_t stride = tile.capacity;
  const std::size_t rows = tile.rows;
  for (std::size_t start = 0; start < width * stride; start += stride) {
    for (std::size_t at = start; at < start + rows; at += kLanes) {
      const Activated<Vec> result = activate<kActivation>(load(units + at));
      store(result.value, units + at);
      if (slopes != nullptr) store(result.slope, slopes + at);
    }
  }
}

inline void activate_layer(const Tile& tile, std::size_t index, const Layer& layer) {
  using enum Activation;
  // In the order of the enumeration.
  static constexpr void (*kByActivation[])(const Tile&, std::size_t, std::size_t) = {
      activate_units<identity>, activate_units<logistic>, activate_units<tanh>,
      activate_units<relu>,     activate_units<bipolar>,  activate_units<selu>,
      activate_units<silu>,     activate_units<mish>};
  kByActivation[std::to_underlying(layer.activation)](tile, index, layer.outputs);
}

/// MurmurHash3's finaliser: Philox per unit and row would cost more than a narrow layer does.
HWY_INLINE hn::Vec<Bits> scramble(hn::Vec<Bits> x) {
  x = hn::Mul(hn::Xor(x, hn::ShiftRight<16>(x)), hn::Set(Bits{}, 0x85EBCA6BU));
  x = hn::Mul(hn::Xor(x, hn::ShiftRight<13>(x)), hn::Set(Bits{}, 0xC2B2AE35U));
  return hn::Xor(x, hn::ShiftRight<16>(x));
}

/// Inverted dropout. The mask goes into the slopes, so the backward pass need not know of it.
/// `units` numbers the layer's units within the whole network.
inline void drop_units(const Tile& tile, std::size_t layer, Range units, Dropout dropout,
                       std::size_t first_row) {
  constexpr std::uint32_t kGoldenRatio = 0x9E3779B9U;
  const Tile::LayerBuffers& buffers = tile.layers[layer];
  const Vec gain = 1 / (1 - dropout.rate);
  // Random bits under the exponent of 1.0 are uniform on [1, 2).
  const Vec threshold = 1 + dropout.rate;
  const auto one = hn::BitCast(Bits{}, Vec(1.0F).raw);
  for (std::size_t row = 0; row < tile.rows; row += kLanes) {
    const auto position = hn::Iota(Bits{}, static_cast<std::uint32_t>(first_row + row));
    const auto row_key = scramble(hn::Xor(scramble(position), hn::Set(Bits{}, dropout.key)));
    for (std::size_t unit = 0; unit < units.size(); ++unit) {
      const auto step = static_cast<std::uint32_t>(units.begin + unit) * kGoldenRatio;
      const auto bits = scramble(hn::Add(row_key, hn::Set(Bits{}, step)));
      const Vec uniform = hn::BitCast(Floats{}, hn::Or(hn::ShiftRight<9>(bits), one));
      const Vec factor = zero_unless(uniform > threshold, gain);
      const std::size_t at = unit * tile.capacity + row;
      store(load(buffers.units + at) * factor, buffers.units + at);
      store(load(buffers.slopes + at) * factor, buffers.slopes + at);
    }
  }
}

inline void scale_inputs(const Pass& pass, const Tile& tile) {
  for (std::size_t input = 0; input < pass.layout->inputs(); ++input) {
    const Vec scale = pass.weights[pass.layout->scales() + input];
    for (std::size_t row = 0; row < tile.rows; row += kLanes) {
      const std::size_t at = input * tile.capacity + row;
      store(scale * load(tile.inputs + at), tile.scaled_inputs + at);
    }
  }
}

inline void forward(const Pass& pass, Selection rows, Tile& tile) {
  load_inputs(pass, rows, tile);
  if (tile.scaled_inputs != tile.inputs) scale_inputs(pass, tile);
  const auto& layers = pass.layout->layers();
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const Layer& layer = layers[i];
    const bool looks_up = i == 0 && tile.fractions != nullptr;
    const bool fused_relu = layer.activation == Activation::relu && !looks_up;
    const float floor = fused_relu ? 0 : -std::numeric_limits<float>::infinity();
    const ForwardProduct product{
        .weights = {pass.weights + layer.weights, layer.output_stride(), layer.input_stride()},
        .biases = pass.weights + layer.biases,
        .inputs = tile.inputs_of(i),
        .outputs = tile.layers[i].units,
        .stride = tile.capacity,
        .depth = layer.inputs,
        .floor = &floor};
    for_each_block(product, {0, layer.outputs}, {0, row_vectors(tile)});
    if (looks_up) add_lookups(pass, tile);
    const bool activated = fused_relu || layer.activation == Activation::identity;
    if (!activated || tile.layers[i].slopes != nullptr) activate_layer(tile, i, layer);
    if (pass.dropout.rate > 0 && i + 1 < layers.size()) {
      drop_units(tile, i, {layer.biases, layer.biases + layer.outputs}, pass.dropout, rows.first);
    }
  }
}

}  // namespace shoal::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
