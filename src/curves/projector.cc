#include "curves/projector.h"

#include <Eigen/Core>
#include <algorithm>
#include <bit>
#include <cmath>

namespace shoal::curves {
namespace {

constexpr std::size_t kBatchValues = std::size_t{1} << 15;
constexpr std::size_t kMostGridWeights = std::size_t{1} << 21;
/// About as many curves as pay for a grid's matrix.
constexpr std::size_t kSharedGridCurves = 16;

using RowMajor = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

}  // namespace

/// Sixteen cells to a function lose 0.3% of the fastest one.
Projection::Projection(Basis kind, std::size_t size)
    : basis(kind, size),
      cells(kind == Basis::quadrature
                ? size
                : std::clamp<std::size_t>(std::bit_ceil(16 * size), 128, 4096)) {
  if (kind != Basis::quadrature) matrix = basis.cell_integrals(cells);
}

void Projector::add(std::span<const double> places, std::span<const double> samples, double* to) {
  const std::size_t size = projection_.basis.size();
  if (std::ranges::equal(places, grid_)) {
    on_grid_.rows.append_range(samples);
    on_grid_.targets.push_back(to);
    if (on_grid_.rows.size() >= kBatchValues) multiply(on_grid_, grid_matrix_);
    return;
  }
  if (!std::ranges::equal(places, places_)) {
    places_.assign_range(places);
    cell_means_.plan(places, projection_.cells);
    repeats_ = 0;
  }
  if (projection_.matrix.empty()) {
    cell_means_.apply(samples, {to, size});
    for (double& mean : std::span(to, size)) mean /= std::sqrt(size);
    return;
  }
  means_.rows.resize(means_.rows.size() + projection_.cells);
  cell_means_.apply(samples, std::span(means_.rows).last(projection_.cells));
  means_.targets.push_back(to);
  if (means_.rows.size() >= kBatchValues) multiply(means_, projection_.matrix);
  if (++repeats_ == kSharedGridCurves && grid_.empty() &&
      places.size() * size <= kMostGridWeights) {
    grid_ = places_;
    grid_matrix_ = cell_means_.followed_by(projection_.matrix, size);
  }
}

void Projector::flush() {
  multiply(on_grid_, grid_matrix_);
  multiply(means_, projection_.matrix);
}

void Projector::multiply(Batch& batch, std::span<const double> matrix) {
  if (batch.targets.empty()) return;
  const std::size_t size = projection_.basis.size();
  const auto rows = std::ssize(batch.targets);
  const auto depth = std::ssize(batch.rows) / rows;
  const auto columns = static_cast<Eigen::Index>(size);
  product_.resize(batch.targets.size() * size);
  Eigen::Map<RowMajor>(product_.data(), rows, columns).noalias() =
      Eigen::Map<const RowMajor>(batch.rows.data(), rows, depth) *
      Eigen::Map<const RowMajor>(matrix.data(), depth, columns);
  for (std::size_t row = 0; row < batch.targets.size(); ++row)
    std::copy_n(&product_[row * size], size, batch.targets[row]);
  batch.rows.clear();
  batch.targets.clear();
}

}  // namespace shoal::curves
