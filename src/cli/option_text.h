#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/option_table.h"

namespace shoal::cli {

/// "--max-iter" for max_iter.
std::string flag_for(std::string_view option);

/// The value that a flag's text stands for. What cannot be read stays a string, which the option
/// then refuses in its own words.
Json parse_option_text(const OptionSpec& spec, const std::string& text);

/// The other way round, for help.
std::string option_text(const Json& value);

std::vector<std::string> split_commas(std::string_view text);

}  // namespace shoal::cli
