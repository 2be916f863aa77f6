#include "support/reference_network.h"

#include <algorithm>
#include <cmath>

namespace shoal::test {
namespace {

double logistic(double x) { return 1 / (1 + std::exp(-x)); }

/// Differentiating numerically leaves no formula that could be wrong in the same way twice.
template <class Function>
double slope(const Function& function, double x) {
  constexpr double kStep = 1e-7;
  return (function(x + kStep) - function(x - kStep)) / (2 * kStep);
}

double row_loss(const ReferenceNetwork& network, const Doubles& outputs, const Doubles& targets) {
  double total = 0;
  double odds = 0;
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const double z = outputs[i];
    const double y = targets[i];
    const double gap = std::abs(z - y);
    const double p = network.parameter;
    odds += std::exp(z);
    switch (network.criterion) {
      case Criterion::squared_error:
        total += gap * gap / 2;
        break;
      case Criterion::huber:
        total += gap <= p ? gap * gap / 2 : p * (gap - p / 2);
        break;
      case Criterion::quantile:
        total += gap * (y > z ? p : 1 - p);
        break;
      case Criterion::poisson:
        total += (y > 0 ? y * std::log(y / std::exp(z)) : 0) - y + std::exp(z);
        break;
      case Criterion::binary_cross_entropy:
        total -= y * std::log(logistic(z)) + (1 - y) * std::log(logistic(-z));
        break;
      case Criterion::given_gradient:
        total += y * z;
        break;
      default:
        total -= y * z;
    }
  }
  return network.criterion == Criterion::cross_entropy ? total + std::log(odds) : total;
}

/// The inputs that the tables' rows multiply.
Doubles table_inputs(const engine::Architecture& architecture, const Doubles& inputs) {
  Doubles spelled;
  for (std::size_t input = 0; input < architecture.bin_edges.size(); ++input) {
    const std::vector<float>& edges = architecture.bin_edges[input];
    for (std::size_t bin = 0; bin + 1 < edges.size(); ++bin) {
      const double covered =
          std::clamp((inputs[input] - edges[bin]) / (edges[bin + 1] - edges[bin]), 0.0, 1.0);
      spelled.push_back(bin < (edges.size() - 1) / 2 ? covered - 1 : covered);
    }
  }
  for (std::size_t i = 0; i < architecture.categories.size(); ++i) {
    for (std::size_t level = 0; level < architecture.categories[i]; ++level) {
      spelled.push_back(inputs[architecture.sizes[0] + i] == static_cast<double>(level) ? 1 : 0);
    }
  }
  return spelled;
}

struct Trace {
  std::vector<Doubles> values;  // the inputs of each layer, then the outputs
  std::vector<Doubles> sums;
  std::vector<std::size_t> starts{0};  // of each layer's weights, then of the scales
  std::size_t tables = 0;
  Doubles table_inputs;
};

Activation activation_of(const engine::Architecture& architecture, std::size_t layer) {
  return layer + 2 == architecture.sizes.size() ? architecture.output_activation
                                                : architecture.activation;
}

Trace run_forward(const engine::Architecture& architecture, const Doubles& weights,
                  const Doubles& inputs) {
  const auto& sizes = architecture.sizes;
  Trace trace{.values = {Doubles(inputs.data(), inputs.data() + sizes[0])},
              .table_inputs = table_inputs(architecture, inputs)};
  for (std::size_t layer = 0; layer + 1 < sizes.size(); ++layer)
    trace.starts.push_back(trace.starts.back() + (sizes[layer] + 1) * sizes[layer + 1]);
  trace.tables = trace.starts.back() + (architecture.input_scales ? sizes[0] : 0);
  for (std::size_t i = 0; architecture.input_scales && i < sizes[0]; ++i)
    trace.values[0][i] *= weights[trace.starts.back() + i];

  for (std::size_t layer = 0; layer + 1 < sizes.size(); ++layer) {
    const std::size_t width = sizes[layer + 1];
    Doubles sums(width);
    Doubles values(width);
    for (std::size_t unit = 0; unit < width; ++unit) {
      const double* column = &weights[trace.starts[layer] + unit];
      sums[unit] = column[sizes[layer] * width];
      for (std::size_t i = 0; i < sizes[layer]; ++i)
        sums[unit] += trace.values[layer][i] * column[i * width];
      for (std::size_t i = 0; layer == 0 && i < trace.table_inputs.size(); ++i)
        sums[unit] += trace.table_inputs[i] * weights[trace.tables + i * width + unit];
      values[unit] = reference_activation(activation_of(architecture, layer), sums[unit]);
    }
    trace.sums.push_back(sums);
    trace.values.push_back(values);
  }
  return trace;
}

void run_backward(const engine::Architecture& architecture, const Doubles& weights,
                  const Doubles& inputs, const Trace& trace, Doubles deltas, Doubles& gradient) {
  const auto& sizes = architecture.sizes;
  for (std::size_t layer = sizes.size() - 1; layer-- > 0;) {
    const std::size_t width = sizes[layer + 1];
    Doubles below(sizes[layer]);
    for (std::size_t unit = 0; unit < width; ++unit) {
      const double delta =
          deltas[unit] *
          slope(
              [&](double x) { return reference_activation(activation_of(architecture, layer), x); },
              trace.sums[layer][unit]);
      const std::size_t column = trace.starts[layer] + unit;
      gradient[column + sizes[layer] * width] += delta;
      for (std::size_t i = 0; i < sizes[layer]; ++i) {
        gradient[column + i * width] += delta * trace.values[layer][i];
        below[i] += delta * weights[column + i * width];
      }
      for (std::size_t i = 0; layer == 0 && i < trace.table_inputs.size(); ++i)
        gradient[trace.tables + i * width + unit] += delta * trace.table_inputs[i];
    }
    deltas = below;
  }
  for (std::size_t i = 0; architecture.input_scales && i < sizes[0]; ++i)
    gradient[trace.starts.back() + i] += deltas[i] * inputs[i];
}

}  // namespace

double reference_activation(Activation activation, double x) {
  switch (activation) {
    case Activation::logistic:
      return logistic(x);
    case Activation::tanh:
      return std::tanh(x);
    case Activation::relu:
      return std::max(x, 0.0);
    case Activation::bipolar:
      return 2 * logistic(x) - 1;
    case Activation::selu:
      return 1.0507009873554805 * (x > 0 ? x : 1.6732632423543772 * std::expm1(x));
    case Activation::silu:
      return x * logistic(x);
    case Activation::mish:
      return x * std::tanh(std::log1p(std::exp(x)));
    case Activation::identity:
      break;
  }
  return x;
}

Doubles ReferenceNetwork::forward(const Doubles& weights, const Row& row) const {
  return run_forward(architecture, weights, row.inputs).values.back();
}

double ReferenceNetwork::loss(const Doubles& weights, const std::vector<Row>& rows,
                              Doubles* gradient) const {
  if (gradient != nullptr) gradient->assign(weights.size(), 0);
  double total = 0;
  for (const Row& row : rows) {
    const Trace trace = run_forward(architecture, weights, row.inputs);
    total += row.weight * row_loss(*this, trace.values.back(), row.targets);
    if (gradient == nullptr) continue;
    Doubles deltas;
    for (std::size_t i = 0; i < row.targets.size(); ++i) {
      Doubles outputs = trace.values.back();
      const auto moved = [&](double z) {
        outputs[i] = z;
        return row_loss(*this, outputs, row.targets);
      };
      deltas.push_back(row.weight * slope(moved, outputs[i]));
    }
    run_backward(architecture, weights, row.inputs, trace, deltas, *gradient);
  }
  return total;
}

}  // namespace shoal::test
