#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "data/csv_columns.h"
#include "data/csv_fields.h"
#include "data/table_builder.h"

namespace shoal::data {

struct ParsedChunk {
  ParsedBlock block;
  std::size_t lines = 0;
  /// Rows of nothing but separators.
  std::size_t empty_rows = 0;
  std::optional<TextFault> fault;
};

/// Turns chunks of whole rows into blocks. Each thread has its own.
class RowParser {
 public:
  RowParser(char separator, std::span<const CellFormat> formats, const TableBuilder& table)
      : separator_(separator),
        formats_(formats),
        table_(table),
        builder_(formats.size()),
        long_numbers_(formats.size()) {}

  ParsedChunk parse(std::string_view text, bool compact);

 private:
  /// Returns the number of fields if all were empty, and 0 for a row that it added.
  std::size_t parse_row(FieldReader& reader);
  bool read_bare_number(FieldReader& reader, std::size_t column, double& cell);
  double read_cell(std::size_t column, std::string_view field, bool padded, std::size_t line);
  /// For text that is not yet a word of its column.
  double parse_cell(std::size_t column, std::string_view field, std::size_t line);

  char separator_;
  std::span<const CellFormat> formats_;
  const TableBuilder& table_;
  BlockBuilder builder_;
  /// Whether a column's last number had too many digits for the quick scan. The next will too.
  std::vector<std::uint32_t> long_numbers_;
  const char* text_end_ = nullptr;
};

/// The message for a field that is not UTF-8.
std::string not_utf8(std::size_t column);

}  // namespace shoal::data
