#include "solvers/precise_objective.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/ranges.h"

namespace shoal {
namespace {

constexpr std::size_t kBlockRows = 64;
constexpr std::size_t kPanelColumns = 48;
constexpr std::size_t kErrorsAtOnce = 256;
constexpr std::size_t kWorkPerThread = 100'000;
constexpr std::size_t kWorkPerPoll = 30'000'000;

Eigen::Index index(std::size_t size) { return static_cast<Eigen::Index>(size); }

}  // namespace

PreciseObjective::PreciseObjective(const engine::Pass& pass, engine::Selection rows,
                                   const FlatWeights& flat, Team& team, Poll poll)
    : layout_(*pass.layout),
      rows_(rows),
      flat_(flat),
      team_(team),
      poll_(std::move(poll)),
      networks_(team.size(), engine::PreciseNetwork(pass)) {
  for (std::size_t i = 0; i < rows.count; ++i)
    weight_ += pass.samples.weights != nullptr ? pass.samples.weights[rows[i]] : 1;
}

template <class Job>
void PreciseObjective::for_each(std::size_t count, std::size_t work, const Job& job) {
  Team alone(1);
  (count * work < 2 * kWorkPerThread ? alone : team_)
      .for_each(count, kWorkPerPoll / work, poll_,
                [&](std::size_t item, std::size_t thread) { job(item, networks_[thread]); });
}

double PreciseObjective::evaluate(std::span<const double> point, std::span<double> gradient) {
  if (!gradient.empty()) differentiate(point, gradient);
  std::vector<double> sums(divide_up(rows_.count, kBlockRows));
  for_each(sums.size(), kBlockRows * point.size(), [&](std::size_t block, auto& network) {
    sums[block] = network.loss(point, rows_.slice(block * kBlockRows, kBlockRows)).loss;
  });
  return std::accumulate(sums.begin(), sums.end(), flat_.penalty(point)) / weight_;
}

void PreciseObjective::differentiate(std::span<const double> point, std::span<double> gradient) {
  // The cube root of a double's precision balances rounding against curvature.
  constexpr double kStep = 6e-6;
  constexpr std::size_t kRowsAtOnce = 4096;
  for (std::size_t i = 0; i < point.size(); ++i) gradient[i] = flat_.alpha(i) * point[i] / weight_;
  for (std::size_t first = 0; first < rows_.count; first += kRowsAtOnce) {
    const engine::Selection rows = rows_.slice(first, kRowsAtOnce);
    for_each(point.size(), 2 * rows.count * point.size(), [&](std::size_t i, auto& network) {
      std::vector<double> moved(point.begin(), point.end());
      const double step = kStep * std::max(1.0, std::abs(point[i]));
      moved[i] = point[i] + step;
      const double above = network.loss(moved, rows).loss;
      moved[i] = point[i] - step;
      gradient[i] += (above - network.loss(moved, rows).loss) / (2 * step * weight_);
    });
  }
}

void PreciseObjective::linearise(std::span<const double> point, std::span<double> gradient,
                                 std::span<double> normal) {
  const std::size_t size = point.size();
  const std::size_t outputs = layout_.outputs();
  Eigen::Map<Eigen::VectorXd> slope(gradient.data(), index(size));
  Eigen::Map<Eigen::MatrixXd> matrix(normal.data(), index(size), index(size));
  matrix.setZero();
  for (std::size_t i = 0; i < size; ++i) {
    gradient[i] = flat_.alpha(i) * point[i];
    normal[i * size + i] = flat_.alpha(i);
  }

  const std::size_t chunk_rows = divide_up(kErrorsAtOnce, outputs);
  const std::size_t panels = divide_up(size, kPanelColumns);
  Eigen::MatrixXd slopes;  // J', a column for each error
  Eigen::VectorXd errors;
  for (std::size_t first = 0; first < rows_.count; first += chunk_rows) {
    const engine::Selection rows = rows_.slice(first, chunk_rows);
    errors.resize(index(rows.count * outputs));
    slopes.resize(index(size), errors.size());
    for_each(rows.count, 3 * size * outputs, [&](std::size_t i, auto& network) {
      network.linearise(point, rows[i], &errors[index(i * outputs)],
                        &slopes(0, index(i * outputs)));
    });
    slope += slopes * errors;
    // Each panel has one owner, so threads change no sum. Tall and short ones alternate.
    const std::size_t work = size * kPanelColumns * rows.count * outputs / 2;
    for_each(panels, work, [&](std::size_t i, auto& /*network*/) {
      const std::size_t column = (i % 2 == 0 ? i / 2 : panels - 1 - i / 2) * kPanelColumns;
      const Eigen::Index height = index(size - column);
      const Eigen::Index width = std::min(index(kPanelColumns), height);
      matrix.block(index(column), index(column), height, width).noalias() +=
          slopes.bottomRows(height) * slopes.middleRows(index(column), width).transpose();
    });
  }
  slope /= weight_;
  matrix /= weight_;
}

}  // namespace shoal
