#include "engine/initial_weights.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace shoal::engine {
namespace {

struct Bounds {
  float weights;
  float biases;
};

Bounds bounds_for(const Layer& layer, Start start, bool is_output) {
  // Uniform on [-b, b] has the variance b^2 / 3.
  if (start == Start::fan_in) {
    return is_output ? Bounds{0, 0}
                     : Bounds{std::sqrt(3 / static_cast<float>(layer.inputs)),
                              std::numbers::sqrt3_v<float>};
  }
  const bool rectifier = layer.activation == Activation::relu ||
                         layer.activation == Activation::silu ||
                         layer.activation == Activation::mish;
  const float bound = std::sqrt(6 / static_cast<float>(layer.inputs + layer.outputs));
  return {rectifier ? std::numbers::sqrt2_v<float> * bound : bound, bound};
}

}  // namespace

Packed initial_weights(const Layout& layout, Start start, RandomStream random) {
  Packed packed(layout.packed_size(), 0.0F);
  for (const Layer& layer : layout.layers()) {
    const Bounds bounds = bounds_for(layer, start, &layer == &layout.layers().back());
    for (std::size_t output = 0; output < layer.outputs; ++output) {
      float* weights = &packed[layer.weights + output * layer.output_stride()];
      for (std::size_t input = 0; input < layer.inputs; ++input)
        weights[input * layer.input_stride()] = random.symmetric(bounds.weights);
      packed[layer.biases + output] = random.symmetric(bounds.biases);
    }
  }
  if (layout.architecture().input_scales)
    std::fill_n(&packed[layout.scales()], layout.inputs(), 1.0F);
  return packed;
}

}  // namespace shoal::engine
