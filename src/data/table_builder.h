#pragma once

#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/buffer.h"
#include "data/dictionary.h"
#include "shoal/table.h"

namespace shoal::data {

/// From `row` on, rows are on consecutive lines from `line`.
struct LineMark {
  std::size_t row;
  std::size_t line;
};

/// Rows that one thread has read. Codes refer to its own words, and lines count from its start.
struct ParsedBlock {
  Table::Block block;
  std::vector<Dictionary> words;
  std::vector<std::int32_t*> codes;
  std::vector<LineMark> marks;
};

/// Collects cells row by row, then packs each column into the smallest form that holds it.
class BlockBuilder {
 public:
  explicit BlockBuilder(std::size_t columns) : columns_(columns), words_(columns) {}

  /// For readers that choose their own blocks: whether this one is large enough.
  [[nodiscard]] bool full() const {
    return rows_ >= 64 && rows_ * columns_ >= std::size_t{1} << 17;
  }

  /// Room for the cells of the next row, which `keep_row` then adds. Missing cells are NaN.
  double* next_row();
  void keep_row(std::size_t line);

  [[nodiscard]] const Dictionary& words(std::size_t column) const { return words_[column]; }

  /// What to put in a cell to make it this word.
  double word(std::size_t column, std::string_view text) {
    return cell_of(words_[column].add(text));
  }
  /// While a block is built, a word is a NaN with its code plus one in the low bits.
  static double cell_of(std::int32_t code) {
    return std::bit_cast<double>(0x7FF8'0000'0000'0001 + static_cast<std::uint64_t>(code));
  }

  /// With `compact`, fractions are rounded to floats where that loses next to nothing of their
  /// spread. It halves the memory of a large file.
  ParsedBlock finish(bool compact);

 private:
  std::size_t columns_;
  std::size_t rows_ = 0;
  Buffer<double> cells_;
  std::vector<Dictionary> words_;
  std::vector<LineMark> marks_;
};

/// Joins blocks, in the order of the file, into a table.
class TableBuilder {
 public:
  /// The words of `unlimited` columns are kept however many they are.
  TableBuilder(std::string source, std::vector<Column> columns, std::vector<bool> unlimited = {});

  /// Whether a column's cells are no longer wanted. Any thread may ask while another adds.
  [[nodiscard]] bool discarded(std::size_t column) const {
    return discarded_[column].load(std::memory_order_relaxed);
  }
  void add(ParsedBlock parsed, std::size_t first_line);
  Table finish() &&;

 private:
  void merge_words(std::size_t column, ParsedBlock& parsed);

  std::string source_;
  std::vector<Column> columns_;
  std::vector<bool> unlimited_;
  std::vector<Dictionary> words_;
  std::vector<std::atomic<bool>> discarded_;
  std::vector<Table::Block> blocks_;
  std::vector<LineMark> marks_;
  std::size_t rows_ = 0;
};

}  // namespace shoal::data
