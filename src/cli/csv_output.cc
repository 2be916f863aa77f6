#include "cli/csv_output.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <vector>

#include "core/files.h"
#include "core/ranges.h"
#include "core/team.h"
#include "core/text.h"
#include "data/numbers.h"

namespace shoal::cli {

std::string csv_field(std::string_view text) {
  const std::string_view bare = trim(text);
  const bool formula = bare.size() > 1 && std::string_view("=+-@").contains(bare.front()) &&
                       !data::parse_number(bare, '.') && !data::parse_number(bare, ',');
  std::string field = formula ? "'" : "";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  const bool plain = bare == text && text.find_first_of(",;\t\"\r\n") == std::string_view::npos;
  return plain ? field : '"' + field + '"';
}

void append_number(double value, std::string& text) {
  std::array<char, 32> digits{};
  text.append(digits.data(),
              std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
}

void append_cell(const Table& table, std::size_t column, std::size_t row, std::string& text) {
  std::int32_t code = 0;
  double number = 0;
  table.read_codes(column, row, {&code, 1});
  table.read_numbers(column, row, {&number, 1});
  if (code >= 0)
    text += csv_field(table.columns()[column].words->at(static_cast<std::size_t>(code)));
  if (!std::isnan(number)) append_number(number, text);
}

void write_csv(const std::filesystem::path& path, std::string_view header, std::size_t rows,
               std::size_t threads,
               const std::function<void(std::size_t, std::string&)>& append_row) {
  std::optional<AtomicFile> file;
  if (!path.empty() && path != "-") file.emplace(path);
  const auto write = [&](std::string_view text) {
    file ? file->write(text) : fmt::print("{}", text);
  };
  if (!header.empty()) write(fmt::format("{}\n", header));

  constexpr std::size_t kPieceRows = 8192;
  Team team(threads);
  std::vector<std::string> pieces(threads);
  for (std::size_t first = 0; first < rows; first += threads * kPieceRows) {
    const std::size_t count = std::min(threads, divide_up(rows - first, kPieceRows));
    team.for_each(count, [&](std::size_t piece, std::size_t /*thread*/) {
      std::string text = std::move(pieces[piece]);  // neighbours in `pieces` share a cache line
      text.clear();
      for (std::size_t row = first + piece * kPieceRows;
           row < std::min(rows, first + (piece + 1) * kPieceRows); ++row) {
        append_row(row, text);
        text += '\n';
      }
      pieces[piece] = std::move(text);
    });
    for (std::size_t piece = 0; piece < count; ++piece) write(pieces[piece]);
  }
  if (file) file->commit();
}

}  // namespace shoal::cli
