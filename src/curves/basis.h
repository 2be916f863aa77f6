#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "shoal/options.h"

namespace shoal::curves {

/// `size` orthonormal functions on [0, 1]. The kind is neither spectrum nor both.
class OrthonormalBasis {
 public:
  OrthonormalBasis(Basis kind, std::size_t size);

  [[nodiscard]] std::size_t size() const { return size_; }
  void evaluate(double place, std::span<double> values) const;
  /// `[cell][function]`: each function's integral over each of `cells` equal cells.
  [[nodiscard]] std::vector<double> cell_integrals(std::size_t cells) const;

 private:
  /// Returns the first of the B-splines that are not zero at `place`, which fill `values`.
  [[nodiscard]] std::size_t raw_splines(double place, std::span<double> values) const;
  void splines(double place, std::span<double> values) const;

  Basis kind_;
  std::size_t size_;
  std::size_t degree_;
  std::vector<double> gram_root_;  // the banded Cholesky factor of the B-splines' inner products
};

}  // namespace shoal::curves
