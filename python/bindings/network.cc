#include "shoal/network.h"

#include <span>

#include "bindings.h"
#include "core/option_table.h"

namespace shoal::python {
namespace {

using namespace nb::literals;

template <class T>
using Array = nb::ndarray<const T, nb::c_contig, nb::device::cpu>;
using Floats = Array<float>;

template <class T>
std::span<const T> span_of(const Array<T>& array) {
  return {array.data(), array.size()};
}

template <class Target>
using LossFunction = Network::LossAndGradient (Network::*)(std::span<const float>,
                                                           std::span<const float>,
                                                           std::span<const Target>,
                                                           std::span<const float>) const;

template <class Target>
auto with_arrays(LossFunction<Target> function) {
  return [=](const Network& network, const Floats& weights, const Floats& inputs,
             const Array<Target>& targets, const Floats& row_weights) {
    auto result = without_gil([&] {
      return (network.*function)(span_of(weights), span_of(inputs), span_of(targets),
                                 span_of(row_weights));
    });
    return std::pair(result.loss, to_numpy(std::move(result.gradient)));
  };
}

}  // namespace

void bind_network(nb::module_& module) {
  nb::class_<Network>(module, "Network")
      .def(
          "__init__",
          [](Network* self, std::vector<std::size_t> sizes, const std::string& activation,
             std::optional<std::int64_t> n_jobs) {
            const Options options = options_from_json({{"activation", activation}});
            new (self)
                Network(std::move(sizes), options.activation.value_or(Activation::relu), n_jobs);
          },
          "sizes"_a, "activation"_a, "n_jobs"_a.none())
      .def("initial_weights",
           [](const Network& network, std::uint64_t seed) {
             return to_numpy(network.initial_weights(seed));
           })
      .def("forward",
           [](const Network& network, const Floats& weights, const Floats& inputs) {
             return to_numpy(
                 without_gil([&] { return network.forward(span_of(weights), span_of(inputs)); }));
           })
      .def("backward",
           [](const Network& network, const Floats& weights, const Floats& inputs,
              const Floats& gradient) {
             return to_numpy(without_gil([&] {
               return network.backward(span_of(weights), span_of(inputs), span_of(gradient));
             }));
           })
      .def("squared_error", with_arrays<float>(&Network::squared_error))
      .def("log_loss", with_arrays<std::int32_t>(&Network::log_loss));
}

}  // namespace shoal::python
