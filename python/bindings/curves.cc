#include "shoal/curves.h"

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include "bindings.h"
#include "core/names.h"
#include "features/column_types.h"
#include "features/curve_forms.h"
#include "features/number_reader.h"
#include "shoal/error.h"
#include "shoal/model.h"

namespace shoal::python {
namespace {

template <std::size_t kDimensions>
using CurveValues = nb::ndarray<nb::ro, nb::ndim<kDimensions>, nb::device::cpu>;
using Times = nb::ndarray<const double, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
using Lengths = nb::ndarray<const std::int64_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

/// `values` is `[case][channel][step]`. With `lengths` it has one case, which they cut into many.
/// `times` is one grid, or each case's times in turn.
void add_curves(Table& table, const CurveValues<3>& values, const std::optional<Lengths>& lengths,
                const std::optional<Times>& times, bool shared, bool dated,
                std::vector<std::string> names) {
  const auto size = static_cast<std::ptrdiff_t>(values.itemsize());
  Curves curves{
      .channels = values.shape(1),
      .channel_names = std::move(names),
      .dated = dated,
      .owner = std::make_shared<std::pair<CurveValues<3>, std::optional<Times>>>(values, times)};
  std::size_t done = 0;
  for (std::size_t i = 0; i < (lengths ? lengths->size() : values.shape(0)); ++i) {
    const std::size_t steps = lengths ? static_cast<std::size_t>((*lengths)(i)) : values.shape(2);
    const std::size_t first_time = shared ? 0 : done;
    if ((lengths && done + steps > values.shape(2)) ||
        (times && first_time + steps > times->size()))
      throw DataError("the curves and their times differ in length");
    const std::ptrdiff_t offset = lengths ? static_cast<std::ptrdiff_t>(done) * values.stride(2)
                                          : static_cast<std::ptrdiff_t>(i) * values.stride(0);
    curves.cases.push_back(
        {{static_cast<const std::byte*>(values.data()) + offset * size, kind_of(values.dtype()),
          static_cast<std::uint8_t>(size), values.stride(2) * size},
         values.stride(1) * size,
         steps,
         times ? times->data() + first_time : nullptr});
    done += steps;
  }
  table.add_curves(std::move(curves));
}

/// Its name, its numbers, and for a column with words each cell's code and the words.
nb::tuple column_to_python(const Table& table, std::size_t column) {
  const Column& about = table.columns()[column];
  std::vector<double> numbers(table.rows());
  std::vector<std::int32_t> codes(table.rows());
  table.read_codes(column, 0, codes);
  const Census census(table, column, {});
  if (census.numbers == census.cells && census.vague == 0) {
    NumberReader(table, column).read(0, numbers);
    return nb::make_tuple(about.name, to_numpy(std::move(numbers)), nb::none(), nb::none());
  }
  table.read_numbers(column, 0, numbers);
  return nb::make_tuple(about.name, to_numpy(std::move(numbers)), to_numpy(std::move(codes)),
                        about.words ? *about.words : std::vector<std::string>{});
}

nb::dict read_curve_file(const std::filesystem::path& path, const std::optional<std::string>& form,
                         const std::string& target, std::vector<std::string> scalars,
                         std::string case_column, std::string time_column,
                         std::vector<std::string> channels, std::optional<bool> header,
                         std::string encoding) {
  if (!target.empty()) scalars.push_back(target);
  const CurveLayout layout{.form = form.and_then(from_name<CurveForm>),
                           .scalars = std::move(scalars),
                           .case_column = std::move(case_column),
                           .time_column = std::move(time_column),
                           .channels = std::move(channels)};
  if (form && !layout.form) throw OptionError("form must be wide, long or ucr");
  const DataFile file = without_gil([&] {
    return read_curves(path, layout, {.header = header, .encoding = std::move(encoding)});
  });
  const Curves& curves = *file.table.curves();
  std::vector<double> values;
  std::vector<double> times;
  std::vector<std::int64_t> lengths;
  for (std::size_t index = 0; const Curves::Case& one : curves.cases) {
    for (std::size_t channel = 0; channel < curves.channels; ++channel) {
      values.resize(values.size() + one.steps);
      curves.read(index, channel, values.data() + values.size() - one.steps);
    }
    if (one.times != nullptr) times.append_range(std::span(one.times, one.steps));
    lengths.push_back(static_cast<std::int64_t>(one.steps));
    ++index;
  }
  for (const std::string& name : layout.scalars) std::ignore = file.table.find(name);
  const std::vector targets = target.empty() ? file.targets : std::vector{file.table.find(target)};
  nb::list columns;
  nb::dict result;
  for (std::size_t column = 1; column < file.table.columns().size(); ++column) {
    if (std::ranges::contains(targets, column)) {
      result["target"] = column_to_python(file.table, column);
    } else if (column == file.table.try_find(curves.layout.case_column)) {
      result["cases"] = column_to_python(file.table, column);
    } else if (column != file.table.try_find(curves.layout.time_column)) {
      columns.append(column_to_python(file.table, column));
    }
  }
  result["values"] = to_numpy(std::move(values));
  result["times"] = to_numpy(std::move(times));
  result["lengths"] = to_numpy(std::move(lengths));
  result["dated"] = curves.dated;
  result["channels"] = curves.channels;
  result["channel_names"] = curves.channel_names;
  result["regression"] = file.task == Task::regression;
  result["columns"] = columns;
  return result;
}

}  // namespace

void bind_curves(nb::module_& module) {
  using namespace nb::literals;
  module.def("add_curves", add_curves, "table"_a, "values"_a, "lengths"_a.none(), "times"_a.none(),
             "shared"_a, "dated"_a, "names"_a);
  module.def(
      "from_wide_form",
      [](const Table& table, const std::optional<std::variant<Model, Table>>& like) {
        CurveLayout layout;
        if (like && std::holds_alternative<Model>(*like)) {
          layout = std::get<Model>(*like).curve_layout().value_or(CurveLayout{});
        } else if (const Curves* curves = like ? std::get<Table>(*like).curves() : nullptr) {
          layout = curves->layout;
        }
        return from_wide_form(table, std::move(layout), false);
      },
      "table"_a, "like"_a.none(), nb::call_guard<nb::gil_scoped_release>());
  module.def("read_curves", read_curve_file, "path"_a, "form"_a.none(), "target"_a, "covariates"_a,
             "case"_a, "time"_a, "channels"_a, "header"_a.none(), "encoding"_a);
  module.def(
      "plan_windows", [](std::size_t steps, std::size_t size, std::size_t stride, bool blocks) {
        std::pair<std::vector<std::int64_t>, std::vector<std::int64_t>> lists;
        for (const auto [start, block] : plan_windows(steps, size, stride, blocks)) {
          lists.first.push_back(static_cast<std::int64_t>(start));
          lists.second.push_back(static_cast<std::int64_t>(block));
        }
        return std::pair(to_numpy(std::move(lists.first)), to_numpy(std::move(lists.second)));
      });
}

}  // namespace shoal::python
