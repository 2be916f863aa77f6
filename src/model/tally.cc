#include "model/tally.h"

#include <algorithm>
#include <cmath>

namespace shoal {

Tally::Tally(const ModelState& state) : width_(state.target.outputs()) {
  if (state.boosted()) rule_ = state.target.task == Task::regression ? Rule::median : Rule::votes;
}

void Tally::reset(std::size_t rows) {
  members_ = 0;
  total_vote_ = 0;
  sums_.assign(rows * width_, 0);
  result_.resize(sums_.size());
  ranked_.clear();
}

void Tally::add_to_medians(std::span<const float> outputs, float vote) {
  const std::size_t cells = sums_.size();
  ranked_.resize(ranked_.size() + cells);
  for (std::size_t cell = 0; cell < cells; ++cell) {
    std::size_t at = members_ * cells + cell;
    for (; at >= cells && ranked_[at - cells].first > outputs[cell]; at -= cells)
      ranked_[at] = ranked_[at - cells];
    ranked_[at] = {outputs[cell], vote};
  }
}

void Tally::add(std::span<const float> outputs, double vote) {
  // Under every rule, an output that is not finite must reach the result.
  const double share = rule_ == Rule::mean ? vote : 0;
  for (std::size_t cell = 0; cell < sums_.size(); ++cell) sums_[cell] += share * outputs[cell];
  if (rule_ == Rule::median) add_to_medians(outputs, static_cast<float>(vote));
  for (std::size_t row = 0; rule_ == Rule::votes && row < sums_.size(); row += width_)
    sums_[row + best_class(outputs.subspan(row, width_))] += vote;
  total_vote_ += static_cast<float>(vote);
  ++members_;
}

std::span<double> Tally::result() {
  const std::size_t cells = sums_.size();
  const double scale = 1 / total_vote_;
  for (std::size_t cell = 0; cell < cells; ++cell) result_[cell] = sums_[cell] * scale;
  for (std::size_t cell = 0; rule_ == Rule::median && cell < cells; ++cell) {
    std::size_t at = cell;
    double below = ranked_[at].second;
    while (2 * below < total_vote_) below += ranked_[at += cells].second;
    result_[cell] += ranked_[at].first;
  }
  return result_;
}

}  // namespace shoal
