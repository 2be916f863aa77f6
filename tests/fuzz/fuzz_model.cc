// Any bytes with a valid checksum either load as a model that works or raise a shoal::Error.

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "model/safetensors.h"
#include "model/state.h"
#include "shoal/shoal.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  std::string file(reinterpret_cast<const char*>(bytes), size);
  if (size > 100) shoal::seal(file);
  try {
    const shoal::Model model = shoal::Model::from_bytes(file);
    std::ignore = model.describe();
    std::ignore = model.to_bytes(true);
    std::vector<double> values;
    std::vector<double> times;
    shoal::Table table(3);
    for (const shoal::InputColumn& column : model.state().encoder->columns()) {
      if (column.curves) {
        const shoal::curves::Encoding& about = column.curves->about();
        values.resize(3 * about.channels * 2, 1);
        times = {about.begin, about.end};
        shoal::Curves curves =
            shoal::Curves::view(values.data(), 3, about.channels, 2, times.data());
        curves.dated = about.axis == shoal::curves::Axis::dates;
        table.add_curves(curves);
        std::ignore = model.weight_functions();
        std::ignore = model.sensitivity();
        continue;
      }
      const std::vector<std::string> words{"1", "", "-7.5"};
      const std::vector<std::string> dates{"2024-01-01", "", "1999-12-31"};
      table.add_words(column.name, column.type == shoal::ColumnType::date ? dates : words);
    }
    std::ignore = model.predict(table);
  } catch (const shoal::Error&) {
    return 0;
  }
  return 0;
}
