#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/arguments.h"
#include "cli/console.h"
#include "shoal/model.h"

namespace shoal::cli {

/// Reads a file, with the columns that the arguments name as hints, and prints the reader's notes.
/// It is read as curves if it holds some, if the arguments ask for that, or if a `layout` is known.
DataFile read_input(const std::filesystem::path& path, const Arguments& arguments,
                    ReadOptions options, Console& console, std::optional<CurveLayout> layout = {});

/// Splits each entry at its commas, unless the table has a column of that very name.
std::vector<std::string> expand_columns(const std::vector<std::string>& entries,
                                        const Table& table);

/// The rows of a file in the roles that the arguments give its columns.
Dataset read_training_data(const std::filesystem::path& path, const Arguments& arguments,
                           ReadOptions options, Console& console,
                           std::optional<CurveLayout> layout = {});

/// Fails now if the output cannot be written, or would replace one of the inputs.
void check_output(const Arguments& arguments);

}  // namespace shoal::cli
