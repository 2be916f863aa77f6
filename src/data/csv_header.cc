#include "data/csv_header.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <unordered_map>

#include "data/csv_fields.h"
#include "data/numbers.h"
#include "data/words.h"

namespace shoal::data {
namespace {

constexpr std::size_t kMostTitles = 100;

/// What a row holds in the columns whose cells are mostly numbers.
struct Fit {
  std::size_t numbers = 0;
  std::size_t words = 0;
  std::size_t filled = 0;  // in all columns
};

class HeaderFinder {
 public:
  HeaderFinder(const CsvSample& sample, const ReadOptions& options)
      : rows_(sample.rows), width_(sample.width), options_(options), numeric_(width_) {
    // The later rows are the surest to be data.
    std::vector<int> votes(width_);
    for (const SampleRow& row : rows_.subspan(std::min(rows_.size() / 2, kMostTitles))) {
      for (std::size_t i = 0; row.fields.size() == width_ && i < width_; ++i) {
        if (!is_missing_number(row.fields[i])) votes[i] += looks_numeric(row.fields[i]) ? 2 : -1;
      }
    }
    for (std::size_t i = 0; i < width_; ++i) numeric_[i] = votes[i] > 0;
  }

  /// A row with a name that the caller expects, or with words above all the numbers, that has no
  /// full row of data before it.
  [[nodiscard]] std::optional<std::size_t> evident_header() const {
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < std::min(rows_.size(), kMostTitles); ++i) {
      const Fit fit = fit_of(rows_[i]);
      const bool full = rows_[i].fields.size() == width_ && 2 * fit.filled > width_;
      if (has_known_name(rows_[i], options_) && (fit.filled > 1 || width_ <= 2)) return i;
      if (full && fit.words == 0 && (fit.numbers > 0 || best)) break;
      if (full && fit.words > 0 && fit.numbers == 0 &&
          (!best || fit.filled > fit_of(rows_[*best]).filled))
        best = i;
    }
    return best;
  }

  [[nodiscard]] std::size_t first_after_titles() const {
    std::size_t first = 0;
    while (first + 1 < rows_.size() && is_title(rows_[first])) ++first;
    return first;
  }

  /// Decides for a row that is not evidently a header.
  [[nodiscard]] bool is_header(std::size_t index) const {
    const SampleRow& row = rows_[index];
    const Fit fit = fit_of(row);
    if (row.fields.size() != width_) return std::ranges::none_of(row.fields, looks_numeric);
    const bool next_counts_up = index + 1 < rows_.size() && counts_up(rows_[index + 1]);
    const std::size_t last_index = width_ - (row.fields.front().empty() ? 2 : 1);
    if (fit.numbers > 0 && counts_up(row) && !next_counts_up &&
        (fit.words > 0 || row.fields.back() == fmt::to_string(last_index)))
      return true;
    if (fit.words == 0 && std::ranges::contains(numeric_, true)) return false;
    if (fit.words == 0) {
      const std::size_t recurring = recurring_fields(index);
      if (recurring == 0 && fit.filled == width_ && rows_.size() > 1) return true;
      if (2 * recurring > width_ || rows_.size() == 1) return false;
    }
    const auto odd = std::ranges::find_if(row.fields, [&](const std::string& field) {
      return numeric_[static_cast<std::size_t>(&field - row.fields.data())] && is_word(field);
    });
    const std::string cause = odd == row.fields.end()
                                  ? ""
                                  : fmt::format(" (column {} has {} among numbers)",
                                                odd - row.fields.begin() + 1, quote(*odd));
    throw TextFault{
        row.line,
        fmt::format("this could be a header or data{}; say which with --header or --no-header",
                    cause)};
  }

 private:
  static bool is_word(const std::string& field) {
    return !is_missing_number(field) && !looks_numeric(field);
  }

  [[nodiscard]] Fit fit_of(const SampleRow& row) const {
    Fit fit;
    for (std::size_t i = 0; i < row.fields.size(); ++i) {
      if (!row.fields[i].empty()) ++fit.filled;
      if (i >= width_ || !numeric_[i] || is_missing_number(row.fields[i])) continue;
      ++(looks_numeric(row.fields[i]) ? fit.numbers : fit.words);
    }
    return fit;
  }

  [[nodiscard]] bool is_title(const SampleRow& row) const {
    const Fit fit = fit_of(row);
    const std::size_t count = row.fields.size();
    if (count == width_) return width_ > 2 && fit.filled == 1 && is_word(row.fields.front());
    if (row.fields.front().starts_with('#')) return true;
    // A row that is one field off is more likely a faulty header, or a faulty row of data.
    const bool nearly_fits = count > 1 && (count + 1 == width_ || count == width_ + 1);
    return !nearly_fits && is_word(row.fields.front()) &&
           2 * fit.numbers < std::max<std::size_t>(width_, 3);
  }

  /// Whether the numbers rise evenly, like years, wavelengths or the 0, 1, 2 that pandas writes.
  [[nodiscard]] static bool counts_up(const SampleRow& row) {
    std::vector<double> numbers;
    for (const std::string& field : row.fields) {
      if (const auto number = parse_number(field)) numbers.push_back(*number);
    }
    for (std::size_t i = 2; i < numbers.size(); ++i) {
      const double step = numbers[1] - numbers[0];
      if (step <= 0 || std::abs(numbers[i] - numbers[i - 1] - step) > 0.1 * step) return false;
    }
    return numbers.size() >= 3;
  }

  [[nodiscard]] std::size_t recurring_fields(std::size_t index) const {
    std::size_t count = 0;
    for (std::size_t i = 0; i < width_; ++i) {
      const auto repeats = [&](const SampleRow& row) {
        return i < row.fields.size() && row.fields[i] == rows_[index].fields[i];
      };
      if (std::ranges::any_of(rows_.subspan(index + 1), repeats)) ++count;
    }
    return count;
  }

  std::span<const SampleRow> rows_;
  std::size_t width_;
  const ReadOptions& options_;
  std::vector<bool> numeric_;
};

/// R leaves the column of row names out of its header.
bool has_row_names(std::span<const SampleRow> body, std::size_t names) {
  std::set<std::string_view> seen;
  return body.size() > 1 &&
         std::ranges::all_of(
             body,
             [&](const SampleRow& row) {
               const std::string& first = row.fields.front();
               const bool name_like = !parse_number(first) || std::ranges::all_of(first, is_digit);
               return row.fields.size() == names + 1 && name_like && seen.insert(first).second;
             }) &&
         !std::ranges::all_of(body, [](const SampleRow& row) { return row.fields.back().empty(); });
}

/// Gaps and repeats are named as pandas does, so that a model suits the file and its frame alike.
std::vector<std::string> column_names(std::vector<std::string> names,
                                      std::span<const SampleRow> body) {
  const auto unused = [&](const SampleRow& row) {
    return row.fields.size() < names.size() || row.fields[names.size() - 1].empty();
  };
  while (names.back().empty() && std::ranges::all_of(body, unused)) names.pop_back();
  if (has_row_names(body, names.size())) names.insert(names.begin(), "");
  std::unordered_map<std::string, std::size_t> uses;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string stem = names[i].empty() ? fmt::format("Unnamed: {}", i) : names[i];
    for (names[i] = stem; uses.contains(names[i]);)
      names[i] = fmt::format("{}.{}", stem, ++uses[stem]);
    uses[names[i]];
  }
  return names;
}

}  // namespace

TableStart find_table_start(const CsvSample& sample, const ReadOptions& options) {
  const HeaderFinder finder(sample, options);
  const std::optional<std::size_t> evident =
      options.header == false ? std::nullopt : finder.evident_header();
  TableStart start;
  if (!options.skip_lines) start.first_row = evident ? *evident : finder.first_after_titles();
  start.has_header = options.header
                         ? *options.header
                         : evident == start.first_row || finder.is_header(start.first_row);
  if (start.has_header) {
    start.names = column_names(sample.rows[start.first_row].fields,
                               std::span(sample.rows).subspan(start.first_row + 1));
  } else {
    start.names.resize(sample.width);
  }
  return start;
}

}  // namespace shoal::data
