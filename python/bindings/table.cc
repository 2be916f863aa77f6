#include "shoal/table.h"

#include "bindings.h"
#include "shoal/error.h"

namespace shoal::python {
namespace {

using Matrix = nb::ndarray<nb::ro, nb::ndim<2>, nb::device::cpu>;
using Codes = nb::ndarray<const std::int32_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

void check_rows(const Table& table, std::size_t rows) {
  if (rows != table.rows()) throw DataError("the columns differ in length");
}

void add_numbers(Table& table, const Matrix& matrix, const std::string& name, Column::Unit unit) {
  check_rows(table, matrix.shape(0));
  const auto size = static_cast<std::uint8_t>(matrix.itemsize());
  const auto owner = std::make_shared<Matrix>(matrix);
  for (std::size_t i = 0; i < matrix.shape(1); ++i) {
    const auto* first = static_cast<const std::byte*>(matrix.data()) +
                        static_cast<std::ptrdiff_t>(i) * matrix.stride(1) * size;
    table.add_column(
        {.name = name, .unit = unit},
        {{first, kind_of(matrix.dtype()), size, matrix.stride(0) * size}, nullptr, owner});
  }
}

void add_words(Table& table, const Codes& codes, std::vector<std::string> words,
               const std::string& name, Column::Unit unit) {
  check_rows(table, codes.size());
  const auto shared = std::make_shared<const std::vector<std::string>>(std::move(words));
  table.add_column({.name = name, .unit = unit, .words = shared},
                   {{}, codes.data(), std::make_shared<Codes>(codes)});
}

}  // namespace

Numbers::Kind kind_of(nb::dlpack::dtype type) {
  using Code = nb::dlpack::dtype_code;
  const auto code = static_cast<Code>(type.code);
  if (code == Code::Float && (type.bits == 32 || type.bits == 64)) return Numbers::Kind::real;
  if (code == Code::Int) return Numbers::Kind::signed_integer;
  if (code == Code::UInt || code == Code::Bool) return Numbers::Kind::unsigned_integer;
  throw nb::type_error("the array's type is not a kind of number that Shoal reads");
}

void bind_table(nb::module_& module) {
  nb::enum_<Column::Unit>(module, "Unit")
      .value("plain", Column::Unit::plain)
      .value("boolean", Column::Unit::boolean)
      .value("category", Column::Unit::category)
      .value("seconds", Column::Unit::seconds_since_1970);
  nb::class_<Table>(module, "Table")
      .def(nb::init<std::size_t>())
      .def("add_numbers", add_numbers)
      .def("add_words", add_words)
      .def_prop_ro("rows", &Table::rows)
      .def_prop_ro("columns", [](const Table& table) { return table.columns().size(); });
}

}  // namespace shoal::python
