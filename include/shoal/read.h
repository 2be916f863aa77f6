#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "shoal/options.h"
#include "shoal/table.h"

namespace shoal {

enum class FileFormat : std::uint8_t { csv, libsvm, fann, ts };

/// What is left on auto is worked out from the start of the file. Where that is ambiguous, reading
/// fails with a message that names the setting. Columns are names, or numbers from 1.
struct ReadOptions {
  Auto<FileFormat> format{};
  Auto<char> separator{};  // a space stands for any run of blanks
  Auto<char> decimal{};
  Auto<bool> header{};
  Auto<std::size_t> skip_lines{};
  std::string encoding{};  // any name that iconv knows; empty is UTF-8

  /// Columns that may hold classes. If they have few values, those keep their spelling.
  std::vector<std::string> label_columns{};
  /// Columns to keep as text, cell for cell, however many distinct values they have.
  std::vector<std::string> text_columns{};
  /// A first row with one of these in it is a header.
  std::vector<std::string> known_names{};
  /// So is one with all of these, even if they are numbers.
  std::vector<std::string> known_together{};
  /// The inputs of a LIBSVM file, which may never mention the last ones. Later ones are left out.
  Auto<std::size_t> sparse_inputs{};

  std::optional<std::int64_t> n_jobs{};
};

struct DataFile {
  Table table;
  /// The target columns, in formats that mark them.
  std::vector<std::size_t> targets{};
  /// What the reader decided that a user should hear of, such as lines that it skipped.
  std::vector<std::string> notes{};
  /// What the targets are, in formats that say.
  Auto<Task> task{};
};

/// Reads a CSV, TSV, LIBSVM, FANN or .ts file, gzipped or not. The path "-" is standard input.
DataFile read_file(const std::filesystem::path& path, const ReadOptions& options = {});

}  // namespace shoal
