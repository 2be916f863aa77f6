#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/option_table.h"
#include "core/text.h"
#include "shoal/error.h"

namespace shoal {
namespace {

std::string describe(Bounds bounds) {
  // Bounds this large only keep the arithmetic finite.
  constexpr double kTechnical = 1e12;
  if (bounds.high >= kTechnical) {
    return fmt::format(fmt::runtime(bounds.open_low ? "above {}" : "of at least {}"), bounds.low);
  }
  return fmt::format("in {}{}, {}{}", bounds.open_low ? '(' : '[', bounds.low, bounds.high,
                     bounds.open_high ? ')' : ']');
}

std::string describe_values(const OptionSpec& spec) {
  switch (spec.type) {
    using enum OptionSpec::Type;
    case boolean:
      return "true or false";
    case integer:
      return "a whole number " + describe(spec.bounds);
    case real:
      return "a number " + describe(spec.bounds);
    case choice:
      return fmt::format("one of {}", fmt::join(spec.choices, ", "));
    case sizes:
      return "a list of whole numbers " + describe(spec.bounds);
    case ramp:
      return "one or two numbers " + describe(spec.bounds);
    case words:
      return "a list of words";
    case class_weights:
      break;
  }
  return "balanced, or labels with weights " + describe(spec.bounds);
}

}  // namespace

std::string OptionSpec::constraint() const {
  return describe_values(*this) + (empty == Empty::automatic ? ", or auto" : "");
}

void OptionSpec::set(Options& options, const Json& value) const {
  if (try_set(options, value)) return;
  const bool finite = !value.is_number_float() || std::isfinite(value.get<double>());
  const std::string shown = finite ? value.dump(-1, ' ', false, Json::error_handler_t::replace)
                                   : fmt::to_string(value.get<double>());
  throw OptionError(fmt::format("{} is {}, but must be {}", name, shown, constraint()));
}

const OptionSpec& find_option(std::string_view name) {
  const auto table = option_table();
  const auto spec = std::ranges::find(table, name, &OptionSpec::name);
  if (spec == table.end()) throw OptionError("there is no option " + quote(name));
  return *spec;
}

Options options_from_json(const Json& values) {
  Options options;
  for (const auto& [name, value] : values.items()) find_option(name).set(options, value);
  return options;
}

Json options_to_json(const Options& options) {
  Json values = Json::object();
  for (const OptionSpec& spec : option_table()) {
    if (spec.affects_result) values[std::string(spec.name)] = spec.get(options);
  }
  return values;
}

void check_bounds(const Options& options) {
  Options scratch;
  for (const OptionSpec& spec : option_table()) spec.set(scratch, spec.get(options));
}

}  // namespace shoal
