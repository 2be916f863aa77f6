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

/// Reads a number in place, without looking for the end of the field first.
bool read_bare_number(FieldReader& reader, const char* text_end, char separator, char decimal,
                      double& cell) {
  const char* start = reader.position();
  while (*start == ' ') ++start;
  // A mark that is also the separator can only stand inside quotes. A digit never matches.
  const char* end = scan_plain_decimal(start, decimal == separator ? '0' : decimal, cell);
  if (end != nullptr && reader.finish_at(end)) return true;
  if (decimal != '.' || (!is_digit(*start) && *start != '-')) return false;
  const auto result = std::from_chars(start, text_end, cell);
  return result.ec == std::errc{} && !std::isnan(cell) && reader.finish_at(result.ptr);
}

}  // namespace

double RowParser::parse_cell(std::size_t column, std::string_view field, std::size_t line) {
  const CellFormat& format = formats_[column];
  if (field.empty() || table_.discarded(column)) return kMissing;
  if (format.mode != CellFormat::Mode::words) {
    const std::string_view text = trim(field);
    if (is_missing(text)) return kMissing;
    const auto value = format.mode == CellFormat::Mode::dates ? parse_date(text)
                                                              : parse_number(text, format.decimal);
    if (value) return *value;
  }
  const std::size_t known = builder_.distinct_words(column);
  const double cell = builder_.word(column, field);
  if (builder_.distinct_words(column) > known && !is_utf8(field))
    throw TextFault{line, not_utf8(column)};
  return cell;
}

std::size_t RowParser::parse_row(FieldReader& reader) {
  const std::size_t line = reader.line();
  const std::size_t width = formats_.size();
  double* const cells = builder_.next_row();
  std::size_t count = 0;
  std::size_t filled = 0;  // up to the last field that is not empty
  do {
    if (count < width && formats_[count].mode == CellFormat::Mode::numbers &&
        read_bare_number(reader, text_end_, separator_, formats_[count].decimal, cells[count])) {
      filled = ++count;
      continue;
    }
    const std::string_view field = reader.next();
    if (count < width) cells[count] = parse_cell(count, field, line);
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
