#include <chrono>

#include "bindings.h"
#include "core/option_table.h"
#include "engine/kernels.h"
#include "shoal/error.h"

namespace shoal::python {
namespace {

void bind_errors(nb::module_& module) {
  // Later ones are tried first.
  const nb::exception<Error> base(module, "ShoalError", PyExc_ValueError);
  const nb::exception<OptionError> option(module, "OptionError", base);
  const nb::exception<DataError> data(module, "DataError", base);
  const nb::exception<ModelError> model(module, "ModelError", base);
  const nb::exception<DivergenceError> divergence(module, "DivergenceError", base);
  const nb::exception<DeviceError> device(module, "DeviceError", base);
  nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*payload*/) {
    try {
      std::rethrow_exception(thrown);
    } catch (const FileError& error) {
      const nb::object message = nb::steal(PyUnicode_DecodeFSDefault(error.what()));
      PyErr_SetObject(PyExc_OSError, nb::make_tuple(error.code().value(), message).ptr());
    }
  });
}

std::string describe_options() {
  static constexpr std::array kTypes{"boolean", "integer", "real",          "choice",
                                     "sizes",   "words",   "class_weights", "ramp"};
  Json table;
  for (const OptionSpec& spec : option_table()) {
    table.push_back({{"name", spec.name},
                     {"group", spec.group},
                     {"help", spec.help},
                     {"type", kTypes.at(static_cast<std::size_t>(spec.type))},
                     {"choices", spec.choices},
                     {"constraint", spec.constraint()},
                     {"default", spec.get({})},
                     {"short_flag", spec.short_flag}});
  }
  return table.dump();
}

double measure_peak(std::size_t rounds) {
  const auto start = std::chrono::steady_clock::now();
  const double operations = engine::kernels().burn_multiply_adds(rounds);
  return operations /
         std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace
}  // namespace shoal::python

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param): nanobind's signature
  using namespace shoal::python;
  // A daemon thread or a test's traceback may keep a model alive at exit, which is no leak of ours.
  nb::set_leak_warnings(false);
  module.attr("__version__") = SHOAL_VERSION;
  bind_errors(module);
  bind_table(module);
  bind_curves(module);
  bind_model(module);
  bind_network(module);
  bind_swarm(module);
  module.def("describe_options", describe_options);
  module.def("simd_target", [] { return shoal::engine::kernels().target; });
  module.def("measure_peak", measure_peak, nb::call_guard<nb::gil_scoped_release>());
}
