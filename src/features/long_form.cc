// A row for each step, with a column for the case, one for the time and one for each channel.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "core/text.h"
#include "data/words.h"
#include "features/column_types.h"
#include "features/curve_forms.h"
#include "features/keys.h"
#include "shoal/error.h"

namespace shoal {
namespace {

class LongForm {
 public:
  LongForm(const Table& table, CurveLayout layout)
      : table_(table), layout_(std::move(layout)), order_(table.rows()) {
    group_rows();
    if (layout_.time_column.empty()) find_time_column();
    order_by_time();
    if (layout_.window > 0) cut_windows();
  }

  Table convert(std::vector<std::string>& notes) && {
    const std::vector<bool> scalar = marked_columns(table_, layout_.scalars);
    const std::vector<bool> ignored = marked_columns(table_, layout_.ignored);
    const std::vector<bool> axis =
        marked_columns(table_, std::array{layout_.case_column, layout_.time_column});
    std::vector<std::size_t> channels;
    channels.reserve(layout_.channels.size());
    for (const std::string& name : layout_.channels) {
      const std::size_t column = channels.emplace_back(table_.find(name));
      if (scalar[column] || ignored[column] || axis[column])
        throw OptionError(table_.describe(column) +
                          " cannot be a channel and also have another role, or be dropped");
    }
    const bool given = !channels.empty();

    std::vector<ScalarColumn> scalars;
    const std::size_t filled = table_.filled_columns();
    for (std::size_t column = 0; column < filled; ++column) {
      if (given && std::ranges::contains(channels, column)) continue;
      auto [rows, conflict] =
          layout_.window > 0 ? ValueRows{last_rows(), std::nullopt} : value_rows(column);
      const bool free = !scalar[column] && !ignored[column] && !axis[column];
      if (free && !given && (conflict || layout_.window > 0) &&
          holds_measurements(table_, column, layout_)) {
        channels.push_back(column);
      } else if (conflict && scalar[column]) {
        throw DataError(
            fmt::format("{} differs from an earlier row of the same case; a target or covariate "
                        "has one value for each case, unless --window cuts the cases up",
                        table_.describe(column, *conflict)));
      } else if (conflict && free) {
        notes.push_back(fmt::format("Left out {}, which varies within a case but is no channel.",
                                    table_.describe(column)));
      } else {
        scalars.push_back({column, std::move(rows)});
      }
    }
    if (channels.empty())
      throw DataError(
          "no column of numbers varies within a case; name the channels with --channels");
    if (!given && layout_.time_column.empty() && channels.size() > 1) refuse_clocks(channels);
    if (!given) {
      notes.push_back(layout_.time_column.empty()
                          ? "The steps are in the order of the rows, because no column holds times."
                          : fmt::format("The times are in {}.",
                                        table_.describe(table_.find(layout_.time_column))));
    }
    Table cases = case_table(gather(channels), table_, scalars);
    if (layout_.blocks) cases.add_numbers(kBlockColumn, std::move(blocks_));
    return cases;
  }

 private:
  /// Orders the rows by case. The cases keep the order in which they first come.
  void group_rows() {
    std::ranges::iota(order_, 0U);
    if (layout_.case_column.empty()) {
      cases_ = {{0, order_.size()}};
      return;
    }
    const Levels found = read_groups(table_, table_.find(layout_.case_column), "case");
    for (std::size_t begin = 0; const Levels::Level& level : found.levels) {
      cases_.push_back({begin, begin});
      names_.push_back(level.spelling);
      begin += level.count;
    }
    for (std::uint32_t row = 0; const std::int32_t code : found.codes)
      order_[cases_[static_cast<std::size_t>(code)].end++] = row++;
  }

  /// The one column that holds dates or has the name of a time, and varies within a case.
  void find_time_column() {
    std::vector<std::string> taken = layout_.scalars;
    taken.append_range(layout_.channels);
    taken.append_range(layout_.ignored);
    const std::vector<bool> marks = marked_columns(table_, taken);
    std::vector<std::string> found;
    for (std::size_t column = 0; const Column& about : table_.columns()) {
      const bool timely =
          !marks[column] && !about.name.empty() &&
          (names_a_time(about.name) ||
           (about.words && type_column(table_, column, {.date_order = layout_.date_order}).type ==
                               ColumnType::date));
      if (timely && value_rows(column).second) found.push_back(about.name);
      ++column;
    }
    if (found.size() > 1)
      throw DataError(
          fmt::format("{} could each hold the times; name one with --time", quote_some(found)));
    if (!found.empty()) layout_.time_column = found.front();
  }

  /// As a channel, a clock would tell the network where in the recording a case lies.
  void refuse_clocks(std::span<const std::size_t> channels) {
    std::vector<double> values(table_.rows());
    for (const std::size_t column : channels) {
      table_.read_numbers(column, 0, values);
      const auto rises = [&](Range rows) {
        return std::ranges::adjacent_find(rows_of(rows), [&](std::uint32_t a, std::uint32_t b) {
                 return !(values[a] < values[b]);
               }) == rows_of(rows).end();
      };
      if (std::ranges::all_of(cases_, rises))
        throw DataError(table_.describe(column) +
                        " only ever rises, so it may hold the times; name it with --time, or list "
                        "it in --channels");
    }
  }

  void order_by_time() {
    if (layout_.time_column.empty()) return;
    auto [times, dated] =
        read_times(table_, table_.find(layout_.time_column), {.date_order = layout_.date_order});
    times_ = std::move(times);
    dated_ = dated;
    for (const Range rows : cases_)
      std::ranges::stable_sort(rows_of(rows), {}, [&](std::uint32_t row) { return times_[row]; });
  }

  /// Windows count rows, so they keep no times.
  void cut_windows() {
    // So many recordings are groups enough.
    constexpr std::size_t kEnoughRecordings = 10;
    const bool cut = layout_.blocks && cases_.size() < kEnoughRecordings;
    std::vector<Range> windows;
    for (const Range rows : cases_) {
      const auto own = rows_of(rows);
      const auto twin = std::ranges::adjacent_find(own, [&](std::uint32_t a, std::uint32_t b) {
        return !times_.empty() && times_[a] == times_[b];
      });
      if (twin != own.end())
        throw DataError(table_.describe_row(twin[1]) +
                        " has a duplicate time; if the file holds several recordings, name their "
                        "column with --case");
      if (rows.size() < layout_.window)
        throw DataError(fmt::format("the recording at {} has {}, fewer than a window",
                                    table_.describe_row(own.front()),
                                    count_of(rows.size(), "row")));
      const double first_block = blocks_.empty() ? 0 : blocks_.back() + 1;
      for (const auto [start, block] :
           plan_windows(rows.size(), layout_.window, layout_.stride, cut)) {
        windows.push_back({rows.begin + start, rows.begin + start + layout_.window});
        blocks_.push_back(first_block + static_cast<double>(block));
      }
    }
    cases_ = std::move(windows);
    times_.clear();
    names_.clear();
  }

  [[nodiscard]] std::span<std::uint32_t> rows_of(Range rows) {
    return std::span(order_).subspan(rows.begin, rows.size());
  }

  [[nodiscard]] std::vector<std::uint32_t> last_rows() const {
    return cases_ | std::views::transform([&](Range rows) { return order_[rows.end - 1]; }) |
           std::ranges::to<std::vector>();
  }

  /// For each case a row with its value, and any row that contradicts one.
  using ValueRows = std::pair<std::vector<std::uint32_t>, std::optional<std::size_t>>;
  ValueRows value_rows(std::size_t column) {
    std::vector<std::uint32_t> chosen = last_rows();
    std::vector<double> numbers(table_.rows());
    std::vector<std::int32_t> codes(table_.rows());
    table_.read_numbers(column, 0, numbers);
    table_.read_codes(column, 0, codes);
    const auto& words = table_.columns()[column].words;
    const auto missing = [&](std::uint32_t row) {
      return codes[row] < 0 ? std::isnan(numbers[row])
                            : data::is_missing((*words)[static_cast<std::size_t>(codes[row])]);
    };
    std::optional<std::size_t> conflict;
    for (std::size_t i = 0; i < cases_.size(); ++i) {
      bool seen = false;
      for (const std::uint32_t row : rows_of(cases_[i])) {
        if (missing(row)) continue;
        if (!std::exchange(seen, true)) chosen[i] = row;
        if (codes[row] == codes[chosen[i]] &&
            (codes[row] >= 0 || numbers[row] == numbers[chosen[i]]))
          continue;
        conflict = conflict.value_or(row);
        break;
      }
    }
    return {chosen, conflict};
  }

  /// Overlapping windows share their memory: it holds each channel's rows in order, once.
  Curves gather(std::span<const std::size_t> channels) {
    const std::size_t rows = order_.size();
    const auto memory = std::make_shared<std::vector<double>>((channels.size() + 1) * rows);
    double* const times = &(*memory)[channels.size() * rows];
    for (std::size_t i = 0; i < times_.size(); ++i) times[i] = times_[order_[i]];
    Curves curves{.channels = channels.size(),
                  .dated = dated_ && !times_.empty(),
                  .layout = layout_,
                  .owner = memory};
    curves.layout.channels.clear();
    std::vector<double> values(rows);
    for (double* to = memory->data(); const std::size_t column : channels) {
      measurement_reader(table_, column, layout_).read(0, values);
      for (const std::uint32_t row : order_) *to++ = values[row];
      const Column& about = table_.columns()[column];
      curves.layout.channels.push_back(about.name.empty() ? fmt::to_string(about.position + 1)
                                                          : about.name);
    }
    if (table_.has_names()) curves.channel_names = curves.layout.channels;
    auto first_rows = std::make_shared<std::vector<std::uint32_t>>();
    for (const Range own : cases_) {
      curves.cases.push_back({Numbers::at(&(*memory)[own.begin]),
                              static_cast<std::ptrdiff_t>(rows * sizeof(double)), own.size(),
                              times_.empty() ? nullptr : times + own.begin});
      first_rows->push_back(order_[own.begin]);
    }
    curves.namer = [source = table_.select({}), first_rows,
                    names = std::make_shared<std::vector<std::string>>(names_)](std::size_t index) {
      return fmt::format("{}, case {}{}", source.describe_row((*first_rows)[index]), index + 1,
                         names->empty() ? "" : " (" + quote((*names)[index]) + ")");
    };
    return curves;
  }

  const Table& table_;
  CurveLayout layout_;
  std::vector<std::uint32_t> order_;  // the rows by case, then by time
  std::vector<Range> cases_;          // within that order
  std::vector<std::string> names_;
  std::vector<double> times_;  // by row
  bool dated_ = false;
  std::vector<double> blocks_;
};

}  // namespace

Table from_long_form(const Table& table, CurveLayout layout, std::vector<std::string>& notes) {
  layout.blocks = layout.blocks && layout.window > 0;
  return LongForm(table, std::move(layout)).convert(notes);
}

}  // namespace shoal
