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
    shoal::Table table(3);
    for (const shoal::InputColumn& column : model.state().encoder->columns()) {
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
