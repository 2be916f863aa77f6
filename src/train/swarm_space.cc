#include "train/swarm_space.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "features/statistics.h"

namespace shoal {
namespace {

Moments column_moments(const float* matrix, std::size_t width, std::size_t column,
                       const float* row_weights, engine::Selection rows) {
  constexpr std::size_t kMostRows = 10'000;
  std::vector<double> values;
  std::vector<float> weights;
  for (std::size_t i = 0; i < rows.count; i += divide_up(rows.count, kMostRows)) {
    values.push_back(matrix[rows[i] * width + column]);
    if (row_weights != nullptr) weights.push_back(row_weights[rows[i]]);
  }
  Moments moments;
  moments.add(values, weights);
  return moments;
}

double or_one(double size) { return size > 1e-12 ? size : 1; }

}  // namespace

SearchSpace swarm_space(const engine::Pass& pass, engine::Selection rows, Auto<double> limit,
                        bool trained) {
  // A weight's reach, times the root of its layer's inputs, for inputs and targets of size 1.
  constexpr double kWeightReach = 4;
  constexpr double kLogitReach = 8;
  constexpr double kBiasReach = 3;

  const engine::Layout& layout = *pass.layout;
  const engine::Samples& samples = pass.samples;
  const bool logits = pass.criterion == Criterion::cross_entropy ||
                      pass.criterion == Criterion::binary_cross_entropy;
  SearchSpace space{{}, {}, layout.unpack({pass.weights, layout.packed_size()})};
  const auto add = [&](double center, double reach) {
    if (trained) reach = std::max(reach, std::abs(space.start[space.low.size()] - center));
    space.low.push_back(static_cast<float>(limit ? -*limit : center - reach));
    space.high.push_back(static_cast<float>(limit ? *limit : center + reach));
  };
  for (const engine::Layer& layer : layout.layers()) {
    const bool last = &layer == &layout.layers().back();
    std::vector<double> centers(layer.outputs, 0);
    std::vector<double> spreads(layer.outputs, 1);
    const bool raw_targets = last && samples.targets != nullptr &&
                             layer.activation == Activation::identity &&
                             pass.criterion != Criterion::poisson && !logits;
    for (std::size_t i = 0; raw_targets && i < layer.outputs; ++i) {
      const Moments moments =
          column_moments(samples.targets, layer.outputs, i, samples.weights, rows);
      centers[i] = moments.mean();
      spreads[i] = or_one(moments.deviation());
    }
    for (std::size_t input = 0; input < layer.inputs; ++input) {
      double reach = (last && logits ? kLogitReach : kWeightReach) / std::sqrt(layer.inputs);
      if (&layer == layout.layers().data()) {
        const Moments moments =
            column_moments(samples.inputs, layout.row_width(), input, samples.weights, rows);
        reach /= or_one(std::hypot(moments.mean(), moments.deviation()));
      }
      for (const double spread : spreads) add(0, reach * spread);
    }
    for (std::size_t i = 0; i < layer.outputs; ++i) add(centers[i], kBiasReach * spreads[i]);
  }
  while (space.low.size() < space.start.size()) add(0, kBiasReach);
  return space;
}

}  // namespace shoal
