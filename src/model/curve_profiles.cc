// A model of curves seen along time and frequency.

#include "model/curve_profiles.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "core/text.h"
#include "curves/spectrum.h"
#include "engine/precise_network.h"
#include "features/statistics.h"
#include "shoal/error.h"
#include "shoal/model.h"

namespace shoal {
namespace {

constexpr std::size_t kSensitivityPoints = 101;

Encoder::CurveInputs required_curves(const ModelState& state) {
  const Encoder::CurveInputs found = state.encoder->curve_inputs();
  if (found.encoder == nullptr)
    throw OptionError("the model was trained on a table, not on curves");
  return found;
}

double place_of(std::size_t point, std::size_t points) {
  return static_cast<double>(point) / static_cast<double>(points - 1);
}

CurveProfile empty_profile(const curves::Encoding& about, std::size_t units, std::size_t points) {
  CurveProfile profile{about.channels, units};
  for (std::size_t i = 0; about.functions > 0 && i < points; ++i)
    profile.times.push_back(std::lerp(about.begin, about.end, place_of(i, points)));
  for (std::size_t band = 0; band < about.bands; ++band)
    profile.frequencies.push_back(curves::band_edge(static_cast<double>(band) + 0.5, about.bands) /
                                  about.spacing);
  return profile;
}

/// `[series][point]`: the functions that have the coefficients `[series][function]`.
std::vector<double> along_time(const curves::CurveEncoder& encoder,
                               std::span<const double> coefficients, std::size_t points) {
  const std::size_t size = encoder.about().functions;
  if (size == 0) return {};
  const std::size_t count = coefficients.size() / size;
  std::vector<double> values(count * points);
  std::vector<double> basis(size);
  for (std::size_t point = 0; point < points; ++point) {
    encoder.basis()->evaluate(place_of(point, points), basis);
    for (std::size_t i = 0; i < count; ++i)
      values[i * points + point] =
          std::inner_product(basis.begin(), basis.end(), &coefficients[i * size], 0.0);
  }
  return values;
}

/// `[row][output][input]`: the slopes of the combined outputs, on `count` evenly spread rows.
std::vector<double> ensemble_slopes(const ModelState& state, const engine::Samples& samples,
                                    std::size_t rows, std::size_t count) {
  const std::size_t inputs = state.encoder->dense_width();
  const std::size_t outputs = state.target.outputs();
  std::vector<double> slopes(count * outputs * inputs);
  std::vector<double> own(outputs * inputs);
  const double votes = std::ranges::fold_left(
      state.members, 0.0, [](double sum, const Member& member) { return sum + member.vote; });
  for (const Member& member : state.members) {
    engine::PreciseNetwork network({&member.layout, nullptr, samples});
    const auto weights =
        member.layout.unpack(member.weights) | std::ranges::to<std::vector<double>>();
    for (std::size_t i = 0; i < count; ++i) {
      network.input_slopes(weights, i * rows / count, own.data());
      // Only the differences between the classes' scores count.
      for (std::size_t input = 0; input < inputs; ++input) {
        double mean = 0;
        for (std::size_t at = input; state.target.task == Task::classification && at < own.size();
             at += inputs)
          mean += own[at] / static_cast<double>(outputs);
        for (std::size_t at = input; at < own.size(); at += inputs)
          slopes[i * own.size() + at] += (own[at] - mean) * member.vote / votes;
      }
    }
  }
  return slopes;
}

}  // namespace

std::size_t sensitivity_size(const curves::Encoding& about) {
  return about.channels * ((about.functions > 0 ? kSensitivityPoints : 0) + about.bands);
}

std::vector<float> measure_sensitivity(const ModelState& state, const engine::Samples& samples,
                                       std::size_t rows) {
  const auto [encoder, first] = state.encoder->curve_inputs();
  if (encoder == nullptr) return {};
  const curves::Encoding& about = encoder->about();
  const std::size_t outputs = state.target.outputs();
  const std::size_t row_work =
      outputs * (state.members.size() * state.members.front().layout.flat_size() +
                 about.first_band() * kSensitivityPoints);
  const std::size_t count = std::min(rows, std::clamp<std::size_t>(20'000'000 / row_work, 1, 64));
  const std::vector<double> slopes = ensemble_slopes(state, samples, rows, count);

  // Each slope is taken for one standard deviation of its band, or of its whole channel.
  std::vector<double> deviations(about.width());
  std::vector<double> channel_variances(about.channels);
  std::vector<double> values(std::min<std::size_t>(rows, 256));
  for (std::size_t i = 0; i < deviations.size(); ++i) {
    for (std::size_t row = 0; row < values.size(); ++row)
      values[row] =
          samples.inputs[row * rows / values.size() * state.encoder->row_width() + first + i];
    Moments moments;
    moments.add(values, {});
    deviations[i] = moments.deviation();
    if (i < about.first_band() && about.scales[i] > 0)
      channel_variances[i / about.functions] += std::pow(deviations[i] / about.scales[i], 2);
  }

  std::vector<double> coefficients;
  std::vector<double> squares(sensitivity_size(about));
  const std::size_t moments = squares.size() - about.channels * about.bands;
  for (std::size_t series = 0; series < count * outputs; ++series) {
    const double* own = &slopes[series * state.encoder->dense_width() + first];
    for (std::size_t i = 0; i < about.first_band(); ++i)
      coefficients.push_back(own[i] * about.scales[i] *
                             std::sqrt(channel_variances[i / about.functions]));
    for (std::size_t i = moments, input = about.first_band(); i < squares.size(); ++i, ++input)
      squares[i] += std::pow(own[input] * deviations[input], 2);
  }
  for (std::size_t i = 0;
       const double slope : along_time(*encoder, coefficients, kSensitivityPoints))
    squares[i++ % moments] += slope * slope;
  std::vector<float> sensitivity;
  sensitivity.reserve(squares.size());
  for (const double sum : squares)
    sensitivity.push_back(
        static_cast<float>(std::fmin(std::sqrt(sum / static_cast<double>(count * outputs)), 1e30)));
  return sensitivity;
}

CurveProfile Model::sensitivity() const {
  CurveProfile profile =
      empty_profile(required_curves(*state_).encoder->about(), 1, kSensitivityPoints);
  const std::span<const float> stored = state_->sensitivity;
  profile.over_time.assign_range(stored.first(profile.channels * profile.times.size()));
  profile.over_frequency.assign_range(stored.subspan(profile.over_time.size()));
  return profile;
}

CurveProfile Model::weight_functions(std::size_t member, std::size_t points) const {
  const auto [encoder, first] = required_curves(*state_);
  if (member >= state_->members.size())
    throw OptionError(fmt::format("member is {}, but the model has {}, counted from 0", member,
                                  count_of(state_->members.size(), "network")));
  if (points < 2 || points > 1'000'000)
    throw OptionError(fmt::format("points is {}, but must be from 2 to 1,000,000", points));
  const curves::Encoding& about = encoder->about();
  const engine::Layout& layout = state_->members[member].layout;
  const std::vector<float> flat = layout.unpack(state_->members[member].weights);
  const std::size_t units = layout.layers().front().outputs;
  std::size_t multipliers = 0;
  for (const engine::Layer& layer : layout.layers())
    multipliers += (layer.inputs + 1) * layer.outputs;

  CurveProfile profile = empty_profile(about, units, points);
  for (std::size_t unit = 0; unit < units; ++unit)
    profile.thresholds.push_back(-flat[layout.inputs() * units + unit]);
  // The weight on a measure as it is before scaling. Its centre goes into the threshold.
  const auto take = [&](std::size_t input, std::size_t unit) {
    const double weight =
        about.scales[input] * flat[(first + input) * units + unit] *
        (layout.architecture().input_scales ? flat[multipliers + first + input] : 1);
    profile.thresholds[unit] += weight * about.centers[input];
    return weight;
  };
  std::vector<double> coefficients;
  for (std::size_t channel = 0; channel < about.channels; ++channel) {
    for (std::size_t unit = 0; unit < units; ++unit) {
      for (std::size_t i = 0; i < about.functions; ++i)
        coefficients.push_back(take(channel * about.functions + i, unit) /
                               (about.end - about.begin));
      for (std::size_t i = 0; i < about.bands; ++i)
        profile.over_frequency.push_back(
            take(about.first_band() + channel * about.bands + i, unit));
    }
  }
  profile.over_time = along_time(*encoder, coefficients, points);
  return profile;
}

}  // namespace shoal
