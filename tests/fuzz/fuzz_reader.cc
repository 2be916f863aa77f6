// Any bytes, as a data file, either train a model that predicts them or raise a shoal::Error.

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>

#include "shoal/shoal.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const int kFile = memfd_create("input", 0);
  if (ftruncate(kFile, 0) != 0 || pwrite(kFile, bytes, size, 0) < 0) std::abort();
  try {
    shoal::DataFile file = shoal::read_file(fmt::format("/proc/self/fd/{}", kFile), {.n_jobs = 1});
    // The length picks among a table, curves and windows.
    if (size % 3 > 0)
      file =
          shoal::as_curves(file, "input.tsv",
                           {.scalars = {"1"}, .window = size % 3 == 2 ? 2UZ : 0UZ, .blocks = true});
    if (file.table.columns().size() > 200) return 0;
    const shoal::Options options{
        .hidden_layer_sizes = {{2}},
        .alpha = 0,
        .n_members = 1,
        .n_bins = 4,
        .basis = size % 2 == 0 ? shoal::Basis::both : shoal::Basis::bspline,
        .n_basis = 1 + size % 4,
        .coefficient_scaling = shoal::CoefficientScaling::shared,
        .max_iter = 1,
        .early_stopping = true,
        .n_jobs = 1};
    const shoal::ColumnRoles roles{.targets = file.targets.empty() ? std::vector<std::string>{"1"}
                                                                   : std::vector<std::string>{}};
    const shoal::Model model = shoal::fit(shoal::make_dataset(file, roles), options).model;
    shoal::evaluate(shoal::Model::from_bytes(model.to_bytes()), model.make_dataset(file));
  } catch (const shoal::ModelError&) {
    std::abort();  // Shoal refused its own file
  } catch (const shoal::Error&) {
    return 0;
  }
  return 0;
}
