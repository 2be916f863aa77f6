#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "data/csv_sample.h"
#include "shoal/read.h"

namespace shoal::data {

/// How the cells of a column are read. What does not suit its mode stays a word.
struct CellFormat {
  enum class Mode : std::uint8_t { numbers, dates, words };

  Mode mode = Mode::numbers;
  char decimal = '.';
  bool unlimited = false;
};

/// Throws TextFault if nothing says whether 1,234 is more or less than a thousand.
std::vector<CellFormat> choose_cell_formats(std::span<const SampleRow> body, char separator,
                                            const std::vector<std::string>& names,
                                            const ReadOptions& options);

}  // namespace shoal::data
