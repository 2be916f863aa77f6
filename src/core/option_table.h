#pragma once

#include <functional>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/json.h"
#include "shoal/options.h"

namespace shoal {

struct Bounds {
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();
  bool open_low = false;
  bool open_high = false;
};

/// One option, for every interface. Values travel as JSON, with "auto" or null for an empty one.
struct OptionSpec {
  enum class Type : std::uint8_t {
    boolean,
    integer,
    real,
    choice,
    sizes,
    words,
    class_weights,
    ramp
  };
  enum class Empty : std::uint8_t { never, automatic, none };

  std::string_view name;
  std::string_view help;
  Bounds bounds{};
  Empty empty = Empty::automatic;  // what an empty std::optional means
  std::string_view short_flag{};
  bool affects_result = true;

  std::string_view group{};
  Type type = Type::real;
  std::vector<std::string_view> choices{};
  std::function<Json(const Options&)> get{};
  /// Returns false, and changes nothing, for a value of the wrong type or out of bounds.
  std::function<bool(Options&, const Json&)> try_set{};

  /// What values it takes, such as `a number in [0, 1), or auto`.
  [[nodiscard]] std::string constraint() const;
  /// Throws OptionError with the name, the value and the constraint.
  void set(Options& options, const Json& value) const;
};

std::span<const OptionSpec> option_table();

/// Throws OptionError for an unknown name.
const OptionSpec& find_option(std::string_view name);

/// Throws OptionError for an unknown name or a bad value. Names that are left out get defaults.
Options options_from_json(const Json& values);

/// The options that affect the result.
Json options_to_json(const Options& options);

/// Throws OptionError for a field that is out of bounds.
void check_bounds(const Options& options);

}  // namespace shoal
