#pragma once

// How each type of option is checked and turned into JSON. Only the option table needs this.

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/option_table.h"

namespace shoal::option_values {

using Type = OptionSpec::Type;

inline bool within(double value, Bounds bounds) {
  return std::isfinite(value) && (bounds.open_low ? value > bounds.low : value >= bounds.low) &&
         (bounds.open_high ? value < bounds.high : value <= bounds.high);
}

template <class T>
struct Value;

template <>
struct Value<bool> {
  static constexpr Type kType = Type::boolean;
  static bool accepts(const Json& json, Bounds /*bounds*/) { return json.is_boolean(); }
};

template <>
struct Value<double> {
  static constexpr Type kType = Type::real;
  static bool accepts(const Json& json, Bounds bounds) {
    return json.is_number() && within(json.get<double>(), bounds);
  }
};

template <>
struct Value<std::int64_t> {
  static constexpr Type kType = Type::integer;
  static bool accepts(const Json& json, Bounds bounds) {
    const bool too_large = json.is_number_unsigned() && json.get<std::int64_t>() < 0;
    return json.is_number_integer() && !too_large && within(json.get<double>(), bounds);
  }
};

template <NamedEnum Enum>
struct Value<Enum> {
  static constexpr Type kType = Type::choice;
  static bool accepts(const Json& json, Bounds /*bounds*/) {
    return json.is_string() && from_name<Enum>(json.get<std::string>());
  }
};

template <>
struct Value<std::vector<std::int64_t>> {
  static constexpr Type kType = Type::sizes;
  static bool accepts(const Json& json, Bounds bounds) {
    return json.is_array() && std::ranges::all_of(json, [&](const Json& size) {
             return Value<std::int64_t>::accepts(size, bounds);
           });
  }
};

template <>
struct Value<std::vector<std::string>> {
  static constexpr Type kType = Type::words;
  static bool accepts(const Json& json, Bounds /*bounds*/) {
    return json.is_array() && std::ranges::all_of(json, &Json::is_string);
  }
};

template <>
struct Value<ClassWeights> {
  static constexpr Type kType = Type::class_weights;
  static bool accepts(const Json& json, Bounds bounds) {
    return json == "balanced" ||
           (json.is_object() && std::ranges::all_of(json, [&](const Json& weight) {
              return Value<double>::accepts(weight, bounds);
            }));
  }
};

template <>
struct Value<Ramp> {
  static constexpr Type kType = Type::ramp;
  static bool accepts(const Json& json, Bounds bounds) {
    const auto fits = [&](const Json& end) { return Value<double>::accepts(end, bounds); };
    return fits(json) || (json.is_array() && json.size() == 2 && std::ranges::all_of(json, fits));
  }
};

template <class T>
T read(const Json& json) {
  if constexpr (std::is_same_v<T, ClassWeights>) {
    if (json.is_string()) return {.balanced = true};
    return {.by_label = json.get<std::map<std::string, double>>()};
  } else if constexpr (std::is_same_v<T, Ramp>) {
    return {json.front().get<double>(), json.back().get<double>()};
  } else {
    return json.get<T>();
  }
}

inline Json write(const auto& value) { return Json(value); }
inline Json write(const Ramp& ramp) {
  return ramp.first == ramp.last ? Json(ramp.first) : Json::array({ramp.first, ramp.last});
}
inline Json write(const ClassWeights& weights) {
  return weights.balanced ? Json("balanced") : Json(weights.by_label);
}

template <class Field>
struct Unwrapped {
  using type = Field;
};
template <class T>
struct Unwrapped<std::optional<T>> {
  using type = T;
};

/// Completes `spec` from the type of the field that it describes.
template <class Field>
OptionSpec declare(Field Options::* field, OptionSpec spec) {
  using T = Unwrapped<Field>::type;
  constexpr bool kOptional = !std::is_same_v<T, Field>;
  if (!kOptional) spec.empty = OptionSpec::Empty::never;
  const Json empty = spec.empty == OptionSpec::Empty::automatic ? Json("auto") : Json();
  spec.type = Value<T>::kType;
  if constexpr (NamedEnum<T>) {
    for (const std::string_view name : names(T{})) spec.choices.push_back(name);
  }
  spec.get = [=](const Options& options) {
    const std::optional<T> value = options.*field;
    return value ? write(*value) : empty;
  };
  spec.try_set = [=, bounds = spec.bounds](Options& options, const Json& json) {
    if (kOptional && json == empty) {
      options.*field = {};
    } else if (Value<T>::accepts(json, bounds)) {
      options.*field = read<T>(json);
    } else {
      return false;
    }
    return true;
  };
  return spec;
}

}  // namespace shoal::option_values
