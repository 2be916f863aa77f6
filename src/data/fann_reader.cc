// FANN: "rows inputs outputs", then a line of inputs and a line of outputs for each row.

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <numeric>
#include <span>

#include "core/text.h"
#include "data/limits.h"
#include "data/readers.h"
#include "data/table_builder.h"
#include "data/token_lines.h"

namespace shoal::data {
namespace {

using Counts = std::array<std::size_t, 3>;

std::optional<Counts> parse_counts(std::span<const std::string_view> tokens) {
  Counts counts{};
  if (tokens.size() != counts.size()) return std::nullopt;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const char* end = std::from_chars(tokens[i].begin(), tokens[i].end(), counts[i]).ptr;
    if (end != tokens[i].end() || counts[i] == 0) return std::nullopt;
  }
  return counts;
}

}  // namespace

bool looks_like_fann(std::string_view preview, bool whole_file) {
  std::vector<std::string_view> tokens;
  std::optional<Counts> counts;
  std::size_t lines = 0;
  while (!preview.empty()) {
    split_tokens(take_line(preview), tokens);
    if (tokens.empty()) continue;
    if (lines == 0) counts = parse_counts(tokens);
    if (!counts || ((lines == 1 || lines == 2) && tokens.size() != counts->at(lines))) return false;
    ++lines;
  }
  if (!counts || lines < 3) return false;
  // With three inputs and outputs, only the count of rows tells it from a table of three columns.
  const auto [rows, inputs, outputs] = *counts;
  return inputs != 3 || outputs != 3 || (whole_file ? lines == 2 * rows + 1 : lines <= 2 * rows);
}

DataFile read_fann(TextSource& source) {
  TokenLines lines(source);
  const auto counts = lines.next() ? parse_counts(lines.tokens()) : std::nullopt;
  if (!counts) lines.fail("a FANN file starts with its numbers of rows, inputs and outputs");
  const auto [rows, inputs, outputs] = *counts;
  if (inputs > kMaxColumns || outputs > kMaxColumns - inputs) {
    lines.fail(fmt::format("there are more than the limit of {}", count_of(kMaxColumns, "column")));
  }

  TableBuilder table(source.name(), std::vector<Column>(inputs + outputs));
  BlockBuilder block(inputs + outputs);
  for (std::size_t row = 0; row < rows; ++row) {
    double* cell = block.next_row();
    std::size_t first_line = 0;
    for (const std::size_t wanted : {inputs, outputs}) {
      if (!lines.next())
        lines.fail(fmt::format("the file ends after {} of the {} that it promises", row,
                               count_of(rows, "row")));
      if (lines.tokens().size() != wanted)
        lines.fail(fmt::format("expected {}, but found {}", count_of(wanted, "number"),
                               lines.tokens().size()));
      for (const std::string_view token : lines.tokens()) *cell++ = lines.number(token);
      if (first_line == 0) first_line = lines.line();
    }
    block.keep_row(first_line);
    if (block.full()) table.add(block.finish(source.large()), 0);
  }
  if (lines.next())
    lines.fail(fmt::format("the file goes on past the {} that it promises", count_of(rows, "row")));
  table.add(block.finish(source.large()), 0);

  std::vector<std::size_t> targets(outputs);
  std::ranges::iota(targets, inputs);
  return {std::move(table).finish(), std::move(targets)};
}

}  // namespace shoal::data
