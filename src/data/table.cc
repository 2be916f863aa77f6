#include "shoal/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <limits>
#include <numeric>
#include <utility>

#include "core/buffer.h"
#include "core/text.h"
#include "data/dictionary.h"
#include "shoal/curves.h"
#include "shoal/error.h"

namespace shoal {
namespace {

constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

const std::byte* address(const Numbers& numbers, std::size_t row) {
  return static_cast<const std::byte*>(numbers.data) +
         static_cast<std::ptrdiff_t>(row) * numbers.stride;
}

template <class T>
void widen(const Numbers& from, std::size_t row, std::span<double> to) {
  const std::byte* const first = address(from, row);
  const std::ptrdiff_t stride = from.stride;
  for (std::size_t i = 0; i < to.size(); ++i) {
    T value;  // NumPy's record arrays are not aligned.
    std::memcpy(&value, first + static_cast<std::ptrdiff_t>(i) * stride, sizeof value);
    to[i] = static_cast<double>(value);
  }
}

template <class Signed>
void widen_integers(const Numbers& from, std::size_t row, std::span<double> to) {
  if (from.kind == Numbers::Kind::signed_integer) {
    widen<Signed>(from, row, to);
  } else {
    widen<std::make_unsigned_t<Signed>>(from, row, to);
  }
}

Cells from_row(Cells cells, std::size_t row) {
  if (cells.numbers.data != nullptr) cells.numbers.data = address(cells.numbers, row);
  if (cells.codes != nullptr) cells.codes += row;
  return cells;
}

Table::Block take_rows(const Table::Block& block, std::span<const std::uint32_t> rows) {
  // Padding each part to eight rows keeps the next one aligned.
  const std::size_t padded = (rows.size() + 7) / 8 * 8;
  std::size_t row_bytes = 0;
  for (const Cells& cells : block.cells) {
    row_bytes += (cells.numbers.data != nullptr ? cells.numbers.size : 0U) +
                 (cells.codes != nullptr ? 4U : 0U);
  }
  const auto memory = std::make_shared<Buffer<std::byte>>(row_bytes * padded);
  std::byte* next = memory->data();
  const auto take = [&](const Numbers& from) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      std::memcpy(next + i * from.size, address(from, rows[i]), from.size);
    }
    return Numbers{std::exchange(next, next + padded * from.size), from.kind, from.size, from.size};
  };
  Table::Block taken{rows.size(), {}};
  for (const Cells& cells : block.cells) {
    Cells& copy = taken.cells.emplace_back(Cells{.owner = memory});
    if (cells.numbers.data != nullptr) copy.numbers = take(cells.numbers);
    if (cells.codes != nullptr)
      copy.codes = static_cast<const std::int32_t*>(take(Numbers::at(cells.codes)).data);
  }
  return taken;
}

void check_length(std::string_view name, std::size_t cells, std::size_t rows) {
  if (cells == rows) return;
  throw DataError(
      fmt::format("{} has {}, but the table has {}", quote(name), count_of(cells, "row"), rows));
}

std::string index_name(std::size_t row) { return fmt::format("row {}", row + 1); }

}  // namespace

void Numbers::read(std::size_t first, std::span<double> to) const {
  if (data == nullptr) {
    std::ranges::fill(to, kMissing);
  } else if (kind == Kind::real) {
    (size == sizeof(float) ? widen<float> : widen<double>)(*this, first, to);
  } else if (size <= 2) {
    (size == 1 ? widen_integers<std::int8_t> : widen_integers<std::int16_t>)(*this, first, to);
  } else {
    (size == 4 ? widen_integers<std::int32_t> : widen_integers<std::int64_t>)(*this, first, to);
  }
}

Table::Table(std::size_t rows) : Table({}, {Block{rows, {}}}, index_name) {}

Table::Table(std::vector<Column> columns, std::vector<Block> blocks, RowNamer row_namer)
    : columns_(std::move(columns)),
      blocks_(std::move(blocks)),
      starts_{0},
      row_namer_(std::move(row_namer)) {
  for (const Block& block : blocks_) starts_.push_back(starts_.back() + block.rows);
}

void Table::add_column(Column column, const Cells& cells) {
  column.position = columns_.empty() ? 0 : columns_.back().position + 1;
  columns_.push_back(std::move(column));
  for (std::size_t i = 0; i < blocks_.size(); ++i)
    blocks_[i].cells.push_back(from_row(cells, starts_[i]));
}

void Table::add_numbers(std::string name, std::vector<double> numbers) {
  check_length(name, numbers.size(), rows());
  const auto owner = std::make_shared<std::vector<double>>(std::move(numbers));
  add_column({.name = std::move(name)}, {.numbers = Numbers::at(owner->data()), .owner = owner});
}

void Table::add_words(std::string name, std::span<const std::string> words) {
  check_length(name, words.size(), rows());
  data::Dictionary dictionary;
  const auto codes = std::make_shared<std::vector<std::int32_t>>();
  for (const std::string& word : words) codes->push_back(word.empty() ? -1 : dictionary.add(word));
  add_column({.name = std::move(name), .words = dictionary.share()},
             {.codes = codes->data(), .owner = codes});
}

void Table::add_curves(Curves curves) {
  check_length("curves", curves.cases.size(), rows());
  if (this->curves() != nullptr)
    throw DataError("a table takes one set of curves; give it more channels instead");
  if (curves.channels == 0) throw DataError("the curves have no channels");
  if (!curves.channel_names.empty() && curves.channel_names.size() != curves.channels)
    throw DataError("the curves need one name for each channel, or none");
  const auto indices = std::make_shared<std::vector<std::uint32_t>>(rows());
  std::ranges::iota(*indices, 0U);
  add_column({.name = "curves", .curves = std::make_shared<Curves>(std::move(curves))},
             {.numbers = Numbers::at(indices->data()), .owner = indices});
}

const Curves* Table::curves() const {
  const auto found =
      std::ranges::find_if(columns_, [](const Column& column) { return column.curves != nullptr; });
  return found == columns_.end() ? nullptr : found->curves.get();
}

bool Table::has_names() const {
  return !columns_.empty() && std::ranges::none_of(columns_, &std::string::empty, &Column::name);
}

std::size_t Table::filled_columns() const {
  std::size_t count = columns_.size();
  const auto blank = [&](const Block& block) {
    return block.cells[count - 1].numbers.data == nullptr &&
           block.cells[count - 1].codes == nullptr;
  };
  while (count > 0 && columns_[count - 1].name.empty() && std::ranges::all_of(blocks_, blank))
    --count;
  return count;
}

std::optional<std::size_t> Table::try_find(std::string_view column) const {
  auto found = std::ranges::find(columns_, column, &Column::name);
  std::size_t number = 0;
  if (found == columns_.end() &&
      std::from_chars(column.begin(), column.end(), number).ptr == column.end()) {
    found = std::ranges::find(columns_, number - 1, &Column::position);
  }
  if (column.empty() || found == columns_.end()) return std::nullopt;
  return found - columns_.begin();
}

std::size_t Table::find(std::string_view column) const {
  if (const auto index = try_find(column)) return *index;
  if (!has_names()) {
    throw OptionError(
        fmt::format("there is no column {}: the {} have no names, so give a number from 1",
                    quote(column), count_of(columns_.size(), "column")));
  }
  std::vector<std::string> names;
  for (const Column& other : columns_) {
    const bool near = lowercase(other.name) == lowercase(column);
    names.insert(near ? names.begin() : names.end(), other.name);
  }
  throw OptionError(
      fmt::format("there is no column {}; there are {}", quote(column), quote_some(names, 20)));
}

template <class Visit>
void Table::for_each_run(std::size_t column, std::size_t first_row, std::size_t count,
                         Visit visit) const {
  auto block =
      static_cast<std::size_t>(std::ranges::upper_bound(starts_, first_row) - starts_.begin()) - 1;
  for (std::size_t done = 0; done < count; ++block) {
    const std::size_t row = first_row + done - starts_[block];
    const std::size_t run = std::min(count - done, blocks_.at(block).rows - row);
    visit(blocks_[block].cells[column], row, done, run);
    done += run;
  }
}

void Table::read_numbers(std::size_t column, std::size_t first_row,
                         std::span<double> numbers) const {
  for_each_run(column, first_row, numbers.size(),
               [&](const Cells& cells, std::size_t row, std::size_t at, std::size_t run) {
                 cells.numbers.read(row, numbers.subspan(at, run));
               });
}

void Table::read_codes(std::size_t column, std::size_t first_row,
                       std::span<std::int32_t> codes) const {
  for_each_run(column, first_row, codes.size(),
               [&](const Cells& cells, std::size_t row, std::size_t at, std::size_t run) {
                 if (cells.codes != nullptr) {
                   std::copy_n(cells.codes + row, run, codes.data() + at);
                 } else {
                   std::fill_n(codes.data() + at, run, -1);
                 }
               });
}

const float* Table::float_matrix() const {
  if (blocks_.size() != 1 || columns_.empty()) return nullptr;
  const std::vector<Cells>& cells = blocks_.front().cells;
  const auto first = reinterpret_cast<std::uintptr_t>(cells.front().numbers.data);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Numbers& numbers = cells[i].numbers;
    if (cells[i].codes != nullptr || numbers.kind != Numbers::Kind::real ||
        numbers.size != sizeof(float) ||
        std::cmp_not_equal(numbers.stride, cells.size() * sizeof(float)) ||
        reinterpret_cast<std::uintptr_t>(numbers.data) != first + i * sizeof(float)) {
      return nullptr;
    }
  }
  return first % alignof(float) == 0 ? static_cast<const float*>(cells.front().numbers.data)
                                     : nullptr;
}

Table Table::select(std::span<const std::size_t> columns) const {
  Table selected({}, {}, row_namer_);
  selected.starts_ = starts_;
  for (const std::size_t column : columns) selected.columns_.push_back(columns_.at(column));
  for (const Block& block : blocks_) {
    Block& part = selected.blocks_.emplace_back(Block{block.rows, {}});
    part.cells.reserve(columns.size());
    for (const std::size_t column : columns) part.cells.push_back(block.cells[column]);
  }
  return selected;
}

Table Table::filter(std::vector<bool> keep) && {
  const std::size_t most_rows =
      std::max<std::size_t>(64, (std::size_t{1} << 18) / (columns_.size() + 1));
  std::vector<Block> blocks;
  std::vector<std::uint32_t> rows;
  for (std::size_t i = 0; i < blocks_.size(); ++i) {
    for (std::size_t row = 0; row < blocks_[i].rows; ++row) {
      if (keep.at(starts_[i] + row)) rows.push_back(static_cast<std::uint32_t>(row));
      if (rows.size() == most_rows || (row + 1 == blocks_[i].rows && !rows.empty())) {
        blocks.push_back(take_rows(blocks_[i], rows));
        rows.clear();
      }
    }
    blocks_[i].cells.assign(columns_.size(), {});
  }
  const auto namer = [kept = std::make_shared<std::vector<bool>>(std::move(keep)),
                      original = row_namer_](std::size_t row) {
    std::size_t at = 0;
    for (std::size_t seen = 0; !(*kept)[at] || seen++ < row;) ++at;
    return original(at);
  };
  return {columns_, std::move(blocks), namer};
}

void Table::release_before(std::size_t row) {
  for (std::size_t i = 0; i < blocks_.size() && starts_[i + 1] <= row; ++i) {
    if (!columns_.empty() && blocks_[i].cells.front().owner)
      blocks_[i].cells.assign(columns_.size(), {});
  }
}

std::string Table::describe(std::size_t column) const {
  const Column& about = columns_.at(column);
  return fmt::format("column {}{}", about.position + 1,
                     about.name.empty() ? "" : " (" + quote(about.name) + ")");
}

std::string Table::describe(std::size_t column, std::size_t row) const {
  return row_namer_(row) + ", " + describe(column);
}

}  // namespace shoal
