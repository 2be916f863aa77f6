// A row for each case. The header, if there is one, says which columns are steps of which channel.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <ranges>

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
};

/// "850", "2024-01-31", "t7", "850.5 nm" and "acc_x_12": the last number in a name is its time.
std::optional<StepName> parse_step_name(std::string_view name, const CurveLayout& layout,
                                        char decimal) {
  if (const auto number =
          data::parse_number(name, decimal).or_else([&] { return data::parse_number(name); }))
    return StepName{"", *number};
  if (const auto date = data::parse_date(name, layout.date_order)) return StepName{"", *date, true};
  const std::size_t end = name.find_last_of("0123456789") + 1;
  if (end == 0) return std::nullopt;
  std::size_t begin = name.find_last_not_of("0123456789.", end - 1) + 1;
  while (name[begin] == '.') ++begin;
  const auto number = data::parse_number(name.substr(begin, end - begin));
  if (!number) return std::nullopt;
  const std::string_view before = name.substr(0, begin);
  return StepName{
      fmt::format("{}{}", before.substr(0, before.find_last_not_of("_ .-") + 1), name.substr(end)),
      *number};
}

struct WideChannel {
  std::string name;
  std::vector<std::size_t> columns{};
  std::vector<double> times{};
  bool dated = false;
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
  }
  if (channels.empty()) return {};
  const std::vector<double> times = std::ranges::max(channels, {}, [](const WideChannel& channel) {
                                      return channel.times.size();
                                    }).times;
  std::erase_if(channels, [&](const WideChannel& channel) { return channel.times != times; });
  return times.size() < 2 ? std::vector<WideChannel>{} : channels;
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
  if (!most) channels.assign(1, {"", free});
  return channels;
}

/// 0, 1, 2 and 1, 2, 3 only count the steps.
bool count_steps(std::span<const double> times) {
  return times.empty() || ((times.front() == 0 || times.front() == 1) &&
                           std::ranges::adjacent_find(times, [](double a, double b) {
                             return b != a + 1;
                           }) == times.end());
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
  if (!count_steps(first.times)) store.grid = first.times;
  Curves curves = std::move(store).finish(channels.size());
  curves.dated = first.dated;
  if (channels.size() > 1)
    curves.channel_names.assign_range(channels | std::views::transform(&WideChannel::name));
  curves.namer = [rows = table.select({})](std::size_t index) {
    return fmt::format("{}, case {}", rows.describe_row(index), index + 1);
  };
  layout.blocks = false;
  layout.steps = channels.size() * steps;
  layout.step_names.clear();
  for (const std::size_t step : {0UZ, steps / 2, steps - 1}) {
    const std::string& name = table.columns()[first.columns[step]].name;
    if (!name.empty()) layout.step_names.push_back(name);
  }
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
