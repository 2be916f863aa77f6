#include "features/keys.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "features/column_types.h"
#include "features/number_reader.h"
#include "shoal/error.h"

namespace shoal {

Levels read_groups(const Table& table, std::size_t column, std::string_view noun) {
  std::optional<Levels> found = Levels::collect(table, column, {}, table.rows());
  if (!found)
    throw DataError(fmt::format("{} holds free text, not {}s", table.describe(column), noun));
  if (const auto gap = std::ranges::find(found->codes, -1); gap != found->codes.end()) {
    const auto row = static_cast<std::size_t>(gap - found->codes.begin());
    throw DataError(fmt::format("{}: the {} is missing", table.describe(column, row), noun));
  }
  return std::move(*found);
}

RowTimes read_times(const Table& table, std::size_t column, const Options& options) {
  InputColumn about = type_column(table, column, options);
  const bool dated = about.type == ColumnType::date;
  if (!dated) about.type = ColumnType::number;
  std::vector<double> times(table.rows());
  NumberReader(table, column, about).read(0, times);
  if (const auto gap = std::ranges::find_if(times, [](double time) { return std::isnan(time); });
      gap != times.end()) {
    const auto row = static_cast<std::size_t>(gap - times.begin());
    throw DataError(table.describe(column, row) + ": the time is missing");
  }
  return {std::move(times), dated};
}

}  // namespace shoal
