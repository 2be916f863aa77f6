#include "engine/tile.h"

#include <algorithm>
#include <utility>

#include "core/ranges.h"

namespace shoal::engine {
namespace {

bool needs_slopes(Activation activation, bool is_output, Purpose purpose) {
  if (purpose == Purpose::inference) return false;
  if (is_output) return activation != Activation::identity;
  return activation != Activation::relu || purpose == Purpose::training_with_dropout;
}

}  // namespace

Tile::Tile(const Layout& layout, std::size_t row_capacity, Purpose purpose)
    // An odd number of lines spreads a walk across the units over all cache sets.
    : capacity((divide_up(row_capacity, kLine) | 1U) * kLine),
      layers(layout.layers().size()),
      entries(layout.tables().size() * capacity) {
  std::vector<std::pair<float**, std::size_t>> parts{
      {&ones, 1}, {&row_weights, 1}, {&inputs, layout.row_width()}};
  const bool scaled = layout.architecture().input_scales;
  if (scaled) parts.emplace_back(&scaled_inputs, layout.inputs());
  if (!layout.tables().empty()) {
    parts.emplace_back(&fractions, layout.tables().size());
    parts.emplace_back(&first_layer_by_row, layout.entry_stride());
  }
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const Layer& layer = layout.layers()[i];
    parts.emplace_back(&layers[i].units, layer.outputs);
    if (needs_slopes(layer.activation, i + 1 == layers.size(), purpose)) {
      parts.emplace_back(&layers[i].slopes, layer.outputs);
    }
    if (layer.wide && purpose != Purpose::inference) {
      parts.emplace_back(&layers[i].inputs_by_row, round_up(layer.inputs, kLine));
    }
  }
  parts.emplace_back(&targets, layout.outputs());

  std::size_t total_units = 0;
  for (const auto& [pointer, units] : parts) total_units += units;
  memory_.resize(total_units * capacity);
  float* next = memory_.data();
  for (const auto& [pointer, units] : parts)
    *pointer = std::exchange(next, next + units * capacity);
  if (!scaled) scaled_inputs = inputs;
  std::fill_n(ones, capacity, 1.0F);
}

}  // namespace shoal::engine
