#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <memory>
#include <utility>
#include <vector>

#include "shoal/table.h"

namespace shoal::python {

namespace nb = nanobind;

void bind_table(nb::module_& module);
void bind_curves(nb::module_& module);
void bind_model(nb::module_& module);
void bind_network(nb::module_& module);
void bind_swarm(nb::module_& module);

Numbers::Kind kind_of(nb::dlpack::dtype type);

template <class T>
using Vector = nb::ndarray<nb::numpy, T, nb::ndim<1>>;

/// Hands the memory to NumPy without a copy.
template <class T>
Vector<T> to_numpy(std::vector<T> values) {
  auto owned = std::make_unique<std::vector<T>>(std::move(values));
  const nb::capsule owner(
      owned.get(), [](void* pointer) noexcept { delete static_cast<std::vector<T>*>(pointer); });
  std::vector<T>& held = *owned.release();
  return Vector<T>(held.data(), {held.size()}, owner);
}

template <class Work>
auto without_gil(const Work& work) {
  const nb::gil_scoped_release release;
  return work();
}

}  // namespace shoal::python
