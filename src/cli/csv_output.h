#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace shoal::cli {

/// A user's text as a CSV field. What a spreadsheet would run as a formula gets an apostrophe.
std::string csv_field(std::string_view text);

/// Writes a header, then rows that `append_row(row, text)` formats on several threads. An empty
/// path is standard output.
void write_csv(const std::filesystem::path& path, std::string_view header, std::size_t rows,
               std::size_t threads,
               const std::function<void(std::size_t, std::string&)>& append_row);

}  // namespace shoal::cli
