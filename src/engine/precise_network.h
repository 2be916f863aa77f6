#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "engine/kernels.h"

namespace shoal::engine {

/// The network in double precision, a row at a time, on flat weights. Finite differences and normal
/// equations would drown in the rounding of the float kernels.
class PreciseNetwork {
 public:
  /// It takes the layout, samples and loss of `pass`.
  explicit PreciseNetwork(const Pass& pass);

  LossSum loss(std::span<const double> weights, Selection rows);

  /// Writes each output's error, and its derivative by every weight, both times the root of the
  /// row's weight.
  void linearise(std::span<const double> weights, std::size_t row, double* errors, double* slopes);

  /// Writes each output's derivative by every dense input, leaving aside any bins of it.
  void input_slopes(std::span<const double> weights, std::size_t row, double* slopes);

 private:
  /// A row of a table, and how much of it the first layer gets.
  struct Term {
    std::size_t offset;
    double share;
  };

  void read_row(std::span<const double> weights, std::size_t row);
  void forward(std::span<const double> weights, std::size_t row);
  void backward(std::span<const double> weights, double* slopes);
  [[nodiscard]] double row_loss(std::size_t row) const;
  [[nodiscard]] double target(std::size_t row, std::size_t output) const;
  [[nodiscard]] double row_weight(std::size_t row) const;

  Pass pass_;
  const Layout& layout_;
  std::vector<std::size_t> offsets_;  // of each layer's matrix, then of the input scales
  std::vector<Term> terms_;
  /// Each of these has the inputs first, then every layer.
  std::vector<std::vector<double>> units_;
  std::vector<std::vector<double>> slopes_;
  std::vector<std::vector<double>> deltas_;
};

}  // namespace shoal::engine
