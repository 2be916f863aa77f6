#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "shoal/curves.h"
#include "shoal/dataset.h"
#include "shoal/options.h"
#include "shoal/read.h"
#include "shoal/train.h"

namespace shoal {

template <class... Text>
constexpr auto name_list(Text... names) {
  return std::array<std::string_view, sizeof...(Text)>{names...};
}

// The names that users and files see, in the order of each enumeration.
constexpr auto names(Activation /*tag*/) {
  return name_list("identity", "logistic", "tanh", "relu", "bipolar", "selu", "silu", "mish");
}
constexpr auto names(Loss /*tag*/) {
  return name_list("squared_error", "log_loss", "huber", "quantile", "poisson", "max_error",
                   "error_rate");
}
constexpr auto names(Preprocessing /*tag*/) { return name_list("robust", "standard", "none"); }
constexpr auto names(Solver /*tag*/) {
  return name_list("adam", "sgd", "gd", "quickprop", "rprop", "lbfgs", "lm", "pso");
}
constexpr auto names(Boundary /*tag*/) { return name_list("bounce", "clamp"); }
constexpr auto names(DeviceKind /*tag*/) { return name_list("cpu", "cuda"); }
constexpr auto names(Gradient /*tag*/) { return name_list("backprop", "numeric"); }
constexpr auto names(RpropVariant /*tag*/) { return name_list("irprop+", "irprop-"); }
constexpr auto names(RoundInit /*tag*/) { return name_list("fresh", "previous"); }
constexpr auto names(Schedule /*tag*/) { return name_list("constant", "cosine"); }
constexpr auto names(DateOrder /*tag*/) { return name_list("day_first", "month_first"); }
constexpr auto names(FileFormat /*tag*/) { return name_list("csv", "libsvm", "fann", "ts"); }
constexpr auto names(Basis /*tag*/) {
  return name_list("cosine", "fourier", "legendre", "walsh", "bspline", "quadrature", "spectrum",
                   "both");
}
constexpr auto names(CoefficientScaling /*tag*/) { return name_list("shared", "separate"); }
constexpr auto names(StepNaming /*tag*/) { return name_list("times", "counts", "words"); }
constexpr auto names(CurveForm /*tag*/) { return name_list("wide", "long", "ucr"); }
constexpr auto names(Task /*tag*/) {
  return name_list("classification", "multilabel", "regression");
}
constexpr auto names(StopReason /*tag*/) {
  return name_list("max_iter", "early_stopping", "tol", "converged", "target_loss", "max_time",
                   "interrupted");
}

template <class Enum>
concept NamedEnum = std::is_enum_v<Enum> && requires(Enum value) { names(value); };

template <NamedEnum Enum>
constexpr std::string_view name_of(Enum value) {
  return names(value).at(static_cast<std::size_t>(value));
}

template <NamedEnum Enum>
constexpr std::optional<Enum> from_name(std::string_view name) {
  constexpr auto kNames = names(Enum{});
  const auto found = std::ranges::find(kNames, name);
  if (found == kNames.end()) return std::nullopt;
  return static_cast<Enum>(found - kNames.begin());
}

}  // namespace shoal
