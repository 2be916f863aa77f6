// Reads the columns that say where a row belongs, and so may have no gaps.

#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "features/levels.h"
#include "shoal/options.h"
#include "shoal/table.h"

namespace shoal {

/// Each row's group. `noun` is what messages call one, such as "case".
Levels read_groups(const Table& table, std::size_t column, std::string_view noun);

struct RowTimes {
  std::vector<double> values;
  bool dated = false;
};

/// Each row's time, as a date if the column holds dates and otherwise as a number.
RowTimes read_times(const Table& table, std::size_t column, const Options& options);

}  // namespace shoal
