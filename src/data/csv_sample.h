#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shoal/read.h"

namespace shoal::data {

struct SampleRow {
  std::vector<std::string> fields;
  std::size_t line;    // from 0
  std::size_t offset;  // of its first byte
  std::size_t next_line;
  std::size_t next_offset;
};

/// The first rows of a file that are not blank, split at the separator that suits them best.
struct CsvSample {
  char separator = ',';
  std::vector<SampleRow> rows;
  /// The number of fields that most rows have.
  std::size_t width = 0;

  [[nodiscard]] static CsvSample take(std::string_view text, const ReadOptions& options);
};

/// A number under either decimal mark, or a date in either order.
bool looks_numeric(std::string_view field);

bool has_known_name(const SampleRow& row, const ReadOptions& options);

}  // namespace shoal::data
