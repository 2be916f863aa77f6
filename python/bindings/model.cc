#include "shoal/model.h"

#include <chrono>

#include "bindings.h"
#include "core/option_table.h"
#include "model/state.h"
#include "shoal/error.h"
#include "shoal/train.h"

namespace shoal::python {
namespace {

using namespace nb::literals;
using namespace std::chrono_literals;

/// Lets Python's signal handlers run, so that Ctrl-C comes out as KeyboardInterrupt. Taking the GIL
/// from a busy thread costs 5 ms, so it does that only now and then.
std::function<bool()> signal_check() {
  return [next = std::chrono::steady_clock::now() + 100ms] mutable {
    if (std::chrono::steady_clock::now() < next) return false;
    const nb::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    next = std::chrono::steady_clock::now() + 100ms;
    return false;
  };
}

FitControl control_for(const nb::object& listener, bool verbose) {
  FitControl control{.should_stop = signal_check()};
  control.on_unused_option = [&](std::string_view option, std::string_view reason) {
    const nb::gil_scoped_acquire gil;
    listener.attr("unused_option")(option, reason);
  };
  control.on_note = [&](const Note& note) {
    const nb::gil_scoped_acquire gil;
    listener.attr("note")(note.text, note.omission);
  };
  if (!verbose) return control;
  control.on_progress = [&](const Progress& progress) {
    const nb::gil_scoped_acquire gil;
    listener.attr("progress")(progress.fraction, progress.epoch, progress.train_loss,
                              progress.validation_loss);
  };
  return control;
}

std::pair<Model, std::string_view> train(const Dataset& data,
                                         const std::optional<Dataset>& validation,
                                         const std::string& options_json,
                                         const std::optional<Model>& start, bool incremental,
                                         const nb::object& listener) {
  const Options options = options_from_json(Json::parse(options_json));
  FitControl control = control_for(listener, options.verbose == true);
  control.validation = validation;
  const FitResult result = without_gil([&] {
    if (incremental) return partial_fit(start, data, options, control);
    return start ? fit(*start, data, options, control) : fit(data, options, control);
  });
  return {result.model, name_of(result.summary.stop_reason)};
}

void bind_training(nb::module_& module) {
  nb::enum_<Task>(module, "Task")
      .value("classification", Task::classification)
      .value("multilabel", Task::multilabel)
      .value("regression", Task::regression);
  using Optional = std::optional<Table>;
  nb::class_<Dataset>(module, "Dataset")
      .def(
          "__init__",
          [](Dataset* self, Table inputs, Table targets, Task task, Optional weights,
             Optional groups, Optional times, Optional classes) {
            new (self) Dataset{std::move(inputs),
                               std::move(targets),
                               std::move(weights),
                               std::move(groups),
                               std::move(times),
                               task,
                               task == Task::classification,
                               std::move(classes)};
          },
          "inputs"_a, "targets"_a, "task"_a, "weights"_a = nb::none(), "groups"_a = nb::none(),
          "times"_a = nb::none(), "classes"_a = nb::none());
  module.def("train", train, "data"_a, "validation"_a.none(), "options"_a, "start"_a.none(),
             "incremental"_a, "listener"_a);
}

auto to_arrays(Predictions result) {
  return std::pair(to_numpy(std::move(result.values)), to_numpy(std::move(result.labels)));
}

nb::tuple profile_to_python(CurveProfile profile) {
  return nb::make_tuple(
      profile.channels, profile.units, to_numpy(std::move(profile.times)),
      to_numpy(std::move(profile.over_time)), to_numpy(std::move(profile.frequencies)),
      to_numpy(std::move(profile.over_frequency)), to_numpy(std::move(profile.thresholds)));
}

struct Stages {
  std::function<std::optional<Predictions>()> next;
};

nb::bytes to_python(const std::string& bytes) { return nb::bytes(bytes.data(), bytes.size()); }

}  // namespace

void bind_model(nb::module_& module) {
  nb::class_<Model>(module, "Model")
      .def_static("load", &Model::load, nb::call_guard<nb::gil_scoped_release>())
      .def("save", &Model::save, nb::call_guard<nb::gil_scoped_release>())
      .def("describe", &Model::describe)
      .def("sensitivity", [](const Model& model) { return profile_to_python(model.sensitivity()); })
      .def("weight_functions",
           [](const Model& model, std::size_t member, std::size_t points) {
             return profile_to_python(model.weight_functions(member, points));
           })
      .def_prop_ro("task", &Model::task)
      .def_prop_ro("loss_curve",
                   [](const Model& model) { return model.state().members.front().loss_curve; })
      .def_prop_ro(
          "validation_curve",
          [](const Model& model) { return model.state().members.front().validation_curve; })
      .def(
          "predict",
          [](const Model& model, const Table& table, bool probabilities,
             std::optional<std::int64_t> n_jobs) {
            Predictions result = without_gil(
                [&] { return model.predict(table, {probabilities, n_jobs, signal_check()}); });
            return to_arrays(std::move(result));
          },
          "table"_a, "probabilities"_a, "n_jobs"_a.none())
      .def(
          "stages",
          [](const Model& model, const Table& table, bool probabilities,
             std::optional<std::int64_t> n_jobs) {
            return Stages{model.stages(table, {probabilities, n_jobs, signal_check()})};
          },
          "table"_a, "probabilities"_a, "n_jobs"_a.none(), nb::keep_alive<0, 2>())
      .def("__getstate__", [](const Model& model) { return to_python(model.to_bytes(true)); })
      .def("__setstate__", [](Model* self, const nb::bytes& bytes) {
        new (self) Model(Model::from_bytes({bytes.c_str(), bytes.size()}));
      });
  nb::class_<Stages>(module, "Stages")
      .def("__iter__", [](const nb::object& self) { return self; })
      .def("__next__", [](Stages& stages) {
        std::optional<Predictions> result = without_gil([&] { return stages.next(); });
        if (!result) throw nb::stop_iteration();
        return to_arrays(std::move(*result));
      });
  bind_training(module);
}

}  // namespace shoal::python
