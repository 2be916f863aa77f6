#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <type_traits>

#include "core/names.h"
#include "shoal/error.h"

namespace shoal {

using Json = nlohmann::ordered_json;

template <NamedEnum Enum>
void to_json(Json& json, Enum value) {
  json = name_of(value);
}

template <NamedEnum Enum>
void from_json(const Json& json, Enum& value) {
  const std::optional<Enum> found = from_name<Enum>(json.get<std::string>());
  if (!found) throw OptionError("there is no choice " + json.dump());
  value = *found;
}

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

}  // namespace shoal
