#include "train/labelled_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/processor.h"
#include "core/text.h"
#include "data/limits.h"
#include "features/statistics.h"
#include "shoal/error.h"

namespace shoal {
namespace {

constexpr std::size_t kMaxRows = std::numeric_limits<std::int32_t>::max();

template <class T>
const T* data_or_null(const Buffer<T>& values) {
  return values.empty() ? nullptr : values.data();
}

void drop_weightless(const Table& weights, std::vector<bool>& keep) {
  NumberReader(weights, 0).for_each_piece([&](std::size_t row, std::span<const double> values) {
    for (const double weight : values) {
      if (!(weight >= 0)) {
        throw DataError(fmt::format("{}: a weight must be 0 or more, but this is {}",
                                    weights.describe(0, row),
                                    std::isnan(weight) ? "missing" : fmt::to_string(weight)));
      }
      keep[row++] = weight > 0;
    }
  });
  if (!std::ranges::contains(keep, true)) throw DataError("all sample weights are zero");
}

}  // namespace

void check_shapes(const Dataset& data) {
  const std::size_t rows = data.inputs.rows();
  if (rows == 0) throw DataError("there are no rows of data");
  if (rows > kMaxRows)
    throw DataError(fmt::format("there are more than the limit of {}", count_of(kMaxRows, "row")));
  if (data.inputs.columns().empty()) throw DataError("there are no input columns");
  if (data.inputs.columns().size() > data::kMaxColumns) {
    throw DataError(
        fmt::format("there are more than the limit of {}", count_of(data::kMaxColumns, "column")));
  }
  if (data.targets.columns().empty()) throw DataError("there is no target column");
  const auto check_rows = [&](const Table& table, std::string_view what) {
    if (table.rows() != rows)
      throw DataError(fmt::format("the inputs have {}, but the {} have {}", count_of(rows, "row"),
                                  what, table.rows()));
  };
  check_rows(data.targets, "targets");
  for (const auto& [table, what] :
       {std::pair{&data.weights, "weights"}, {&data.groups, "groups"}, {&data.times, "times"}}) {
    if (!*table) continue;
    check_rows(**table, what);
    if ((*table)->columns().size() != 1)
      throw DataError(fmt::format("the {} must be one column", what));
  }
}

void filter_rows(Dataset& data, const std::vector<bool>& keep) {
  // The tables may share blocks. The large one goes last, when it alone holds them.
  for (std::optional<Table>* table : {&data.weights, &data.groups, &data.times}) {
    if (*table) *table = std::move(**table).filter(keep);
  }
  data.targets = std::move(data.targets).filter(keep);
  data.inputs = std::move(data.inputs).filter(keep);
}

LabelledRows::LabelledRows(Dataset given, const TargetCodec& codec) : data(std::move(given)) {
  check_shapes(data);
  std::vector<bool> keep(size(), true);
  if (data.weights) drop_weightless(*data.weights, keep);
  without_target = drop_missing_targets(codec, data.targets, keep);
  if (data.weights ? std::ranges::contains(keep, false) : without_target > 0)
    filter_rows(data, keep);
  if (size() == 0) throw DataError("no row has a target: all are missing (NaN)");
  if (!data.weights) return;

  const NumberReader reader(*data.weights, 0);
  Moments moments;
  reader.for_each_piece(
      [&](std::size_t /*row*/, std::span<const double> values) { moments.add(values, {}); });
  weight_unit = moments.mean();
  if (!std::isfinite(weight_unit)) throw DataError("the sample weights are too large to add up");
  if (moments.least() == moments.most()) return;
  weights.resize(size());
  reader.for_each_piece([&](std::size_t row, std::span<const double> values) {
    // A batch whose weights all round to zero would have no mean.
    for (const double weight : values)
      weights[row++] = static_cast<float>(std::max(weight / weight_unit, 1e-20));
  });
}

engine::Samples EncodedRows::samples() const {
  return {inputs.empty() ? in_place.float_matrix() : inputs.data(), data_or_null(labels),
          data_or_null(targets), data_or_null(weights)};
}

void EncodedRows::encode_inputs(const Encoder& encoder, Table table, Team& team, const Poll& poll) {
  count = table.rows();
  width = encoder.row_width();
  const TableEncoder bound(encoder, table);
  const std::size_t piece_rows = bound.piece_rows();
  if (!bound.in_place())
    check_fits_in_memory(static_cast<double>(count * width * sizeof(float)), "the encoded rows");
  inputs.resize((bound.in_place() ? team.size() * piece_rows : count) * width);

  const std::size_t wave_rows =
      team.size() * piece_rows *
      (table.curves() != nullptr
           ? 4
           : std::max<std::size_t>(1, (std::size_t{1} << 20) / (piece_rows * width)));
  for (std::size_t first = 0; first < count; first += wave_rows) {
    if (poll) poll();
    const std::size_t end = std::min(count, first + wave_rows);
    team.for_each(divide_up(end - first, piece_rows), [&](std::size_t piece, std::size_t thread) {
      const std::size_t begin = first + piece * piece_rows;
      bound.encode({begin, std::min(end, begin + piece_rows)},
                   &inputs[(bound.in_place() ? thread * piece_rows : begin) * width]);
    });
    if (!bound.in_place()) table.release_before(end);
  }
  if (bound.in_place()) {
    inputs = Buffer<float>();
    in_place = std::move(table);
  }
}

void EncodedRows::encode_targets(const TargetCodec& codec, const Table& table, Loss loss) {
  if (codec.task == Task::classification) {
    labels = encode_labels(codec, table);
    return;
  }
  targets = encode_numbers<float>(codec, table, true);
  if (loss != Loss::poisson) return;
  const auto at = static_cast<std::size_t>(
      std::ranges::find_if(targets, [](float target) { return target < 0; }) - targets.begin());
  if (at < targets.size()) {
    throw DataError(table.describe(at % codec.outputs(), at / codec.outputs()) +
                    ": the poisson loss needs targets of 0 or more");
  }
}

}  // namespace shoal
