#include "support/helpers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <cstdlib>
#include <fstream>
#include <random>

namespace shoal::test {

Scratch::Scratch() {
  std::string pattern = testing::TempDir() + "shoal-XXXXXX";
  path_ = mkdtemp(pattern.data());
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path Scratch::write(std::string_view name, std::string_view bytes) const {
  std::ofstream(path_ / name, std::ios::binary) << bytes;
  return path_ / name;
}

DataFile read_text(std::string_view text, const ReadOptions& options) {
  return read_file(Scratch().write("t.csv", text), options);
}

Texts spell_rows(const Table& table) {
  Texts rows;
  Texts cells;
  for (const Column& column : table.columns()) cells.push_back(column.name);
  if (table.has_names()) rows.push_back(fmt::to_string(fmt::join(cells, "|")));
  for (std::size_t row = 0; row < table.rows(); ++row) {
    for (std::size_t column = 0; column < cells.size(); ++column) {
      std::int32_t code = 0;
      double number = 0;
      table.read_codes(column, row, {&code, 1});
      table.read_numbers(column, row, {&number, 1});
      cells[column] = std::isnan(number) ? "" : fmt::to_string(number);
      if (code >= 0)
        cells[column] =
            "'" + table.columns()[column].words->at(static_cast<std::size_t>(code)) + "'";
    }
    rows.push_back(fmt::to_string(fmt::join(cells, "|")));
  }
  return rows;
}

std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

Table numbers(const std::vector<double>& values, const std::string& name) {
  Table table(values.size());
  table.add_numbers(name, values);
  return table;
}

Table words(const Texts& values, const std::string& name) {
  Table table(values.size());
  table.add_words(name, values);
  return table;
}

Dataset make_rows(std::size_t rows, Task task, unsigned seed) {
  std::mt19937 random(seed);
  std::uniform_real_distribution<double> uniform(-1, 1);
  const Texts palette{"red", "green", "blue"};
  std::vector<double> a;
  std::vector<double> b;
  std::vector<double> c;
  std::vector<double> values;
  Texts colours;
  Texts labels;
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t colour = random() % 3;
    colours.push_back(palette[colour]);
    for (auto* column : {&a, &b, &c}) column->push_back(uniform(random));
    values.push_back(2 * a.back() - b.back() * c.back() + static_cast<double>(colour) - 1);
    labels.emplace_back(values.back() > 0 ? "high" : "low");
  }
  Table inputs = numbers(a, "a");
  inputs.add_numbers("b", b);
  inputs.add_words("colour", colours);
  inputs.add_numbers("c", c);
  return {.inputs = inputs,
          .targets = task == Task::regression ? numbers(values, "y") : words(labels, "y")};
}

Options quick_options() {
  return {.hidden_layer_sizes = {{16}}, .n_members = 1, .max_iter = 20, .batch_size = 32};
}

}  // namespace shoal::test
