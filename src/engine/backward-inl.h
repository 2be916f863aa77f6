// The backward pass of one tile.

#if defined(SHOAL_ENGINE_BACKWARD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SHOAL_ENGINE_BACKWARD_INL_H
#undef SHOAL_ENGINE_BACKWARD_INL_H
#else
#define SHOAL_ENGINE_BACKWARD_INL_H
#endif

#include <cstddef>

#include "engine/kernels.h"
#include "engine/narrow_gradient-inl.h"
#include "engine/product-inl.h"
#include "engine/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoal::engine::HWY_NAMESPACE {

/// units = slope * (weights deltas). A ReLU unit's slope is read off the output that it replaces.
template <bool kRelu>
struct DeltaProduct {
  Operand weights;
  const float* deltas;
  float* units;
  std::ptrdiff_t to_slopes;
  std::size_t stride;
  std::size_t depth;

  HWY_INLINE Vec operator()(Vec sum, const float* place) const {
    return kRelu ? zero_unless(load(place) > 0.0F, sum) : sum * load(place + to_slopes);
  }

  template <std::size_t kRows, std::size_t kVectors>
  HWY_INLINE void run(std::size_t unit, std::size_t vector) const {
    Block<kRows, kVectors> block;
    block.add_product(weights.from_line(unit), {deltas + vector * kLanes, kLanes, stride}, depth);
    block.write(units + unit * stride + vector * kLanes, stride, *this);
  }
};

/// Overwrites the inputs of layer `index` with their deltas.
template <bool kRelu>
void pass_deltas_down(const Pass& pass, const Tile& tile, std::size_t index, const float* slopes) {
  const Layer& layer = pass.layout->layers()[index];
  const DeltaProduct<kRelu> product{
      .weights = {pass.weights + layer.weights, layer.input_stride(), layer.output_stride()},
      .deltas = tile.layers[index].units,
      .units = tile.inputs_of(index),
      .to_slopes = kRelu ? 0 : slopes - tile.inputs_of(index),
      .stride = tile.capacity,
      .depth = layer.outputs};
  for_each_block(product, {0, layer.inputs}, {0, row_vectors(tile)});
}

/// The job that sums each of `width` units over the rows.
HWY_INLINE DotProducts row_sums(const Tile& tile, const float* units, std::size_t width,
                                float* gradient, bool add) {
  return {.few = tile.ones,
          .many = units,
          .few_count = 1,
          .many_count = width,
          .stride = tile.capacity,
          .rows = tile.rows,
          .gradient = gradient,
          .gradient_stride = 0,
          .add = add};
}

inline void backward(const Pass& pass, const Tile& tile, float* partial, bool add) {
  const Layout& layout = *pass.layout;
  for (std::size_t i = layout.layers().size(); i-- > 0;) {
    const Layer& layer = layout.layers()[i];
    DotProducts job =
        row_sums(tile, tile.layers[i].units, layer.outputs, partial + layer.biases, add);
    dot_products(job);

    if (layer.wide) {
      transpose_units(tile, tile.inputs_of(i), layer.inputs, tile.layers[i].inputs_by_row);
    } else {
      job.few = tile.inputs_of(i);
      job.few_count = layer.inputs;
      job.gradient = partial + layer.weights;
      job.gradient_stride = layer.stride;
      if (layer.along_inputs) {
        std::swap(job.few, job.many);
        std::swap(job.few_count, job.many_count);
      }
      dot_products(job);
    }

    if (i == 0) break;
    if (const float* slopes = tile.layers[i - 1].slopes) {
      pass_deltas_down<false>(pass, tile, i, slopes);
    } else {
      pass_deltas_down<true>(pass, tile, i, nullptr);
    }
  }

  if (tile.fractions != nullptr) {
    transpose_units(tile, tile.layers[0].units, layout.layers()[0].outputs,
                    tile.first_layer_by_row);
  }
  if (tile.scaled_inputs != tile.inputs) {
    // The derivative of scale * input by the scale is the input.
    pass_deltas_down<false>(pass, tile, 0, tile.inputs);
    dot_products(
        row_sums(tile, tile.scaled_inputs, layout.inputs(), partial + layout.scales(), add));
  }
}

}  // namespace shoal::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
