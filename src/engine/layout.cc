#include "engine/layout.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>
#include <utility>

#include "core/ranges.h"
#include "shoal/error.h"

namespace shoal::engine {
namespace {

// Below this on either side, transposing the inputs costs more than summing across lanes.
constexpr std::size_t kWideFrom = 24;

// Matrices get the rate over the root of their fan-in, as in RealMLP (Holzmueller and others,
// 2024). These factors are higher than theirs, which suits shorter runs.
constexpr float kBiasRate = 1;
constexpr float kScaleRate = 10;
constexpr float kBinRate = 4;

float inverse_root(std::size_t count) { return 1 / std::sqrt(static_cast<float>(count)); }

Layer shape_layer(std::size_t inputs, std::size_t outputs, Activation activation) {
  Layer layer{.inputs = inputs, .outputs = outputs, .activation = activation};
  layer.wide = std::min(inputs, outputs) >= kWideFrom;
  layer.along_inputs = layer.wide || inputs >= outputs;
  const std::size_t lines = divide_up(layer.along_inputs ? inputs : outputs, kLine);
  // An odd number of lines spreads a strided walk over all cache sets.
  layer.stride = (layer.wide ? lines | 1U : lines) * kLine;
  return layer;
}

}  // namespace

Layout::Layout(Architecture architecture) : architecture_(std::move(architecture)) {
  const auto& sizes = architecture_.sizes;
  if (sizes.size() < 2 || std::ranges::contains(sizes, 0U)) {
    throw OptionError(fmt::format(
        "a network needs inputs, outputs and at least one unit in each layer, but the sizes are {}",
        sizes));
  }
  for (std::size_t i = 1; i < sizes.size(); ++i) {
    count_weights(sizes[i - 1], sizes[i]);
    count_weights(1, sizes[i]);
    const bool last = i + 1 == sizes.size();
    layers_.push_back(shape_layer(
        sizes[i - 1], sizes[i], last ? architecture_.output_activation : architecture_.activation));
    layers_.back().biases = packed_size_;
    packed_size_ += round_up(sizes[i], kLine);
  }
  end_segment(false, kBiasRate);
  if (architecture_.input_scales) {
    count_weights(1, inputs());
    scales_ = std::exchange(packed_size_, packed_size_ + round_up(inputs(), kLine));
    end_segment(false, kScaleRate);
  }
  list_tables();
  place_matrices(false);
  narrow_end_ = packed_size_;
  place_matrices(true);
  tables_begin_ = packed_size_;
  place_tables();
  // Tiles hold the places of entries in 32 bits.
  if (packed_size_ > std::numeric_limits<std::int32_t>::max()) count_weights(kMaxWeights, 1);
}

void Layout::count_weights(std::size_t rows, std::size_t columns) {
  if (rows > (kMaxWeights - flat_size_) / columns) {
    throw OptionError(fmt::format("a {} network has more than the limit of {} weights",
                                  fmt::join(architecture_.sizes, "-"), kMaxWeights));
  }
  flat_size_ += rows * columns;
}

std::size_t Layout::end_segment(bool penalised, float rate_factor) {
  segments_.push_back({packed_size_, penalised, rate_factor});
  return segments_.size() - 1;
}

void Layout::list_tables() {
  for (std::size_t input = 0; input < architecture_.bin_edges.size(); ++input) {
    const std::vector<float>& edges = architecture_.bin_edges[input];
    if (edges.size() < 2) continue;
    Lookup& table = tables_.emplace_back(Lookup{.column = input, .size = edges.size() - 1});
    for (std::size_t bin = 0; bin < table.size; ++bin) {
      table.inverse_widths.push_back(1 / (edges[bin + 1] - edges[bin]));
    }
  }
  for (std::size_t i = 0; i < architecture_.categories.size(); ++i) {
    tables_.push_back({.column = inputs() + i, .size = architecture_.categories[i]});
  }
}

std::size_t Layout::fan_in(const Layer& layer) const {
  return layer.inputs + (&layer == layers_.data() ? architecture_.categories.size() : 0);
}

void Layout::place_matrices(bool wide) {
  for (Layer& layer : layers_) {
    if (layer.wide != wide) continue;
    layer.weights = packed_size_;
    packed_size_ += (layer.along_inputs ? layer.outputs : layer.inputs) * layer.stride;
    layer.segment = end_segment(true, inverse_root(fan_in(layer)));
  }
}

void Layout::place_tables() {
  for (Lookup& table : tables_) {
    count_weights(table.size, layers_.front().outputs);
    table.entries = table.weights = packed_size_;
    packed_size_ += table.size * entry_stride();
    const float share = table.binned() ? kBinRate * inverse_root(table.size) : 1;
    table.segment = end_segment(true, share * inverse_root(fan_in(layers_.front())));
    segments_.back().of_levels = !table.binned();
  }
  for (Lookup& table : tables_) {
    if (!table.binned()) continue;
    table.entries = std::exchange(packed_size_, packed_size_ + (table.size + 1) * entry_stride());
  }
}

std::size_t Layout::row_work() const {
  // Reading and updating an entry from the second-level cache costs about six products.
  std::size_t work = 6 * tables_.size() * entry_stride();
  for (const Layer& layer : layers_) work += (layer.inputs + 1) * layer.outputs;
  return work;
}

void Layout::sum_bins(std::span<float> packed) const {
  for (const Lookup& table : tables_) {
    if (table.binned()) table.sum_bins(packed.data(), entry_stride());
  }
}

Packed Layout::pack(std::span<const float> flat) const {
  Packed packed(packed_size_, 0.0F);
  for_each_weight([&](std::size_t from, std::size_t to) { packed[to] = flat[from]; });
  sum_bins(packed);
  return packed;
}

std::vector<float> Layout::unpack(std::span<const float> packed) const {
  std::vector<float> flat(flat_size_);
  for_each_weight([&](std::size_t to, std::size_t from) { flat[to] = packed[from]; });
  return flat;
}

double Layout::squared_norm(std::span<const float> packed) const {
  const auto matrices = packed.first(learned_size()).subspan(penalised_begin());
  return std::transform_reduce(matrices.begin(), matrices.end(), 0.0, std::plus{},
                               [](double weight) { return weight * weight; });
}

}  // namespace shoal::engine
