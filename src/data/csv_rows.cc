#include "data/csv_rows.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <limits>

#include "data/dates.h"
#include "data/numbers.h"
#include "data/words.h"

namespace shoal::data {
namespace {

constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

}  // namespace

/// Reads a number in place, without looking for the end of the field first.
inline bool RowParser::read_bare_number(FieldReader& reader, std::size_t column, double& cell) {
  const char* start = reader.position();
  while (*start == ' ') ++start;
  const char decimal = formats_[column].decimal;
  if (!is_digit(start[*start == '-' ? 1 : 0])) return false;
  if (long_numbers_[column] == 0) {
    // A mark that is also the separator can only stand inside quotes. A digit never matches.
    const char* end =
        scan_plain_decimal({start, text_end_}, decimal == separator_ ? '0' : decimal, cell);
    if (end != nullptr && reader.finish_at(end)) return true;
  }
  if (decimal != '.') return false;
  const auto result = std::from_chars(start, text_end_, cell);
  if (result.ec != std::errc{} || std::isnan(cell) || !reader.finish_at(result.ptr)) return false;
  long_numbers_[column] = result.ptr - start > 16 ? 1 : 0;
  return true;
}

inline double RowParser::read_cell(std::size_t column, std::string_view field, bool padded,
                                   std::size_t line) {
  if (field.empty() || table_.discarded(column)) return kMissing;
  const std::int32_t code = builder_.words(column).find(field, padded);
  return code >= 0 ? BlockBuilder::cell_of(code) : parse_cell(column, field, line);
}

double RowParser::parse_cell(std::size_t column, std::string_view field, std::size_t line) {
  const CellFormat& format = formats_[column];
  if (format.mode != CellFormat::Mode::words) {
    const std::string_view text = trim(field);
    const auto value = format.mode == CellFormat::Mode::dates ? parse_date(text)
                                                              : parse_number(text, format.decimal);
    if (value) return *value;
    if (is_missing(text)) return kMissing;
  }
  if (!is_utf8(field)) throw TextFault{line, not_utf8(column)};
  return builder_.word(column, field);
}

std::size_t RowParser::parse_row(FieldReader& reader) {
  const std::size_t line = reader.line();
  const std::size_t width = formats_.size();
  double* const cells = builder_.next_row();
  std::size_t count = 0;
  std::size_t filled = 0;  // up to the last field that is not empty
  do {
    if (count < width && formats_[count].mode == CellFormat::Mode::numbers &&
        read_bare_number(reader, count, cells[count])) {
      filled = ++count;
      continue;
    }
    const std::string_view field = reader.next();
    if (count < width) cells[count] = read_cell(count, field, reader.padded(), line);
    ++count;
    if (!field.empty()) filled = count;
  } while (!reader.row_ended());

  if (filled == 0) return count;
  if (count < width || filled > width) {
    throw TextFault{
        line, fmt::format("this row has {}, but the table has {}; column {} is {}",
                          count_of(count, "field"), count_of(width, "column"),
                          std::min(count, width) + 1, count < width ? "absent" : "one too many")};
  }
  builder_.keep_row(line);
  return 0;
}

ParsedChunk RowParser::parse(std::string_view text, bool compact) {
  ParsedChunk chunk;
  FieldReader reader(text, separator_);
  text_end_ = text.data() + text.size();
  try {
    while (!reader.done()) {
      if (parse_row(reader) > 1) ++chunk.empty_rows;
    }
  } catch (TextFault& fault) {
    chunk.fault = std::move(fault);
  }
  chunk.block = builder_.finish(compact);
  chunk.lines = reader.line();
  return chunk;
}

std::string not_utf8(std::size_t column) {
  return fmt::format(
      "column {} is not UTF-8 text; name the file's encoding, as in --encoding windows-1252",
      column + 1);
}

}  // namespace shoal::data
