#include "curves/encoding.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/text.h"
#include "curves/case_reader.h"
#include "curves/spectrum.h"
#include "shoal/error.h"

namespace shoal::curves {
namespace {

/// How far a case may reach beyond the domain, as a share of its width.
constexpr double kMargin = 0.5;

/// For each of the model's channels, which of the curves' it is.
std::vector<std::size_t> match_channels(const Encoding& about, const Curves& curves,
                                        std::size_t first_case) {
  const bool named = !about.channel_names.empty() && !curves.channel_names.empty();
  if (curves.channels != about.channels && !named) {
    throw DataError(fmt::format("{} has {}, but the model takes {}", curves.describe(first_case),
                                count_of(curves.channels, "channel"), about.channels));
  }
  std::vector<std::size_t> order(about.channels);
  std::ranges::iota(order, 0UZ);
  for (std::size_t i = 0; named && i < order.size(); ++i) {
    order[i] =
        static_cast<std::size_t>(std::ranges::find(curves.channel_names, about.channel_names[i]) -
                                 curves.channel_names.begin());
    if (order[i] == curves.channels) {
      throw DataError(fmt::format("the curves lack the channel {}; they have {}",
                                  quote(about.channel_names[i]), quote_some(curves.channel_names)));
    }
  }
  return order;
}

/// Where one case lies in the domain, and how it is sampled.
class Placement {
 public:
  Placement(const Encoding& about, const Curves& curves, std::size_t index,
            const CaseReader& reader)
      : origin_(reader.start()), spacing_(about.spacing) {
    const Curves::Case& one = curves.cases[index];
    const bool stamped = one.times != nullptr;
    const double span = reader.last() - reader.start();
    length_ = span;
    if (about.axis == Axis::steps) {
      length_ = about.padded && !stamped ? reader.last() + 1 : static_cast<double>(one.steps);
      if (one.steps < 4 && about.layout.steps >= 12 && !about.has_length) {
        throw DataError(fmt::format(
            "{} has {}, far fewer than the cases of training; are its channels and steps mixed up?",
            curves.describe(index), count_of(one.steps, "step")));
      }
      const bool in_unit = reader.start() >= 0 && reader.last() <= 1 && span >= kMargin;
      if (!stamped || in_unit) origin_ = 0;
      width_ = stamped ? (in_unit ? 1 : span) : length_ - 1;
      spacing_ = stamped && span > 0 ? span / (length_ - 1) : 1;
      return;
    }
    if (stamped && curves.dated != (about.axis == Axis::dates)) {
      throw DataError(fmt::format("{} has {} as times, but the model was trained on {}",
                                  curves.describe(index), curves.dated ? "dates" : "numbers",
                                  curves.dated ? "numbers" : "dates"));
    }
    if (about.axis == Axis::numbers) origin_ = about.begin;
    width_ = about.end - about.begin;
    const double first = (reader.first() - origin_) / width_;
    const double last = (reader.last() - origin_) / width_;
    if (first >= -kMargin && last <= 1 + kMargin && first <= 1 && last >= 0) return;
    const double shift = about.axis == Axis::numbers ? 0 : origin_;
    throw DataError(fmt::format(
        "{} runs from {:.10g} to {:.10g}{}, far outside the model's domain of {:.10g} to {:.10g}",
        curves.describe(index), reader.first() - shift, reader.last() - shift,
        about.axis == Axis::dates ? " seconds" : "", about.begin, about.end));
  }

  /// Turns a channel's times into places in [0, 1]. Times that rounding merges keep the first
  /// value.
  void place(Channel& channel) const {
    auto& [times, values] = channel;
    const double inverse = width_ > 0 ? 1 / width_ : 1;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < times.size(); ++i) {
      const double at = (times[i] - origin_) * inverse;
      if (kept > 0 && !(at - times[kept - 1] > 1e-12)) continue;
      times[kept] = at;
      values[kept++] = values[i];
    }
    times.resize(kept);
    values.resize(kept);
  }

  [[nodiscard]] double spacing() const { return spacing_; }
  [[nodiscard]] double log_length() const { return std::log(length_ + spacing_); }

 private:
  double origin_;
  double width_ = 1;
  double spacing_;
  double length_;
};

/// These cases on the model's grid, if they need times and have none.
Curves on_the_grid(const Encoding& about, const Curves& curves, std::span<const double> cases) {
  Curves stamped{curves.channels, {}, curves.channel_names, about.axis == Axis::dates};
  stamped.namer = [&curves, cases](std::size_t i) {
    return curves.describe(static_cast<std::size_t>(cases[i]));
  };
  for (const double index : cases) {
    Curves::Case& one =
        stamped.cases.emplace_back(curves.cases.at(static_cast<std::size_t>(index)));
    if (one.steps != about.grid.size()) {
      throw DataError(fmt::format(
          "{} needs times, because the model was trained on {}",
          stamped.describe(stamped.cases.size() - 1),
          about.grid.empty() ? "cases with times of their own"
                             : fmt::format("a grid of {}", count_of(about.grid.size(), "step"))));
    }
    one.times = about.grid.data();
  }
  return stamped;
}

}  // namespace

std::size_t cases_per_task(const Curves& curves) {
  const std::size_t steps = curves.cases.empty() ? 0 : curves.cases.front().steps;
  return std::clamp<std::size_t>((std::size_t{1} << 20) / (curves.channels * (steps + 1)), 4, 256);
}

CurveEncoder::CurveEncoder(Encoding about) : about_(std::move(about)) {
  if (about_.functions > 0)
    projection_.emplace(about_.basis == Basis::both ? Basis::cosine : about_.basis,
                        about_.functions);
}

std::vector<double> CurveEncoder::measure(const Curves& given,
                                          std::span<const double> cases) const {
  if (cases.empty()) return {};
  const auto first_case = static_cast<std::size_t>(cases.front());
  const std::vector<std::size_t> order = match_channels(about_, given, first_case);
  const bool borrows = about_.axis != Axis::steps && given.cases.at(first_case).times == nullptr;
  const Curves stamped = borrows ? on_the_grid(about_, given, cases) : Curves{};
  const Curves& curves = borrows ? stamped : given;

  std::vector<double> measures(cases.size() * about_.width());
  CaseReader reader(curves, about_.missing_words);
  Spectrum spectrum;
  std::optional<Projector> projector;
  if (projection_) projector.emplace(*projection_);
  for (std::size_t row = 0; row < cases.size(); ++row) {
    const std::size_t index = borrows ? row : static_cast<std::size_t>(cases[row]);
    const std::span<Channel> channels = reader.read(index);
    const Placement placement(about_, curves, index, reader);
    const auto own = std::span(measures).subspan(row * about_.width(), about_.width());
    for (std::size_t i = 0; i < order.size(); ++i) {
      Channel& channel = channels[order[i]];
      if (about_.bands > 0)
        spectrum.measure(channel.times, channel.values, placement.spacing(),
                         own.subspan(about_.first_band() + i * about_.bands, about_.bands));
      if (!projector) continue;
      placement.place(channel);
      projector->add(channel.times, channel.values, &own[i * about_.functions]);
    }
    if (about_.has_length) own.back() = placement.log_length();
  }
  if (projector) projector->flush();
  return measures;
}

void take_logarithms(const Encoding& about, std::span<double> measures) {
  for (std::size_t i = 0; i < about.channels * about.bands; ++i) {
    double& power = measures[about.first_band() + i];
    power = std::log(power + about.floors[i / about.bands]);
  }
}

void CurveEncoder::encode(const Curves& curves, std::span<const double> cases, float* inputs,
                          std::size_t stride) const {
  std::vector<double> measures = measure(curves, cases);
  const std::size_t width = about_.width();
  for (std::size_t row = 0; row < cases.size(); ++row, inputs += stride) {
    const auto own = std::span(measures).subspan(row * width, width);
    take_logarithms(about_, own);
    for (std::size_t i = 0; i < width; ++i)
      inputs[i] = static_cast<float>(
          std::clamp((own[i] - about_.centers[i]) * about_.scales[i], -1e15, 1e15));
    // Lengths that hardly differed in training must not swamp the curve itself.
    if (about_.has_length) inputs[width - 1] = std::clamp(inputs[width - 1], -3.0F, 3.0F);
  }
}

}  // namespace shoal::curves
