#include "data/table_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "core/ranges.h"
#include "data/limits.h"
#include "shoal/error.h"

namespace shoal::data {
namespace {

std::int32_t code_of(double cell) {
  return std::isnan(cell) ? static_cast<std::int32_t>(std::bit_cast<std::uint64_t>(cell)) - 1 : -1;
}

struct Extent {
  double least = std::numeric_limits<double>::infinity();
  double most = -std::numeric_limits<double>::infinity();
  double rounding = 0;  // the largest error of a float

  void add(double cell) {
    least = cell < least ? cell : least;
    most = cell > most ? cell : most;
    const double error = std::abs(cell - static_cast<double>(static_cast<float>(cell)));
    rounding = error > rounding ? error : rounding;
  }

  /// The bytes that a number needs. Whole numbers and timestamps are never rounded.
  [[nodiscard]] std::size_t number_size(bool compact) const {
    if (least > most) return 0;
    const bool harmless = rounding < 0.5 && rounding <= 0x1p-17 * (most - least);
    return rounding == 0 || (compact && harmless) ? sizeof(float) : sizeof(double);
  }
};

/// Copies `convert(cell)` of one column to `next`, and moves that on.
template <class T, class Convert>
T* pack(const double* cells, std::size_t rows, std::size_t stride, std::byte*& next,
        Convert convert) {
  T* const packed = reinterpret_cast<T*>(next);
  for (std::size_t row = 0; row < rows; ++row)
    packed[row] = static_cast<T>(convert(cells[row * stride]));
  next += round_up(rows, 2) * sizeof(T);
  return packed;
}

}  // namespace

double* BlockBuilder::next_row() {
  const std::size_t end = (rows_ + 1) * columns_;
  if (cells_.size() < end) cells_.resize(2 * end);
  return cells_.data() + rows_ * columns_;
}

void BlockBuilder::keep_row(std::size_t line) {
  if (marks_.empty() || line - marks_.back().line != rows_ - marks_.back().row)
    marks_.push_back({rows_, line});
  ++rows_;
}

ParsedBlock BlockBuilder::finish(bool compact) {
  const std::size_t rows = std::exchange(rows_, 0);
  std::vector<Extent> extents(columns_);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns_; ++column)
      extents[column].add(cells_[row * columns_ + column]);
  }
  std::size_t row_bytes = 0;
  for (std::size_t column = 0; column < columns_; ++column) {
    row_bytes += extents[column].number_size(compact) +
                 (words_[column].size() > 0 ? sizeof(std::int32_t) : 0);
  }

  const auto memory = std::make_shared<Buffer<std::byte>>(row_bytes * round_up(rows, 2));
  std::byte* next = memory->data();
  ParsedBlock parsed{{rows, std::vector(columns_, Cells{.owner = memory})},
                     std::exchange(words_, std::vector<Dictionary>(columns_)),
                     std::vector<std::int32_t*>(columns_),
                     std::exchange(marks_, {})};
  for (std::size_t column = 0; column < columns_ && rows > 0; ++column) {
    Cells& cells = parsed.block.cells[column];
    const double* first = cells_.data() + column;
    if (const std::size_t size = extents[column].number_size(compact); size == sizeof(float)) {
      cells.numbers = Numbers::at(pack<float>(first, rows, columns_, next, std::identity{}));
    } else if (size == sizeof(double)) {
      cells.numbers = Numbers::at(pack<double>(first, rows, columns_, next, std::identity{}));
    }
    if (parsed.words[column].size() > 0) {
      cells.codes = parsed.codes[column] = pack<std::int32_t>(first, rows, columns_, next, code_of);
    }
  }
  return parsed;
}

TableBuilder::TableBuilder(std::string source, std::vector<Column> columns,
                           std::vector<bool> unlimited)
    : source_(std::move(source)),
      columns_(std::move(columns)),
      unlimited_(std::move(unlimited)),
      words_(columns_.size()),
      discarded_(columns_.size()) {
  unlimited_.resize(columns_.size());
  for (std::size_t i = 0; i < columns_.size(); ++i) columns_[i].position = i;
}

void TableBuilder::merge_words(std::size_t column, ParsedBlock& parsed) {
  Dictionary& words = words_[column];
  std::vector<std::int32_t> merged = words.add_all(parsed.words[column]);
  merged.insert(merged.begin(), -1);
  for (std::int32_t& code : std::span(parsed.codes[column], parsed.block.rows))
    code = merged[static_cast<std::size_t>(code) + 1];
  if (!unlimited_[column] && (words.size() > kMaxWords || words.bytes() > kMaxWordBytes)) {
    discarded_[column] = true;
    words.clear();
  }
}

void TableBuilder::add(ParsedBlock parsed, std::size_t first_line) {
  if (parsed.block.rows == 0) return;
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    if (parsed.codes[column] != nullptr && !discarded(column)) merge_words(column, parsed);
  }
  for (const LineMark& mark : parsed.marks)
    marks_.push_back({rows_ + mark.row, first_line + mark.line});
  rows_ += parsed.block.rows;
  blocks_.push_back(std::move(parsed.block));
}

Table TableBuilder::finish() && {
  if (rows_ == 0) throw DataError(source_ + " has no rows of data");
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    columns_[column].words = words_[column].share();
    words_[column].clear();
    columns_[column].discarded = discarded(column);
    for (Table::Block& block : blocks_) {
      if (discarded(column)) block.cells[column] = {.owner = block.cells[column].owner};
    }
  }
  auto namer = [source = source_, marks = std::make_shared<std::vector<LineMark>>(
                                      std::move(marks_))](std::size_t row) {
    const LineMark mark = *std::prev(std::ranges::upper_bound(*marks, row, {}, &LineMark::row));
    return fmt::format("{}, line {}", source, mark.line + row - mark.row);
  };
  return {std::move(columns_), std::move(blocks_), std::move(namer)};
}

}  // namespace shoal::data
