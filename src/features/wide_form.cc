// A row for each case. The header, if there is one, says which columns are steps of which channel.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <ranges>
#include <unordered_map>

#include "core/text.h"
#include "data/curve_store.h"
#include "data/dates.h"
#include "data/numbers.h"
#include "features/curve_forms.h"
#include "shoal/error.h"

namespace shoal {
namespace {

struct StepName {
  std::string channel;
  double time;
  bool dated = false;
  bool dashed = false;  // a dash comes before the number, as a sign or as a separator
};

/// The number in 202401, 2024Q1, 2024_01 or Jan-24 is no time.
bool names_a_period(std::string_view name, std::string_view channel) {
  const bool year = name.size() >= 6 && (name.starts_with("19") || name.starts_with("20")) &&
                    std::ranges::all_of(name.substr(0, 4), is_digit);
  const bool compact =
      (name.size() == 6 || name.size() == 8) && std::ranges::all_of(name, is_digit);
  return (year && (compact || channel.starts_with(name.substr(0, 4)))) ||
         (channel.size() >= 3 && data::parse_date(fmt::format("1 {} 2000", channel)));
}

/// "850", "2024-01-31", "t7", "850.5 nm" and "acc_x_12": the last number in a name is its time.
std::optional<StepName> parse_step_name(std::string_view name, const CurveLayout& layout,
                                        char decimal) {
  const auto plain =
      data::parse_number(name, decimal).or_else([&] { return data::parse_number(name); });
  if (plain)
    return std::isfinite(*plain) && !names_a_period(name, "") ? std::optional(StepName{"", *plain})
                                                              : std::nullopt;
  if (const auto date = data::parse_date(name, layout.date_order)) return StepName{"", *date, true};
  const std::size_t end = name.find_last_of("0123456789") + 1;
  if (end == 0) return std::nullopt;
  std::size_t begin = name.find_last_not_of("0123456789.", end - 1) + 1;
  while (name[begin] == '.') ++begin;
  const auto number = data::parse_number(name.substr(begin, end - begin));
  const std::string_view before = name.substr(0, begin);
  const std::string channel =
      fmt::format("{}{}", before.substr(0, before.find_last_not_of("_ .-+") + 1), name.substr(end));
  if (!number || !std::isfinite(*number) || names_a_period(name, channel)) return std::nullopt;
  return StepName{channel, *number, false, before.ends_with('-')};
}

struct WideChannel {
  std::string name;
  std::vector<std::size_t> columns{};
  std::vector<double> times{};
  bool dated = false;
  std::vector<bool> dashes{};

  /// Dashes are signs unless every name has one and the numbers rise, as in x-1, x-2.
  void put_in_order() {
    const bool signs = std::ranges::contains(dashes, false) || times.front() > times.back();
    for (std::size_t i = 0; signs && i < times.size(); ++i)
      times[i] = dashes[i] ? -times[i] : times[i];
    std::ranges::sort(std::views::zip(times, columns));
  }
};

/// The longest run of columns whose names differ only in a number, and any others with its times.
std::vector<WideChannel> channels_by_name(const Table& table, std::span<const std::size_t> free,
                                          const CurveLayout& layout) {
  std::vector<WideChannel> channels;
  std::map<std::pair<std::string, bool>, std::size_t> places;
  for (const std::size_t column : free) {
    const auto step =
        parse_step_name(table.columns()[column].name, layout, table.columns()[column].decimal);
    if (!step) continue;
    const auto [place, added] = places.try_emplace({step->channel, step->dated}, channels.size());
    if (added) channels.push_back({.name = step->channel, .dated = step->dated});
    channels[place->second].columns.push_back(column);
    channels[place->second].times.push_back(step->time);
    channels[place->second].dashes.push_back(step->dashed);
  }
  for (WideChannel& channel : channels) channel.put_in_order();
  if (channels.empty()) return {};
  const std::vector<double> times = std::ranges::max(channels, {}, [](const WideChannel& channel) {
                                      return channel.times.size();
                                    }).times;
  std::erase_if(channels, [&](const WideChannel& channel) { return channel.times != times; });
  return times.size() < 2 ? std::vector<WideChannel>{} : channels;
}

/// The columns with the names of training's steps. Failing half of them, as many will do.
std::vector<std::size_t> steps_by_name(const Table& table, std::vector<std::size_t> free,
                                       const CurveLayout& layout) {
  std::unordered_map<std::string_view, std::size_t> places;
  for (std::size_t i = 0; i < table.columns().size(); ++i)
    places.emplace(table.columns()[i].name, i);
  std::vector<std::size_t> found;
  std::vector<std::string> absent;
  for (const std::string& name : layout.step_names) {
    if (places.contains(name)) {
      found.push_back(places[name]);
    } else {
      absent.push_back(name);
    }
  }
  if (absent.empty()) return found;
  if (found.size() < layout.steps / 2 && free.size() == layout.steps) return free;
  throw DataError(fmt::format("the data lacks {} that the model was trained on: {}",
                              count_of(absent.size(), "step"), quote_some(absent)));
}

std::vector<WideChannel> find_channels(const Table& table, const CurveLayout& layout,
                                       bool label_first) {
  const std::vector<bool> scalar = marked_columns(table, layout.scalars);
  const std::vector<bool> ignored = marked_columns(table, layout.ignored);
  std::vector<std::size_t> free;
  const std::size_t filled = table.filled_columns();
  for (std::size_t column = label_first ? 1 : 0; column < filled; ++column) {
    if (!scalar[column] && !ignored[column]) free.push_back(column);
  }
  if (std::ranges::all_of(table.columns(), &std::string::empty, &Column::name)) return {{"", free}};

  std::vector<WideChannel> channels = channels_by_name(table, free, layout);
  std::erase_if(free, [&](std::size_t column) {
    return std::ranges::contains(kTargetNames, lowercase(table.columns()[column].name)) ||
           !holds_measurements(table, column, layout);
  });
  const bool most =
      !channels.empty() && 2 * channels.size() * channels.front().columns.size() >= free.size();
  if (layout.naming == StepNaming::words) return {{"", steps_by_name(table, free, layout)}};
  if (!most) channels.assign(1, {"", free});
  return channels;
}

/// 0, 1, 2 and 1, 2, 3 only count the steps.
StepNaming naming_of(std::span<const double> times) {
  if (times.empty()) return StepNaming::words;
  const bool counts = (times.front() == 0 || times.front() == 1) &&
                      std::ranges::adjacent_find(
                          times, [](double a, double b) { return b != a + 1; }) == times.end();
  return counts ? StepNaming::counts : StepNaming::times;
}

/// Notes in `layout` how the steps are named, once it has checked that against training.
void remember_steps(const Table& table, const WideChannel& channel, CurveLayout& layout) {
  const auto name = [&](std::size_t step) { return table.columns()[channel.columns[step]].name; };
  const std::size_t steps = channel.columns.size();
  const StepNaming naming = naming_of(channel.times);
  if (layout.naming == StepNaming::counts && naming == StepNaming::times) {
    throw DataError(
        fmt::format("the steps from {} to {} have gaps or start late, but the model was trained on "
                    "steps that count from {}; add the others as empty columns",
                    quote(name(0)), quote(name(steps - 1)), quote_some(layout.step_names, 1)));
  }
  layout.step_names.clear();
  if (name(0).empty()) return;
  layout.naming = naming;
  layout.step_names = {name(0), name(steps / 2), name(steps - 1)};
  if (naming == StepNaming::words)
    layout.step_names.assign_range(std::views::iota(0UZ, steps) | std::views::transform(name));
}

}  // namespace

Table from_wide_form(const Table& table, CurveLayout layout, bool label_first) {
  const std::vector<WideChannel> channels = find_channels(table, layout, label_first);
  const WideChannel& first = channels.front();
  const std::size_t steps = first.columns.size();
  if (steps == 0) throw DataError("no column is left for the steps of the curves");

  data::CurveStore store{std::vector(table.rows(), steps),
                         std::vector<double>(table.rows() * channels.size() * steps),
                         {}};
  std::vector<bool> is_step(table.columns().size());
  for (std::size_t place = 0;
       const std::size_t column :
       channels | std::views::transform(&WideChannel::columns) | std::views::join) {
    measurement_reader(table, column, layout)
        .for_each_piece([&](std::size_t row, std::span<const double> values) {
          for (const double value : values)
            store.values[row++ * channels.size() * steps + place] = value;
        });
    is_step[column] = true;
    ++place;
  }
  // A model of times takes even 0, 1, 2 as times.
  const bool timed = layout.naming == StepNaming::times && !layout.step_names.empty();
  if (timed || naming_of(first.times) == StepNaming::times) store.grid = first.times;
  Curves curves = std::move(store).finish(channels.size());
  curves.dated = first.dated;
  if (channels.size() > 1)
    curves.channel_names.assign_range(channels | std::views::transform(&WideChannel::name));
  curves.namer = [rows = table.select({})](std::size_t index) {
    return fmt::format("{}, case {}", rows.describe_row(index), index + 1);
  };
  layout.blocks = false;
  layout.steps = channels.size() * steps;
  remember_steps(table, first, layout);
  curves.layout = std::move(layout);

  const auto rows = std::views::iota(0U, narrow(table.rows())) | std::ranges::to<std::vector>();
  std::vector<ScalarColumn> scalars;
  const std::size_t filled = table.filled_columns();
  for (std::size_t column = 0; column < filled; ++column) {
    if (!is_step[column]) scalars.push_back({column, rows});
  }
  return case_table(std::move(curves), table, scalars);
}

}  // namespace shoal
