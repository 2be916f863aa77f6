#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "curves/basis.h"
#include "curves/cell_means.h"

namespace shoal::curves {

/// A basis, and the matrix that takes a curve's means over fine cells to its coefficients.
struct Projection {
  Projection(Basis kind, std::size_t size);

  OrthonormalBasis basis;
  std::size_t cells;
  /// Empty for quadrature, whose functions are the cells.
  std::vector<double> matrix;
};

/// Gathers curves on one thread, and projects many of them by one matrix product.
class Projector {
 public:
  explicit Projector(const Projection& projection) : projection_(projection) {}

  /// The coefficients are at `to` after the next `flush`.
  void add(std::span<const double> places, std::span<const double> samples, double* to);
  void flush();

 private:
  struct Batch {
    std::vector<double> rows;
    std::vector<double*> targets;
  };

  void multiply(Batch& batch, std::span<const double> matrix);

  const Projection& projection_;
  std::vector<double> places_;  // of the last curve
  CellMeans cell_means_;
  std::size_t repeats_ = 0;
  Batch means_;

  /// The first grid that many curves share gets a matrix of its own, which skips the cells.
  std::vector<double> grid_;
  std::vector<double> grid_matrix_;
  Batch on_grid_;

  std::vector<double> product_;
};

}  // namespace shoal::curves
