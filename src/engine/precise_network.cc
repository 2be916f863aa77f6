#include "engine/precise_network.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "formula/scalar.h"

namespace shoal::engine {
namespace {

template <Activation kActivation>
void activate_all(std::span<double> units, std::span<double> slopes) {
  // Beyond this, exponentials overflow. Both ends have long been straight lines by then.
  constexpr double kReach = 300;
  for (std::size_t i = 0; i < units.size(); ++i) {
    const double near = std::clamp(units[i], -kReach, kReach);
    const auto [value, slope] = scalar::activate<kActivation>(near);
    units[i] = value + slope * (units[i] - near);
    slopes[i] = slope;
  }
}

void activate_all(Activation activation, std::span<double> units, std::span<double> slopes) {
  using enum Activation;
  // In the order of the enumeration.
  static constexpr std::array kByActivation{
      &activate_all<identity>, &activate_all<logistic>, &activate_all<tanh>, &activate_all<relu>,
      &activate_all<bipolar>,  &activate_all<selu>,     &activate_all<silu>, &activate_all<mish>};
  kByActivation.at(static_cast<std::size_t>(activation))(units, slopes);
}

void add_scaled(double factor, const double* values, std::span<double> to) {
  for (std::size_t i = 0; i < to.size(); ++i) to[i] += factor * values[i];
}

}  // namespace

PreciseNetwork::PreciseNetwork(const Pass& pass) : pass_(pass), layout_(*pass.layout), offsets_{0} {
  for (const Layer& layer : layout_.layers())
    offsets_.push_back(offsets_.back() + (layer.inputs + 1) * layer.outputs);
  for (const std::size_t size : layout_.architecture().sizes) units_.emplace_back(size);
  deltas_ = slopes_ = units_;
}

double PreciseNetwork::row_weight(std::size_t row) const {
  return pass_.samples.weights != nullptr ? pass_.samples.weights[row] : 1;
}

double PreciseNetwork::target(std::size_t row, std::size_t output) const {
  const Samples& samples = pass_.samples;
  if (samples.labels == nullptr) return samples.targets[row * layout_.outputs() + output];
  return std::cmp_equal(samples.labels[row], output) ? 1 : 0;
}

void PreciseNetwork::read_row(std::span<const double> weights, std::size_t row) {
  const Architecture& architecture = layout_.architecture();
  const float* inputs = pass_.samples.inputs + row * layout_.row_width();
  std::size_t offset = offsets_.back();
  for (std::size_t i = 0; i < layout_.inputs(); ++i) {
    slopes_[0][i] = inputs[i];  // by the input's scale
    units_[0][i] = slopes_[0][i] * (architecture.input_scales ? weights[offset++] : 1);
  }
  terms_.clear();
  const std::size_t width = units_[1].size();
  for (const Lookup& table : layout_.tables()) {
    const double value = inputs[table.column];
    if (!table.binned()) terms_.push_back({offset + static_cast<std::size_t>(value) * width, 1});
    for (std::size_t bin = 0; bin < table.inverse_widths.size(); ++bin) {
      const double edge = architecture.bin_edges[table.column][bin];
      const double covered = std::clamp((value - edge) * table.inverse_widths[bin], 0.0, 1.0);
      terms_.push_back({offset + bin * width, covered - (bin < table.middle() ? 1 : 0)});
    }
    offset += table.size * width;
  }
}

void PreciseNetwork::forward(std::span<const double> weights, std::size_t row) {
  read_row(weights, row);
  for (std::size_t i = 0; const Layer& layer : layout_.layers()) {
    const double* matrix = &weights[offsets_[i]];
    std::vector<double>& sums = units_[i + 1];
    std::copy_n(matrix + layer.inputs * layer.outputs, layer.outputs, sums.begin());
    for (std::size_t input = 0; input < layer.inputs; ++input)
      add_scaled(units_[i][input], matrix + input * layer.outputs, sums);
    for (const Term& term : std::span(terms_).first(i == 0 ? terms_.size() : 0))
      add_scaled(term.share, &weights[term.offset], sums);
    activate_all(layer.activation, sums, slopes_[++i]);
  }
}

/// Takes the last layer's deltas down, and adds each weight's derivative to `slopes`.
void PreciseNetwork::backward(std::span<const double> weights, double* slopes) {
  for (std::size_t i = layout_.layers().size(); i-- > 0;) {
    const std::vector<double>& deltas = deltas_[i + 1];
    std::size_t at = offsets_[i];
    for (std::size_t input = 0; input < units_[i].size(); ++input, at += deltas.size()) {
      add_scaled(units_[i][input], deltas.data(), {slopes + at, deltas.size()});
      deltas_[i][input] =
          slopes_[i][input] * std::inner_product(deltas.begin(), deltas.end(), &weights[at], 0.0);
    }
    std::ranges::copy(deltas, slopes + at);
  }
  if (layout_.architecture().input_scales) std::ranges::copy(deltas_[0], slopes + offsets_.back());
  for (const Term& term : terms_)
    add_scaled(term.share, deltas_[1].data(), {slopes + term.offset, deltas_[1].size()});
}

double PreciseNetwork::row_loss(std::size_t row) const {
  using enum Criterion;
  const std::vector<double>& outputs = units_.back();
  double sum = 0;
  if (pass_.criterion == cross_entropy) {
    const double top = std::ranges::max(outputs);
    for (const double output : outputs) sum += std::exp(output - top);
    const auto label = static_cast<std::size_t>(pass_.samples.labels[row]);
    return scalar::softmax_loss(outputs[label] - top, sum);
  }
  // In the order of the enumeration.
  static constexpr std::array kElementwise{
      &scalar::penalise<squared_error, double>, &scalar::penalise<huber, double>,
      &scalar::penalise<quantile, double>, &scalar::penalise<poisson, double>,
      &scalar::penalise<binary_cross_entropy, double>};
  const auto penalise = kElementwise.at(static_cast<std::size_t>(pass_.criterion));
  for (std::size_t i = 0; i < outputs.size(); ++i)
    sum += penalise(outputs[i], target(row, i), pass_.loss_parameter).value;
  return sum;
}

LossSum PreciseNetwork::loss(std::span<const double> weights, Selection rows) {
  LossSum sum;
  for (std::size_t i = 0; i < rows.count; ++i) {
    forward(weights, rows[i]);
    sum += {row_weight(rows[i]) * row_loss(rows[i]), row_weight(rows[i])};
  }
  return sum;
}

void PreciseNetwork::linearise(std::span<const double> weights, std::size_t row, double* errors,
                               double* slopes) {
  forward(weights, row);
  const double root = std::sqrt(row_weight(row));
  std::fill_n(slopes, layout_.outputs() * weights.size(), 0.0);
  for (std::size_t output = 0; output < layout_.outputs(); ++output) {
    errors[output] = root * (units_.back()[output] - target(row, output));
    std::ranges::fill(deltas_.back(), 0.0);
    deltas_.back()[output] = root * slopes_.back()[output];
    backward(weights, slopes + output * weights.size());
  }
}

void PreciseNetwork::input_slopes(std::span<const double> weights, std::size_t row,
                                  double* slopes) {
  forward(weights, row);
  // With these in place of the inputs, the pass back gives the slopes by them, not by their scales.
  for (std::size_t i = 0; i < layout_.inputs(); ++i)
    slopes_[0][i] = layout_.architecture().input_scales ? weights[offsets_.back() + i] : 1;
  std::vector<double> unused(weights.size());
  for (std::size_t output = 0; output < layout_.outputs(); ++output) {
    std::ranges::fill(deltas_.back(), 0.0);
    deltas_.back()[output] = slopes_.back()[output];
    backward(weights, unused.data());
    slopes = std::ranges::copy(deltas_[0], slopes).out;
  }
}

}  // namespace shoal::engine
