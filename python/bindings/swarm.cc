#include "shoal/swarm.h"

#include <algorithm>

#include "bindings.h"
#include "core/option_table.h"

namespace shoal::python {
namespace {

using Values = nb::ndarray<const double, nb::ndim<1>, nb::c_contig>;

/// `judge` gets the flat positions, and must return a contiguous float64 for each particle.
nb::tuple search(const nb::callable& judge, std::vector<float> low, std::vector<float> high,
                 std::vector<float> start, const std::string& options_json) {
  const BatchFitness fitness = [&](std::span<const float> positions, std::span<double> values) {
    // A copy, which the function is free to keep or change.
    const auto given =
        nb::cast<Values>(judge(to_numpy(std::vector(positions.begin(), positions.end()))));
    std::copy_n(given.data(), std::min(given.size(), values.size()), values.begin());
  };
  Minimum found = minimize(fitness, {std::move(low), std::move(high), std::move(start)},
                           options_from_json(Json::parse(options_json)));
  return nb::make_tuple(to_numpy(std::move(found.position)), found.fitness, found.curve,
                        name_of(found.stop_reason));
}

}  // namespace

void bind_swarm(nb::module_& module) { module.def("minimize", search); }

}  // namespace shoal::python
