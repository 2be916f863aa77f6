#include "curves/case_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "data/numbers.h"
#include "shoal/error.h"

namespace shoal::curves {
namespace {

/// Its square, and a sum of those, is still finite.
constexpr double kLargest = 1e100;

bool usable(double value) { return std::abs(value) <= kLargest; }

double earliest(std::span<const double> times) {
  double least = kLargest;
  for (const double time : times) least = usable(time) ? std::min(least, time) : least;
  return least;
}

}  // namespace

CaseReader::CaseReader(const Curves& curves, std::span<const std::string> missing_words)
    : curves_(curves),
      missing_numbers_(data::listed_numbers(missing_words)),
      channels_(curves.channels) {}

std::span<Channel> CaseReader::read(std::size_t index) {
  const Curves::Case& one = curves_.cases.at(index);
  first_ = std::numeric_limits<double>::infinity();
  last_ = -first_;
  for (std::size_t number = 0; Channel& channel : channels_) {
    auto& [times, values] = channel;
    values.resize(one.steps);
    times.resize(one.steps);
    if (one.steps > 0) curves_.read(index, number, values.data());
    // These loops have no early exit, so that they are vectorised.
    std::int64_t faults = one.steps == 0 || !missing_numbers_.empty() ? 1 : 0;
    for (const double value : values) faults += usable(value) ? 0 : 1;
    if (one.times == nullptr) {
      for (int step = 0; double& time : times) time = step++;
    } else {
      std::copy_n(one.times, one.steps, times.begin());
      for (std::size_t i = 1; i < one.steps; ++i) faults += times[i] > times[i - 1] ? 0 : 1;
    }
    if (faults > 0 || !usable(times.front()) || !usable(times.back())) tidy(index, number, channel);
    first_ = std::min(first_, times.front());
    last_ = std::max(last_, times.back());
    ++number;
  }
  const bool gaps = one.times != nullptr && channels_.front().times.size() < one.steps;
  start_ = gaps ? std::min(first_, earliest({one.times, one.steps})) : first_;
  return channels_;
}

void CaseReader::tidy(std::size_t index, std::size_t number, Channel& channel) const {
  const auto fail = [&](const std::string& fault) {
    throw DataError(
        fmt::format("{}: {} {}", curves_.describe(index), curves_.describe_channel(number), fault));
  };
  auto& [times, values] = channel;
  std::vector<std::pair<double, double>> samples;
  for (std::size_t step = 0; step < values.size(); ++step) {
    const double value = values[step];
    if (std::isnan(value) || std::ranges::contains(missing_numbers_, static_cast<float>(value)))
      continue;
    if (!usable(value)) fail(fmt::format("is infinite or too large at step {}", step + 1));
    if (!usable(times[step]))
      fail(fmt::format("has a value without a finite time at step {}", step + 1));
    samples.emplace_back(times[step], value);
  }
  if (samples.empty()) fail("is empty; each channel needs a value in every case");
  if (!std::ranges::is_sorted(samples)) std::ranges::sort(samples);
  times.clear();
  values.clear();
  for (const auto& [time, value] : samples) {
    if (times.empty() || time != times.back()) {
      times.push_back(time);
      values.push_back(value);
    } else if (value != values.back()) {
      fail(fmt::format(
          "has a duplicate time, {}, with the values {} and {}; keep one, or their mean",
          curves_.dated ? fmt::format("{} s after its start", time - times.front())
                        : fmt::to_string(time),
          values.back(), value));
    }
  }
}

}  // namespace shoal::curves
