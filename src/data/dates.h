#pragma once

#include <optional>
#include <string_view>

#include "shoal/options.h"

namespace shoal::data {

/// Seconds since 1970 in UTC. Reads 2024-01-31, 2024-01, 31.01.2024, 31 Jan 2024 and Jan 31, 2024,
/// each with an optional time and zone, and a time alone. 31/01/2024 and 31-01-24 need `order`.
std::optional<double> parse_date(std::string_view text, std::optional<DateOrder> order = {});

}  // namespace shoal::data
