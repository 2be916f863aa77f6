#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "core/processor.h"
#include "core/team.h"
#include "data/csv_header.h"
#include "data/csv_rows.h"
#include "data/limits.h"
#include "data/readers.h"
#include "shoal/error.h"

namespace shoal::data {
namespace {

constexpr std::size_t kChunkBytes = std::size_t{1} << 19;

std::string long_row() {
  return fmt::format("a row is longer than the limit of {} MiB, or a quote opens and never closes",
                     kMaxRowBytes >> 20);
}

/// Threads take turns to fetch a chunk, parse at the same time, and join their blocks in order.
/// No more text is held than a chunk for each thread.
class CsvReader {
 public:
  CsvReader(TextSource& source, ReadOptions options)
      : source_(source), options_(std::move(options)) {}

  DataFile read() {
    try {
      skip_preamble();
      TableBuilder table = plan_table();
      Team team(source_.start().size() < kChunkBytes ? 1 : thread_limit(options_.n_jobs));
      team.run(team.size(), [&](std::size_t /*thread*/) { work(table); });
      if (fault_) throw TextFault(*fault_);
      if (empty_rows_ > 0)
        notes_.push_back(
            fmt::format("Skipped {} with nothing but separators.", count_of(empty_rows_, "row")));
      return {std::move(table).finish(), {}, std::move(notes_)};
    } catch (const TextFault& fault) {
      throw DataError(
          fmt::format("{}, line {}: {}", source_.name(), line_ + fault.line, fault.message));
    }
  }

 private:
  void skip_line() {
    const std::string_view text = source_.preview();
    std::string_view rest = text;
    if (!text.empty()) take_line(rest);
    source_.skip(text.size() - rest.size());
    ++line_;
  }

  void skip_preamble() {
    for (std::size_t i = 0; i < options_.skip_lines.value_or(0) && !source_.preview().empty(); ++i)
      skip_line();
    // Excel's way to name the separator.
    if (const std::string_view text = source_.preview();
        text.starts_with("sep=") && text.size() > 5 && is_line_end(text[5])) {
      options_.separator = options_.separator.value_or(text[4]);
      skip_line();
    }
  }

  TableBuilder plan_table() {
    const CsvSample sample = CsvSample::take(source_.preview(), options_);
    if (sample.rows.empty() && source_.large()) throw TextFault{0, long_row()};
    if (sample.rows.empty()) throw DataError(source_.name() + " has no rows of data");
    const TableStart start = find_table_start(sample, options_);
    const SampleRow& first = sample.rows[start.first_row];
    if (start.names.size() > kMaxColumns) {
      throw TextFault{first.line, fmt::format("there are more than the limit of {}",
                                              count_of(kMaxColumns, "column"))};
    }
    if (start.first_row > 0) {
      notes_.push_back(fmt::format("Skipped {} above the table, from {} on.",
                                   count_of(start.first_row, "line"),
                                   quote(sample.rows.front().fields.front())));
    }
    separator_ = sample.separator;
    const auto body = std::span(sample.rows).subspan(start.first_row + (start.has_header ? 1 : 0));
    formats_ = choose_cell_formats(body, separator_, start.names, options_);

    std::vector<Column> columns;
    std::vector<bool> unlimited;
    for (std::size_t i = 0; i < formats_.size(); ++i) {
      if (!is_utf8(start.names[i])) throw TextFault{first.line, not_utf8(i)};
      const bool dates = formats_[i].mode == CellFormat::Mode::dates;
      columns.push_back({.name = start.names[i],
                         .unit = dates ? Column::Unit::seconds_since_1970 : Column::Unit::plain,
                         .decimal = formats_[i].decimal});
      unlimited.push_back(formats_[i].unlimited);
    }
    source_.skip(start.has_header ? first.next_offset : first.offset);
    line_ += start.has_header ? first.next_line : first.line;
    return {source_.name(), std::move(columns), std::move(unlimited)};
  }

  void work(TableBuilder& table) {
    // A chunk of a very wide file still needs rows enough to outweigh its list of columns.
    const std::size_t bytes = std::max(kChunkBytes, 256 * formats_.size());
    RowParser parser(separator_, formats_, table);
    Buffer<char> text;
    while (true) {
      std::unique_lock lock(source_mutex_);
      if (stopped_) return;
      stopped_ = true;  // if fetching throws
      const bool whole = source_.next(
          text, bytes, [this](std::string_view rows) { return whole_rows(rows, separator_); });
      if (whole && text.empty()) return;
      stopped_ = !whole;
      const std::size_t index = fetched_++;
      lock.unlock();

      ParsedChunk chunk = whole ? parser.parse({text.data(), text.size()}, source_.large())
                                : ParsedChunk{.block = {}, .fault = TextFault{0, long_row()}};
      const bool failed = chunk.fault.has_value();
      join(table, index, std::move(chunk));
      if (failed) {
        lock.lock();
        stopped_ = true;
      }
    }
  }

  void join(TableBuilder& table, std::size_t index, ParsedChunk chunk) {
    const std::scoped_lock lock(table_mutex_);
    waiting_.emplace(index, std::move(chunk));
    while (!fault_ && waiting_.contains(joined_)) {
      ParsedChunk next = std::move(waiting_.extract(joined_++).mapped());
      fault_ = std::move(next.fault);
      if (fault_) return;
      table.add(std::move(next.block), line_);
      line_ += next.lines;
      empty_rows_ += next.empty_rows;
    }
  }

  TextSource& source_;
  ReadOptions options_;
  char separator_ = ',';
  std::vector<CellFormat> formats_;
  std::vector<std::string> notes_;

  std::mutex source_mutex_;
  std::size_t fetched_ = 0;
  bool stopped_ = false;

  std::mutex table_mutex_;
  std::map<std::size_t, ParsedChunk> waiting_;
  std::size_t joined_ = 0;
  std::size_t line_ = 1;  // where the text that is not yet joined starts
  std::size_t empty_rows_ = 0;
  std::optional<TextFault> fault_;
};

}  // namespace

DataFile read_csv(TextSource& source, const ReadOptions& options) {
  return CsvReader(source, options).read();
}

}  // namespace shoal::data
