#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "shoal/options.h"

namespace shoal {

namespace engine {
class Layout;
}

/// The engine alone, for people who write their own training loop.
///
/// It holds no weights. They are one flat array: for each layer, the inputs x outputs matrix row by
/// row, then the biases. Inputs, targets and outputs are row-major.
class Network {
 public:
  struct LossAndGradient {
    double loss = 0;
    std::vector<float> gradient;
  };

  explicit Network(std::vector<std::size_t> layer_sizes, Activation activation = Activation::relu,
                   std::optional<std::int64_t> n_jobs = {});

  [[nodiscard]] std::size_t weight_count() const;
  [[nodiscard]] std::vector<float> initial_weights(std::uint64_t seed) const;

  /// The raw outputs.
  [[nodiscard]] std::vector<float> forward(std::span<const float> weights,
                                           std::span<const float> inputs) const;

  /// Half the squared error, summed over the outputs, as a weighted mean over the rows.
  [[nodiscard]] LossAndGradient squared_error(std::span<const float> weights,
                                              std::span<const float> inputs,
                                              std::span<const float> targets,
                                              std::span<const float> row_weights = {}) const;

  /// The softmax cross-entropy of class indices, as a weighted mean over the rows.
  [[nodiscard]] LossAndGradient log_loss(std::span<const float> weights,
                                         std::span<const float> inputs,
                                         std::span<const std::int32_t> labels,
                                         std::span<const float> row_weights = {}) const;

  /// The gradient by the weights of the sum of `forward(inputs) * output_gradient`.
  [[nodiscard]] std::vector<float> backward(std::span<const float> weights,
                                            std::span<const float> inputs,
                                            std::span<const float> output_gradient) const;

 private:
  std::shared_ptr<const engine::Layout> layout_;
  std::size_t threads_;
};

}  // namespace shoal
