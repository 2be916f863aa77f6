#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "data/csv_sample.h"
#include "shoal/read.h"

namespace shoal::data {

/// Where the table starts in a sample. The rows before `first_row` are titles.
struct TableStart {
  std::size_t first_row = 0;
  bool has_header = false;
  /// One for each column. They are distinct, or all empty.
  std::vector<std::string> names;
};

/// Throws TextFault if the first row could be a header as well as data.
TableStart find_table_start(const CsvSample& sample, const ReadOptions& options);

}  // namespace shoal::data
