#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "shoal/table.h"

namespace shoal::cli {

/// A user's text as a CSV field. What a spreadsheet would run as a formula gets an apostrophe.
std::string csv_field(std::string_view text);

/// With the fewest digits that read back the same.
void append_number(double value, std::string& text);
void append_cell(const Table& table, std::size_t column, std::size_t row, std::string& text);

/// Writes a header, if any, then rows that `append_row(row, text)` formats on several threads. An
/// empty path is standard output.
void write_csv(const std::filesystem::path& path, std::string_view header, std::size_t rows,
               std::size_t threads,
               const std::function<void(std::size_t, std::string&)>& append_row);

}  // namespace shoal::cli
