#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/buffer.h"
#include "core/ranges.h"
#include "shoal/options.h"

namespace shoal::engine {

/// Floats in a cache line and in the widest vector. Rows and weights are padded to it.
inline constexpr std::size_t kLine = 16;

struct Architecture {
  std::vector<std::size_t> sizes;  // inputs, hidden layers, outputs
  Activation activation = Activation::relu;
  Activation output_activation = Activation::identity;
  /// Whether each input has a learned multiplier.
  bool input_scales = false;
  /// Empty, or for each input the rising edges of its bins, if it has any. The first layer then
  /// also sees how much of each bin the input covers (Gorishniy and others, 2022).
  std::vector<std::vector<float>> bin_edges{};
  /// The number of levels of each category. Their codes follow the inputs in a row of samples.
  std::vector<std::size_t> categories{};

  bool operator==(const Architecture&) const = default;
};

/// Where one layer lies in the packed weights.
///
/// The passes broadcast single weights, so any strides suit them. The strides serve the gradient,
/// which is made a vector at a time: along the inputs for a wide layer, and along the longer side
/// for a narrow one.
struct Layer {
  std::size_t inputs = 0;
  std::size_t outputs = 0;
  Activation activation = Activation::identity;
  bool wide = false;
  bool along_inputs = false;
  std::size_t stride = 0;  // between runs of contiguous weights
  std::size_t weights = 0;
  std::size_t biases = 0;
  std::size_t segment = 0;

  [[nodiscard]] std::size_t input_stride() const { return along_inputs ? 1 : stride; }
  [[nodiscard]] std::size_t output_stride() const { return along_inputs ? stride : 1; }
};

/// First-layer weights that are looked up instead of multiplied: a row of them for each level of a
/// category, or for each bin of an input.
///
/// A level's row is its entry. For bins, the entries are running sums of the rows, one for each
/// edge, and an input interpolates between two of them.
struct Lookup {
  std::size_t column = 0;
  std::size_t size = 0;
  std::size_t weights = 0;
  std::size_t entries = 0;
  std::size_t segment = 0;
  std::vector<float> inverse_widths{};

  [[nodiscard]] bool binned() const { return !inverse_widths.empty(); }
  /// The edge whose entry is zero. Summing outwards from it keeps the bins nearly centred.
  [[nodiscard]] std::size_t middle() const { return size / 2; }

  /// Inline, so that the kernels get it for their own instruction set.
  [[gnu::always_inline]] void sum_bins(float* packed, std::size_t width) const {
    const float* rows = packed + weights;
    float* sums = packed + entries;
    for (std::size_t bin = middle(); bin < size; ++bin) {
      for (std::size_t i = bin * width; i < (bin + 1) * width; ++i)
        sums[i + width] = sums[i] + rows[i];
    }
    for (std::size_t bin = middle(); bin-- > 0;) {
      for (std::size_t i = bin * width; i < (bin + 1) * width; ++i)
        sums[i] = sums[i + width] - rows[i];
    }
  }
};

/// A run of packed weights that the optimiser treats alike. It starts where the last one ends.
struct Segment {
  std::size_t end = 0;
  bool penalised = false;
  /// The automatic learning rate is multiplied by this.
  float rate_factor = 1;
  bool of_levels = false;
};

/// Weights, or anything else per weight, in the order of a `Layout`. Padding is zero.
using Packed = Buffer<float>;

/// Maps between the flat weights of the public interface and the packed weights of the kernels.
///
/// Flat order is each layer's matrix and biases, the input scales, then the tables. Packed order is
/// all biases, the input scales, the narrow matrices, the wide ones, the tables, then running sums.
class Layout {
 public:
  static constexpr std::size_t kMaxWeights = std::size_t{1} << 28;

  /// Throws OptionError for an empty layer or more than kMaxWeights weights.
  explicit Layout(Architecture architecture);

  [[nodiscard]] const Architecture& architecture() const { return architecture_; }
  [[nodiscard]] const std::vector<Layer>& layers() const { return layers_; }
  [[nodiscard]] std::size_t inputs() const { return layers_.front().inputs; }
  [[nodiscard]] std::size_t outputs() const { return layers_.back().outputs; }
  [[nodiscard]] std::size_t row_width() const { return inputs() + architecture_.categories.size(); }

  /// The first `binned_tables()` are those of the bins.
  [[nodiscard]] const std::vector<Lookup>& tables() const { return tables_; }
  [[nodiscard]] std::size_t binned_tables() const {
    return tables_.size() - architecture_.categories.size();
  }
  [[nodiscard]] std::size_t entry_stride() const {
    return round_up(layers_.front().outputs, kLine);
  }
  [[nodiscard]] const std::vector<Segment>& segments() const { return segments_; }

  [[nodiscard]] std::size_t flat_size() const { return flat_size_; }
  [[nodiscard]] std::size_t scales() const { return scales_; }
  [[nodiscard]] std::size_t penalised_begin() const {
    return segments_[architecture_.input_scales ? 1 : 0].end;
  }
  [[nodiscard]] std::size_t narrow_end() const { return narrow_end_; }
  [[nodiscard]] std::size_t tables_begin() const { return tables_begin_; }
  [[nodiscard]] std::size_t learned_size() const { return segments_.back().end; }
  [[nodiscard]] std::size_t packed_size() const { return packed_size_; }

  /// Whether some of the gradient is made from whole groups of rows: wide layers and tables.
  [[nodiscard]] bool has_shared_gradients() const { return narrow_end_ < packed_size_; }
  /// About how many weights one row reads.
  [[nodiscard]] std::size_t row_work() const;

  [[nodiscard]] Packed pack(std::span<const float> flat) const;
  [[nodiscard]] std::vector<float> unpack(std::span<const float> packed) const;

  /// Brings the running sums up to date after a change to the learned weights.
  void sum_bins(std::span<float> packed) const;

  /// The sum of the squared weights, without biases and scales.
  [[nodiscard]] double squared_norm(std::span<const float> packed) const;

  /// Calls `visit(flat index, packed index)` for each weight and bias.
  template <class Visit>
  void for_each_weight(Visit visit) const {
    std::size_t flat = 0;
    for (const Layer& layer : layers_) {
      for (std::size_t input = 0; input < layer.inputs; ++input) {
        const std::size_t row = layer.weights + input * layer.input_stride();
        for (std::size_t output = 0; output < layer.outputs; ++output) {
          visit(flat++, row + output * layer.output_stride());
        }
      }
      for (std::size_t output = 0; output < layer.outputs; ++output) {
        visit(flat++, layer.biases + output);
      }
    }
    for (std::size_t input = 0; architecture_.input_scales && input < inputs(); ++input) {
      visit(flat++, scales_ + input);
    }
    for (const Lookup& table : tables_) {
      for (std::size_t row = 0; row < table.size; ++row) {
        for (std::size_t unit = 0; unit < layers_.front().outputs; ++unit) {
          visit(flat++, table.weights + row * entry_stride() + unit);
        }
      }
    }
  }

 private:
  void count_weights(std::size_t rows, std::size_t columns);
  std::size_t end_segment(bool penalised, float rate_factor);
  void list_tables();
  void place_matrices(bool wide);
  void place_tables();
  [[nodiscard]] std::size_t fan_in(const Layer& layer) const;

  Architecture architecture_;
  std::vector<Layer> layers_;
  std::vector<Lookup> tables_;
  std::vector<Segment> segments_;
  std::size_t flat_size_ = 0;
  std::size_t packed_size_ = 0;
  std::size_t scales_ = 0;
  std::size_t narrow_end_ = 0;
  std::size_t tables_begin_ = 0;
};

}  // namespace shoal::engine
