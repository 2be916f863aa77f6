#include "curves/basis.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <utility>

namespace shoal::curves {
namespace {

using std::numbers::pi;
using std::numbers::sqrt2;

/// Calls `visit(cell, place, weight)` for Gauss's four points in each cell: exact to degree 7.
template <class Visit>
void for_each_gauss_point(std::size_t cells, const Visit& visit) {
  constexpr std::array kNodes{0.0694318442029737, 0.3300094782075719, 0.6699905217924281,
                              0.9305681557970263};
  constexpr std::array kWeights{0.1739274225687269, 0.3260725774312731, 0.3260725774312731,
                                0.1739274225687269};
  const double width = 1 / static_cast<double>(cells);
  for (std::size_t cell = 0; cell < cells; ++cell) {
    for (std::size_t i = 0; i < kNodes.size(); ++i)
      visit(cell, (static_cast<double>(cell) + kNodes[i]) * width, kWeights[i] * width);
  }
}

std::size_t cell_of(double place, std::size_t cells) {
  return std::min(static_cast<std::size_t>(place * static_cast<double>(cells)), cells - 1);
}

/// 1, then the cosines of the multiples of `angle`, each after its sine if `sines` is set.
void waves(double angle, bool sines, std::span<double> values) {
  const double turn_cosine = std::cos(angle);
  const double turn_sine = std::sin(angle);
  double cosine = sqrt2;
  double sine = 0;
  values[0] = 1;
  for (std::size_t i = 1; i < values.size();) {
    const double before = std::exchange(cosine, cosine * turn_cosine - sine * turn_sine);
    sine = sine * turn_cosine + before * turn_sine;
    if (sines) values[i++] = sine;
    if (i < values.size()) values[i++] = cosine;
  }
}

void legendre(double x, std::span<double> values) {
  double before = 0;
  double current = 1;
  for (double n = 0; double& value : values) {
    value = std::sqrt(2 * n + 1) * current;
    before = std::exchange(current, ((2 * n + 1) * x * current - n * before) / (n + 1));
    ++n;
  }
}

/// In the order of their sign changes: bit k of a function's Gray code takes binary digit k + 1.
void walsh(double place, std::span<double> values) {
  const std::size_t cells = std::bit_ceil(values.size());
  const std::size_t cell = cell_of(place, cells);
  std::size_t digits = 0;
  for (std::size_t bit = 1; bit < cells; bit *= 2)
    digits = 2 * digits + ((cell & bit) != 0 ? 1 : 0);
  for (std::size_t i = 0; i < values.size(); ++i)
    values[i] = std::popcount((i ^ i >> 1) & digits) % 2 == 0 ? 1 : -1;
}

}  // namespace

OrthonormalBasis::OrthonormalBasis(Basis kind, std::size_t size)
    : kind_(kind), size_(size), degree_(std::min<std::size_t>(3, size - 1)) {
  if (kind != Basis::bspline) return;
  const auto side = static_cast<Eigen::Index>(size);
  gram_root_.resize(size * size);
  std::array<double, 4> raw{};
  for_each_gauss_point(size - degree_, [&](std::size_t /*cell*/, double place, double weight) {
    const std::size_t first = raw_splines(place, raw);
    for (std::size_t a = 0; a <= degree_; ++a) {
      for (std::size_t b = 0; b <= degree_; ++b)
        gram_root_[(first + a) * size + first + b] += weight * raw[a] * raw[b];
    }
  });
  Eigen::Map<Eigen::MatrixXd> gram(gram_root_.data(), side, side);
  gram = gram.llt().matrixU().toDenseMatrix();
}

/// The recurrence of Cox and de Boor, on even knots that repeat at the ends.
std::size_t OrthonormalBasis::raw_splines(double place, std::span<double> values) const {
  const std::size_t spans = size_ - degree_;
  const std::size_t span = cell_of(place, spans);
  const double x = place * static_cast<double>(spans);
  values[0] = 1;
  for (std::size_t degree = 1; degree <= degree_; ++degree) {
    double carried = 0;
    for (std::size_t i = 0; i < degree; ++i) {
      const std::size_t last = span + i + 1;
      const double left = x - static_cast<double>(last - std::min(last, degree));
      const double right = static_cast<double>(std::min(last, spans)) - x;
      const double share = values[i] / (left + right);
      values[i] = std::exchange(carried, left * share) + right * share;
    }
    values[degree] = carried;
  }
  return span;
}

void OrthonormalBasis::evaluate(double place, std::span<double> values) const {
  if (kind_ == Basis::cosine) {
    waves(pi * place, false, values);
  } else if (kind_ == Basis::fourier) {
    waves(2 * pi * place, true, values);
  } else if (kind_ == Basis::legendre) {
    legendre(2 * place - 1, values);
  } else if (kind_ == Basis::walsh) {
    walsh(place, values);
  } else if (kind_ == Basis::bspline) {
    splines(place, values);
  } else {
    std::ranges::fill(values, 0.0);
    values[cell_of(place, size_)] = std::sqrt(size_);
  }
}

void OrthonormalBasis::splines(double place, std::span<double> values) const {
  std::ranges::fill(values, 0.0);
  // Solving with the factor is Gram and Schmidt's process.
  std::array<double, 4> raw{};
  const std::size_t first = raw_splines(place, raw);
  std::copy_n(raw.begin(), degree_ + 1, &values[first]);
  for (std::size_t i = first; i < size_; ++i) {
    for (std::size_t j = i - std::min(i, degree_); j < i; ++j)
      values[i] -= gram_root_[i * size_ + j] * values[j];
    values[i] /= gram_root_[i * size_ + i];
  }
}

std::vector<double> OrthonormalBasis::cell_integrals(std::size_t cells) const {
  std::vector<double> integrals(cells * size_);
  std::vector<double> values(size_);
  for_each_gauss_point(cells, [&](std::size_t cell, double place, double weight) {
    evaluate(place, values);
    for (std::size_t i = 0; i < size_; ++i) integrals[cell * size_ + i] += weight * values[i];
  });
  return integrals;
}

}  // namespace shoal::curves
