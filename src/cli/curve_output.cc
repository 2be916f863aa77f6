#include "cli/curve_output.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "cli/console.h"
#include "cli/csv_output.h"
#include "model/state.h"

namespace shoal::cli {
namespace {

struct ProfileAxis {
  const char* name;
  const std::vector<double>& points;
  const std::vector<double>& values;
};

std::array<ProfileAxis, 2> axes_of(const CurveProfile& profile) {
  return {{{"time", profile.times, profile.over_time},
           {"frequency", profile.frequencies, profile.over_frequency}}};
}

std::string channel_name(const Model& model, std::size_t channel) {
  const auto& names = model.state().encoder->curve_inputs().encoder->about().channel_names;
  return names.empty() ? fmt::to_string(channel + 1) : names[channel];
}

/// A row for each value: `lead`, the channel, the unit if wanted, the axis, the point and the
/// value.
void write_profile(const Model& model, const CurveProfile& profile, std::string_view header,
                   std::string_view lead, bool units) {
  for (const ProfileAxis& axis : axes_of(profile)) {
    write_csv({}, std::exchange(header, {}), axis.values.size(), 1,
              [&](std::size_t row, std::string& text) {
                const std::size_t series = row / axis.points.size();
                fmt::format_to(std::back_inserter(text), "{}{},{}{},{:.9g},{:.6g}", lead,
                               csv_field(channel_name(model, series / profile.units)),
                               units ? fmt::format("{},", series % profile.units + 1) : "",
                               axis.name, axis.points[row % axis.points.size()], axis.values[row]);
              });
  }
}

}  // namespace

void print_sensitivity_bars(const Model& model) {
  constexpr std::size_t kMostBars = 50;
  constexpr std::array kBars{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const CurveProfile profile = model.sensitivity();
  for (const auto& [name, points, values] : axes_of(profile)) {
    if (points.empty()) continue;
    fmt::print("\nSensitivity over {}, from {:.4g} to {:.4g}:\n", name, points.front(),
               points.back());
    const double top = std::max(std::ranges::max(values), 1e-300);
    const std::size_t bars = std::min(points.size(), kMostBars);
    for (std::size_t channel = 0; channel < profile.channels; ++channel) {
      const auto own = std::span(values).subspan(channel * points.size(), points.size());
      std::string line;
      for (std::size_t bar = 0; bar < bars; ++bar) {
        const Range part = share(own.size(), bar, bars);
        line += kBars.at(static_cast<std::size_t>(std::clamp(
            7.99 * std::ranges::max(own.subspan(part.begin, part.size())) / top, 0.0, 7.0)));
      }
      const auto peak = std::ranges::max_element(own);
      fmt::print("  {}  channel {}: most, {:.3g}, at {:.4g}\n", line,
                 printable(channel_name(model, channel)), *peak,
                 points[static_cast<std::size_t>(peak - own.begin())]);
    }
  }
}

void write_sensitivity(const Model& model) {
  write_profile(model, model.sensitivity(), "channel,axis,at,sensitivity", "", false);
}

void write_weight_functions(const Model& model) {
  for (std::size_t member = 0; member < model.state().members.size(); ++member) {
    write_profile(model, model.weight_functions(member),
                  member == 0 ? "network,channel,unit,axis,at,weight" : "",
                  fmt::format("{},", member + 1), true);
  }
}

}  // namespace shoal::cli
