#include "engine/swarm_task.h"

#include <algorithm>
#include <array>

namespace shoal::engine {

SwarmTask::SwarmTask(const Pass& pass, Selection rows, double alpha) {
  describe(*pass.layout, alpha);
  pack(pass, rows);
  network_.criterion = pass.criterion;
  network_.loss_parameter = pass.loss_parameter;
}

void SwarmTask::describe(const Layout& layout, double alpha) {
  std::size_t place = 0;
  for (const Layer& layer : layout.layers()) {
    layers_.push_back(
        {narrow(layer.inputs), narrow(layer.outputs), narrow(place), 0, layer.activation});
    place += (layer.inputs + 1) * layer.outputs;
  }
  if (layers_.size() > 1) layers_[layers_.size() - 2].folded = layers_.back().outputs == 1;
  // Layers take turns at two parts of the scratch.
  std::array<std::uint32_t, 2> widths{};
  for (std::size_t i = 0; i < layers_.size(); ++i)
    widths[i % 2] = std::max(widths[i % 2], layers_[i].folded ? 0 : layers_[i].outputs);
  for (std::size_t i = 1; i < layers_.size(); i += 2) layers_[i].units = widths[0];
  for (const Lookup& table : layout.tables()) {
    tables_.push_back(narrow(place));
    place += table.size * layers_.front().outputs;
  }
  layout.for_each_weight([&](std::size_t /*flat*/, std::size_t packed) {
    alphas_.push_back(packed >= layout.penalised_begin() ? static_cast<float>(alpha) : 0);
  });
  network_ = {.layers = layers_.data(),
              .layer_count = narrow(layers_.size()),
              .tables = tables_.data(),
              .table_count = narrow(tables_.size()),
              .scratch_units = widths[0] + widths[1],
              .alphas = alphas_.data(),
              .weight_count = narrow(alphas_.size())};
}

void SwarmTask::pack(const Pass& pass, Selection rows) {
  const Samples& samples = pass.samples;
  const std::size_t width = pass.layout->row_width();
  const std::size_t targets = samples.labels != nullptr ? 1 : pass.layout->outputs();
  const std::size_t columns = width + targets + 1;
  blocks_.reserve(round_up(rows.count, kSwarmRows) * columns);
  for (std::size_t first = 0; first < rows.count; first += kSwarmRows) {
    const auto add_column = [&](const auto& value_of) {
      for (std::size_t i = first; i < first + kSwarmRows; ++i)
        blocks_.push_back(static_cast<float>(value_of(rows[std::min(i, rows.count - 1)])));
    };
    for (std::size_t i = 0; i < width; ++i)
      add_column([&](std::size_t row) { return samples.inputs[row * width + i]; });
    if (samples.labels != nullptr) add_column([&](std::size_t row) { return samples.labels[row]; });
    for (std::size_t i = 0; samples.labels == nullptr && i < targets; ++i)
      add_column([&](std::size_t row) { return samples.targets[row * targets + i]; });
    for (std::size_t i = first; i < first + kSwarmRows; ++i) {
      blocks_.push_back(i >= rows.count ? 0 : (samples.weights ? samples.weights[rows[i]] : 1));
      network_.total_weight += blocks_.back();
    }
  }
  network_.blocks = blocks_.data();
  network_.block_count = narrow(divide_up(rows.count, kSwarmRows));
  network_.columns = narrow(columns);
  network_.labelled = samples.labels != nullptr;
}

Buffer<float> SwarmTask::make_scratch() const {
  return Buffer<float>(network_.scratch_units * kSwarmRows * kLine);
}

void SwarmTask::add_losses(const float* positions, Range blocks, Buffer<float>& scratch,
                           ByParticle<double>& losses) const {
  for (std::size_t first = blocks.begin; first < blocks.end; first += kBlocksPerSum) {
    const Range part{first, std::min(first + kBlocksPerSum, blocks.end)};
    const ByParticle<float> more = kernels_.loss(network_, positions, part, scratch.data());
    for (std::size_t lane = 0; lane < kLine; ++lane)
      losses[lane] = network_.join(losses[lane], more[lane]);
  }
}

ByParticle<double> SwarmTask::fitness(const float* positions, ByParticle<double> losses) const {
  const ByParticle<float> penalties = kernels_.penalty(network_, positions);
  for (std::size_t lane = 0; lane < kLine; ++lane)
    losses[lane] = network_.fitness(losses[lane], penalties[lane]);
  return losses;
}

ByParticle<double> SwarmTask::judge(const float* positions, const Poll& poll) const {
  Buffer<float> scratch = make_scratch();
  ByParticle<double> losses{};
  for (std::size_t first = 0; first < network_.block_count; first += kBlocksPerSum) {
    if (poll) poll();
    add_losses(positions,
               {first, std::min<std::size_t>(first + kBlocksPerSum, network_.block_count)}, scratch,
               losses);
  }
  return fitness(positions, losses);
}

double SwarmTask::judge_one(std::span<const float> flat_weights) const {
  Buffer<float> positions;
  for (const float weight : flat_weights) positions.resize(positions.size() + kLine, weight);
  return judge(positions.data()).front();
}

}  // namespace shoal::engine
