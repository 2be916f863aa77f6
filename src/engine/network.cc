#include "shoal/network.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/processor.h"
#include "engine/engine.h"
#include "engine/initial_weights.h"
#include "shoal/error.h"

namespace shoal {
namespace {

using engine::Layout;

void check_size(std::string_view what, std::size_t size, std::size_t expected) {
  if (size != expected)
    throw DataError(fmt::format("expected {} {}, but got {}", expected, what, size));
}

std::size_t count_rows(const Layout& layout, std::span<const float> weights,
                       std::span<const float> inputs) {
  check_size("weights", weights.size(), layout.flat_size());
  check_size("inputs", inputs.size(), round_up(inputs.size(), layout.inputs()));
  return inputs.size() / layout.inputs();
}

const float* checked_row_weights(std::span<const float> row_weights, std::size_t rows) {
  if (rows == 0) throw DataError("a mean loss needs at least one row");
  if (row_weights.empty()) return nullptr;
  check_size("row weights", row_weights.size(), rows);
  if (!std::ranges::all_of(row_weights,
                           [](float weight) { return weight >= 0 && std::isfinite(weight); }) ||
      std::ranges::max(row_weights) == 0) {
    throw DataError("row weights must be finite, not negative and not all zero");
  }
  return row_weights.data();
}

Network::LossAndGradient differentiate(engine::Pass pass, std::span<const float> weights,
                                       std::size_t rows, std::size_t threads) {
  const Layout& layout = *pass.layout;
  const engine::Packed packed = layout.pack(weights);
  pass.weights = packed.data();
  Team team(threads);
  Buffer<double> total(layout.learned_size());
  const engine::LossSum sum =
      engine::Engine(layout, std::max<std::size_t>(rows, 1), engine::Purpose::training, team)
          .gradient(pass, {.count = rows}, total);

  const double scale = pass.criterion == Criterion::given_gradient ? 1 : 1 / sum.weight;
  Network::LossAndGradient result{sum.loss * scale, std::vector<float>(layout.flat_size())};
  layout.for_each_weight([&](std::size_t flat, std::size_t at) {
    result.gradient[flat] = static_cast<float>(total[at] * scale);
  });
  return result;
}

}  // namespace

Network::Network(std::vector<std::size_t> layer_sizes, Activation activation,
                 std::optional<std::int64_t> n_jobs)
    : layout_(std::make_shared<Layout>(engine::Architecture{std::move(layer_sizes), activation})),
      threads_(thread_limit(n_jobs)) {}

std::size_t Network::weight_count() const { return layout_->flat_size(); }

std::vector<float> Network::initial_weights(std::uint64_t seed) const {
  return layout_->unpack(
      engine::initial_weights(*layout_, engine::Start::glorot, {seed, RandomUse::initial_weights}));
}

std::vector<float> Network::forward(std::span<const float> weights,
                                    std::span<const float> inputs) const {
  const std::size_t rows = count_rows(*layout_, weights, inputs);
  const engine::Packed packed = layout_->pack(weights);
  std::vector<float> outputs(rows * layout_->outputs());
  Team team(threads_);
  engine::Engine(*layout_, std::max<std::size_t>(rows, 1), engine::Purpose::inference, team)
      .predict({layout_.get(), packed.data(), {inputs.data()}}, {.count = rows}, outputs.data());
  return outputs;
}

Network::LossAndGradient Network::squared_error(std::span<const float> weights,
                                                std::span<const float> inputs,
                                                std::span<const float> targets,
                                                std::span<const float> row_weights) const {
  const std::size_t rows = count_rows(*layout_, weights, inputs);
  check_size("targets", targets.size(), rows * layout_->outputs());
  const engine::Samples samples{inputs.data(), nullptr, targets.data(),
                                checked_row_weights(row_weights, rows)};
  return differentiate({layout_.get(), nullptr, samples, Criterion::squared_error}, weights, rows,
                       threads_);
}

Network::LossAndGradient Network::log_loss(std::span<const float> weights,
                                           std::span<const float> inputs,
                                           std::span<const std::int32_t> labels,
                                           std::span<const float> row_weights) const {
  const std::size_t rows = count_rows(*layout_, weights, inputs);
  check_size("labels", labels.size(), rows);
  for (const std::int32_t label : labels) {
    if (label >= 0 && std::cmp_less(label, layout_->outputs())) continue;
    throw DataError(fmt::format("a class index is {}, but must be from 0 to {}", label,
                                layout_->outputs() - 1));
  }
  const engine::Samples samples{inputs.data(), labels.data(), nullptr,
                                checked_row_weights(row_weights, rows)};
  return differentiate({layout_.get(), nullptr, samples, Criterion::cross_entropy}, weights, rows,
                       threads_);
}

std::vector<float> Network::backward(std::span<const float> weights, std::span<const float> inputs,
                                     std::span<const float> output_gradient) const {
  const std::size_t rows = count_rows(*layout_, weights, inputs);
  check_size("output gradients", output_gradient.size(), rows * layout_->outputs());
  const engine::Samples samples{inputs.data(), nullptr, output_gradient.data()};
  return differentiate({layout_.get(), nullptr, samples, Criterion::given_gradient}, weights, rows,
                       threads_)
      .gradient;
}

}  // namespace shoal
