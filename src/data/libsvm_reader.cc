// LIBSVM: each line is a label and index:value pairs. What is left out is zero.

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>

#include "core/processor.h"
#include "core/text.h"
#include "data/limits.h"
#include "data/numbers.h"
#include "data/readers.h"
#include "data/table_builder.h"
#include "data/token_lines.h"
#include "data/words.h"

namespace shoal::data {
namespace {

std::optional<std::size_t> pair_index(std::string_view token) {
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(token.begin(), token.end(), index);
  if (error != std::errc{} || end == token.end() || *end != ':') return std::nullopt;
  return index;
}

std::string_view pair_value(std::string_view token) { return token.substr(token.find(':') + 1); }

struct SparseRows {
  struct Row {
    std::size_t line;
    std::size_t end;
    std::int32_t label;  // -1 for none
  };

  Dictionary labels;
  std::vector<Row> rows;
  std::vector<std::uint32_t> indices;
  std::vector<double> values;

  void add(const TokenLines& lines) {
    std::span<const std::string_view> tokens = lines.tokens();
    std::int32_t label = -1;
    if (!pair_index(tokens.front())) {
      if (!is_utf8(tokens.front())) lines.fail("the label is not UTF-8 text");
      label = labels.add(tokens.front());
      tokens = tokens.subspan(1);
    }
    for (const std::string_view token : tokens) {
      if (token.starts_with("qid:")) continue;
      const auto index = pair_index(token);
      if (!index) lines.fail(quote(token) + " is not an index:value pair");
      if (*index >= kMaxColumns)
        lines.fail(fmt::format("index {} is past the limit of {}", *index,
                               count_of(kMaxColumns, "column")));
      indices.push_back(static_cast<std::uint32_t>(*index));
      const std::string_view value = pair_value(token);
      const bool missing = !value.empty() && is_missing(value);
      values.push_back(missing ? std::numeric_limits<double>::quiet_NaN() : lines.number(value));
    }
    rows.push_back({lines.line(), values.size(), label});
  }
};

}  // namespace

bool looks_like_libsvm(std::string_view preview) {
  std::vector<std::string_view> tokens;
  std::size_t pairs = 0;
  for (int line = 0; line < 20 && !preview.empty(); ++line) {
    split_tokens(take_line(preview), tokens);
    for (std::size_t i = 1; i < tokens.size(); ++i) {
      if (tokens[i].starts_with("qid:")) continue;
      if (!pair_index(tokens[i]) || !parse_number(pair_value(tokens[i]))) return pairs > 4;
      if (parse_number(tokens.front()) || pair_index(tokens.front())) ++pairs;
    }
  }
  return pairs > 0;
}

DataFile read_libsvm(TextSource& source, const ReadOptions& options) {
  SparseRows sparse;
  for (TokenLines lines(source); lines.next();) sparse.add(lines);

  // Indices start at 1 unless there is a 0. Such files get names, so that their model knows it.
  const bool from_zero =
      std::ranges::contains(sparse.indices, 0U) || std::ranges::contains(options.known_names, "0");
  const std::size_t shift = from_zero ? 1 : 0;
  const std::size_t last = sparse.indices.empty() ? 0 : std::ranges::max(sparse.indices) + shift;
  const std::size_t width = 1 + options.sparse_inputs.value_or(last);
  check_fits_in_memory(static_cast<double>(sparse.rows.size() * width * sizeof(float)),
                       source.name() + " as a dense table");
  std::vector<Column> columns(width);
  for (std::size_t i = 0; from_zero && i < width; ++i)
    columns[i].name = i == 0 ? "label" : fmt::to_string(i - 1);

  TableBuilder table(source.name(), std::move(columns));
  BlockBuilder block(width);
  const bool spelled = sparse.labels.size() <= 10'000;
  std::size_t at = 0;
  for (const SparseRows::Row& row : sparse.rows) {
    double* const cells = block.next_row();
    std::fill_n(cells, width, 0.0);
    cells[0] = std::numeric_limits<double>::quiet_NaN();
    if (row.label >= 0) {
      const std::string_view label = sparse.labels[static_cast<std::size_t>(row.label)];
      const auto number = spelled ? std::nullopt : parse_number(label);
      cells[0] = number ? *number : block.word(0, label);
    }
    for (; at < row.end; ++at) {
      if (sparse.indices[at] + shift < width) cells[sparse.indices[at] + shift] = sparse.values[at];
    }
    block.keep_row(row.line);
    if (block.full()) table.add(block.finish(source.large()), 0);
  }
  table.add(block.finish(source.large()), 0);
  return {std::move(table).finish(), {0}};
}

}  // namespace shoal::data
