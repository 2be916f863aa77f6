#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace shoal {

struct Curves;

/// Evenly spaced numbers of one type. NaN is a missing value.
struct Numbers {
  enum class Kind : std::uint8_t { real, signed_integer, unsigned_integer };

  const void* data = nullptr;
  Kind kind = Kind::real;
  std::uint8_t size = sizeof(float);      // 4 or 8 bytes for a real; 1, 2, 4 or 8 for an integer
  std::ptrdiff_t stride = sizeof(float);  // in bytes

  /// Every `step`th value from `first` on.
  template <class T>
  static Numbers at(const T* first, std::size_t step = 1) {
    constexpr Kind kKind = std::is_floating_point_v<T> ? Kind::real
                           : std::is_signed_v<T>       ? Kind::signed_integer
                                                       : Kind::unsigned_integer;
    return {first, kKind, sizeof(T), static_cast<std::ptrdiff_t>(step * sizeof(T))};
  }

  /// Copies the numbers from number `first` on.
  void read(std::size_t first, std::span<double> to) const;
};

/// One column of one block. A cell is a word if it has a code of 0 or more, and a number otherwise.
struct Cells {
  Numbers numbers{};                    // without data, all numbers are missing
  const std::int32_t* codes = nullptr;  // indices into the column's words; null if it has none
  std::shared_ptr<const void> owner{};  // null for memory that the caller keeps alive
};

struct Column {
  enum class Unit : std::uint8_t { plain, boolean, category, seconds_since_1970 };

  std::string name{};        // may be empty
  std::size_t position = 0;  // in the file or array that it came from, counted from 0
  Unit unit = Unit::plain;
  std::shared_ptr<const std::vector<std::string>> words{};
  char decimal = '.';  // the mark in those words that are numbers
  /// The reader met too many distinct words, as in free text, and did not keep the cells.
  bool discarded = false;
  /// If it has these, each cell is the index of one of their cases.
  std::shared_ptr<const Curves> curves{};
};

/// Rows of numbers and words, as they are. Copies share the cells, and nothing changes them.
class Table {
 public:
  struct Block {
    std::size_t rows = 0;
    std::vector<Cells> cells;
  };

  /// Gives the place of a row for messages, such as "data.csv, line 7".
  using RowNamer = std::function<std::string(std::size_t row)>;

  /// A table without columns. `add_column` gives it some.
  explicit Table(std::size_t rows);
  Table() : Table(0) {}
  Table(std::vector<Column> columns, std::vector<Block> blocks, RowNamer row_namer);

  /// Borrows a row-major matrix, which must outlive the table.
  template <class T>
  static Table view(const T* values, std::size_t rows, std::size_t columns = 1) {
    Table table(rows);
    for (std::size_t i = 0; i < columns; ++i)
      table.add_column({}, {Numbers::at(values + i, columns)});
    return table;
  }

  /// Each of these appends a column with a cell for every row.
  void add_column(Column column, const Cells& cells);
  void add_numbers(std::string name, std::vector<double> numbers);
  void add_words(std::string name, std::span<const std::string> words);
  /// A row for each case, in a column named "curves". The table's other columns are covariates.
  void add_curves(Curves curves);

  [[nodiscard]] std::size_t rows() const { return starts_.back(); }
  [[nodiscard]] const std::vector<Column>& columns() const { return columns_; }
  [[nodiscard]] bool has_names() const;
  /// Those of the first column that has any, or null.
  [[nodiscard]] const Curves* curves() const;
  /// The columns without the empty, unnamed ones at the end that spare separators make.
  [[nodiscard]] std::size_t filled_columns() const;

  /// The index of the column with this name, or else this number from 1. Throws OptionError.
  [[nodiscard]] std::size_t find(std::string_view column) const;
  [[nodiscard]] std::optional<std::size_t> try_find(std::string_view column) const;

  /// Copy cells from `first_row` on. A word's number is NaN, and a number's code is -1.
  void read_numbers(std::size_t column, std::size_t first_row, std::span<double> numbers) const;
  void read_codes(std::size_t column, std::size_t first_row, std::span<std::int32_t> codes) const;

  /// The cells, if they are one row-major matrix of floats. Otherwise null.
  [[nodiscard]] const float* float_matrix() const;

  /// These columns, in this order, sharing their cells.
  [[nodiscard]] Table select(std::span<const std::size_t> columns) const;

  /// A copy of the rows that are marked. This table's blocks are let go as they are copied.
  [[nodiscard]] Table filter(std::vector<bool> keep) &&;

  /// Lets go of the blocks that end at or before `row`. Their cells then read as missing.
  void release_before(std::size_t row);

  /// For messages: `data.csv, line 7`, `column 3 ("age")`, and both.
  [[nodiscard]] std::string describe_row(std::size_t row) const { return row_namer_(row); }
  [[nodiscard]] std::string describe(std::size_t column) const;
  [[nodiscard]] std::string describe(std::size_t column, std::size_t row) const;

 private:
  template <class Visit>
  void for_each_run(std::size_t column, std::size_t first_row, std::size_t count,
                    Visit visit) const;

  std::vector<Column> columns_;
  std::vector<Block> blocks_;
  std::vector<std::size_t> starts_;  // the first row of each block, then the number of rows
  RowNamer row_namer_;
};

}  // namespace shoal
