#include "features/fit_curves.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <ranges>

#include "core/processor.h"
#include "core/text.h"
#include "curves/case_reader.h"
#include "features/statistics.h"
#include "shoal/error.h"

namespace shoal {
namespace {

using curves::Axis;
using curves::Encoding;

template <class T>
T median_of(std::vector<T> values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

struct Extent {
  double first;
  double last;
  std::size_t samples;  // of its fullest channel
};

std::vector<Extent> find_extents(const Curves& curves, std::span<const double> cases,
                                 const Encoding& about, Team& team, const Poll& poll) {
  std::vector<Extent> extents(cases.size());
  const std::size_t per_task = curves::cases_per_task(curves);
  team.for_each(
      divide_up(cases.size(), per_task), 8 * team.size(), poll,
      [&](std::size_t task, std::size_t /*thread*/) {
        curves::CaseReader reader(curves, about.missing_words);
        for (std::size_t row = task * per_task; row < std::min(cases.size(), (task + 1) * per_task);
             ++row) {
          std::size_t samples = 0;
          for (const curves::Channel& channel : reader.read(static_cast<std::size_t>(cases[row])))
            samples = std::max(samples, channel.times.size());
          extents[row] = {reader.start(), reader.last(), samples};
        }
      });
  return extents;
}

/// A case that ends in missing values is shorter, unless all have one length and most fill it.
void fit_steps(const Curves& curves, std::span<const double> cases, std::span<const Extent> extents,
               Encoding& about) {
  const auto steps = [&](std::size_t row) {
    return static_cast<double>(curves.cases[static_cast<std::size_t>(cases[row])].steps);
  };
  const auto rows = std::views::iota(0UZ, cases.size());
  const auto short_ones = std::ranges::count_if(
      rows, [&](std::size_t row) { return extents[row].last + 1 < steps(row); });
  about.padded = 2 * short_ones >= std::ssize(cases) ||
                 std::ranges::any_of(rows, [&](std::size_t row) { return steps(row) != steps(0); });
  const auto length = [&](std::size_t row) {
    return about.padded ? extents[row].last + 1 : steps(row);
  };
  about.has_length =
      std::ranges::any_of(rows, [&](std::size_t row) { return length(row) != length(0); });
}

void fit_times(const Curves& curves, std::span<const double> cases, std::span<const Extent> extents,
               Encoding& about) {
  Moments ends;
  Moments spans;
  std::vector<double> spacings;
  for (const auto& [first, last, samples] : extents) {
    ends.add(std::array{first, last}, {});
    spans.add(std::array{last - first}, {});
    if (samples > 1) spacings.push_back((last - first) / static_cast<double>(samples - 1));
  }
  // On a common axis, cases that each cover so little of it would have nothing in common.
  const bool clock = spans.most() > 0 && 4 * spans.most() < ends.most() - ends.least();
  about.axis = curves.dated ? Axis::dates : (clock ? Axis::clock : Axis::numbers);
  const bool relative = about.axis != Axis::numbers;
  about.begin = relative ? 0 : ends.least();
  about.end = relative ? spans.most() : ends.most();
  if (!(about.end - about.begin > 1e-100))
    throw DataError("all samples of the curves are at one time");
  about.spacing = spacings.empty() ? about.end - about.begin : median_of(std::move(spacings));
  about.has_length = relative && spans.most() - spans.least() > about.spacing;

  const auto times_of = [&](double index) {
    const Curves::Case& one = curves.cases[static_cast<std::size_t>(index)];
    const double start = relative ? one.times[0] : 0;
    return std::span(one.times, one.steps) |
           std::views::transform([start](double time) { return time - start; });
  };
  const auto grid = times_of(cases.front());
  if (std::ranges::all_of(
          cases, [&](double index) { return std::ranges::equal(times_of(index), grid); }) &&
      std::ranges::all_of(grid, [](double time) { return std::isfinite(time); }))
    about.grid.assign_range(grid);
}

void choose_sizes(const Curves& curves, const Options& options, Encoding& about) {
  about.basis = options.basis.value_or(Basis::cosine);
  about.scaling = options.coefficient_scaling.value_or(CoefficientScaling::shared);
  const auto size = options.n_basis ? static_cast<std::size_t>(*options.n_basis)
                                    : usual_size(about.basis, usual_steps(curves));
  const auto longest = std::ranges::max_element(curves.cases, {}, &Curves::Case::steps);
  const bool spectral = about.basis == Basis::spectrum || about.basis == Basis::both;
  const std::size_t most = std::max<std::size_t>(1, longest->steps / (spectral ? 2 : 1));
  if (size > most) {
    throw OptionError(
        fmt::format("n_basis is {}, but the longest case ({}) has {}, which allow at most {}", size,
                    curves.describe(static_cast<std::size_t>(longest - curves.cases.begin())),
                    count_of(longest->steps, "sample"), most));
  }
  if (size > curves::kMostFunctions && about.basis != Basis::quadrature)
    throw OptionError(fmt::format("n_basis is {}, but only quadrature takes more than {}", size,
                                  curves::kMostFunctions));
  about.functions = about.basis == Basis::spectrum ? 0 : size;
  about.bands = spectral ? size : 0;
  check_fits_in_memory(static_cast<double>(about.width()) * 4096 * sizeof(double),
                       "the curves' coefficients");
}

/// The moments of each measure, after it has set the floors of the bands.
std::vector<Moments> sample_moments(const Curves& curves, std::span<const double> cases,
                                    std::span<const float> weights, Encoding& about, Team& team,
                                    const Poll& poll) {
  const curves::CurveEncoder encoder(about);
  const std::size_t width = about.width();
  const std::size_t per_task = curves::cases_per_task(curves);
  std::vector<double> measures(cases.size() * width);
  team.for_each(
      divide_up(cases.size(), per_task), team.size(), poll,
      [&](std::size_t task, std::size_t /*thread*/) {
        const std::size_t first = task * per_task;
        std::ranges::copy(
            encoder.measure(curves, cases.subspan(first, std::min(per_task, cases.size() - first))),
            &measures[first * width]);
      });
  for (std::size_t row = 0; row < cases.size(); ++row) {
    for (std::size_t i = 0; i < about.channels * about.bands; ++i)
      about.floors[i / about.bands] += 1e-10 * measures[row * width + about.first_band() + i] /
                                       static_cast<double>(cases.size() * about.bands);
  }
  for (std::size_t row = 0; row < cases.size(); ++row)
    take_logarithms(about, std::span(measures).subspan(row * width, width));

  std::vector<Moments> moments(width);
  std::vector<double> values(cases.size());
  for (std::size_t i = 0; i < width; ++i) {
    for (std::size_t row = 0; row < cases.size(); ++row) values[row] = measures[row * width + i];
    moments[i].add(values, weights);
  }
  return moments;
}

/// The inputs' variances add up to 16 however many there are, so that one penalty suits them all.
void fit_scales(std::span<const Moments> moments, Encoding& about) {
  const double size = 4 / std::sqrt(std::max<std::size_t>(16, about.width()));
  for (std::size_t i = 0; i < moments.size(); ++i) {
    about.centers[i] = moments[i].mean();
    about.scales[i] = moments[i].deviation() > 1e-9 ? size / moments[i].deviation() : 0;
  }
  for (std::size_t first = 0; first < about.first_band(); first += about.functions) {
    double variance = 0;
    double level = 0;
    for (const Moments& one : moments.subspan(first, about.functions)) {
      variance += std::pow(one.deviation(), 2) / static_cast<double>(about.functions);
      level = std::max(level, std::abs(one.mean()));
    }
    // What varies far less than the rest of its channel, or than its level, is rounding.
    const double shared = std::sqrt(variance);
    for (std::size_t i = first; i < first + about.functions; ++i) {
      const double spread = about.scaling == CoefficientScaling::shared
                                ? shared
                                : std::max(moments[i].deviation(), 1e-4 * shared);
      about.scales[i] = shared > 1e-13 * level && shared > 1e-200 ? size / spread : 0;
    }
  }
}

}  // namespace

std::size_t usual_steps(const Curves& curves) {
  return median_of(curves.cases | std::views::transform(&Curves::Case::steps) |
                   std::ranges::to<std::vector>());
}

std::size_t usual_size(Basis basis, std::size_t steps) {
  if (basis == Basis::quadrature) return std::clamp<std::size_t>(steps, 1, 100'000);
  const bool spectral = basis == Basis::spectrum || basis == Basis::both;
  return std::clamp<std::size_t>(spectral ? steps / 2 : std::bit_floor(steps), 1, 16);
}

Encoding fit_curves(const Table& table, std::size_t column, const EncoderRequest& request,
                    std::span<const std::size_t> sample, Team& team, const Poll& poll) {
  const Curves& curves = *table.columns()[column].curves;
  const Options& options = request.options;
  Encoding about{curves.channels, curves.channel_names,
                 options.missing_values.value_or(std::vector<std::string>{}), curves.layout};
  std::vector<double> cases(table.rows());
  table.read_numbers(column, 0, cases);
  const std::vector<Extent> extents = find_extents(curves, cases, about, team, poll);
  const auto stamped = [&](double index) {
    return curves.cases[static_cast<std::size_t>(index)].times != nullptr;
  };
  if (std::ranges::all_of(cases, stamped)) {
    fit_times(curves, cases, extents, about);
  } else if (std::ranges::none_of(cases, stamped)) {
    fit_steps(curves, cases, extents, about);
  } else {
    throw DataError("some cases have times and some have none");
  }
  choose_sizes(curves, options, about);
  if (about.layout.steps == 0) about.layout.steps = usual_steps(curves);

  about.floors.assign(about.channels, 1e-300);
  about.centers.assign(about.width(), 0);
  about.scales.assign(about.width(), 1);
  const bool scaled = options.preprocessing != Preprocessing::none;
  if (!scaled && about.width() == about.first_band()) return about;

  const std::size_t most = std::max<std::size_t>(128, 8 * curves::cases_per_task(curves));
  std::vector<double> sampled;
  std::vector<float> weights;
  for (const std::size_t row : sample | std::views::stride(divide_up(sample.size(), most))) {
    sampled.push_back(cases[row]);
    if (!request.weights.empty()) weights.push_back(request.weights[row]);
  }
  const std::vector<Moments> moments = sample_moments(curves, sampled, weights, about, team, poll);
  if (scaled) {
    fit_scales(moments, about);
  } else if (about.has_length) {
    about.centers.back() = moments.back().mean();
  }
  return about;
}

std::string describe_curves(const Encoding& about) {
  std::vector<std::string> parts;
  if (about.functions > 0) {
    parts.push_back(
        count_of(about.functions,
                 fmt::format("{} function",
                             name_of(about.basis == Basis::both ? Basis::cosine : about.basis))) +
        (about.scaling == CoefficientScaling::separate ? " with separate scales" : ""));
  }
  if (about.bands > 0) parts.push_back(count_of(about.bands, "frequency band"));
  if (about.has_length) parts.emplace_back("the length");
  const std::string names =
      about.channel_names.empty() ? "" : " (" + quote_some(about.channel_names) + ")";
  constexpr std::array kUnits{"", "", " seconds", " from each case's start"};
  const std::string domain = about.axis == Axis::steps
                                 ? ""
                                 : fmt::format(" over {:g} to {:g}{}", about.begin, about.end,
                                               kUnits.at(std::to_underlying(about.axis)));
  return fmt::format("{}{}{}, as {}", count_of(about.channels, "channel"), names, domain,
                     fmt::join(parts, " and "));
}

}  // namespace shoal
