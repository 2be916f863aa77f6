// The loss of the network that a particle holds, or of one in each lane. See formula/README.md.
//
// A block of kSwarmRows rows goes through at once, so each weight that is loaded serves them all.
// The units lie in a scratch, `[unit][row][particle]`, with kScratchStride particles side by side.

using Weights = ByDimension<const float>;

SHOAL_FORMULA float* scratch_at(float* scratch, std::size_t unit, std::size_t row) {
  return scratch + (unit * kSwarmRows + row) * kScratchStride;
}

template <Activation kActivation>
SHOAL_FORMULA void store_as(const Number (&sums)[kSwarmRows], float* unit) {
  SHOAL_UNROLL
  for (std::size_t row = 0; row < kSwarmRows; ++row)
    store(activate<kActivation>(sums[row]).value, scratch_at(unit, 0, row));
}

SHOAL_FORMULA void store_activated(Activation activation, const Number (&sums)[kSwarmRows],
                                   float* unit) {
  switch (activation) {
    case Activation::identity:
      store_as<Activation::identity>(sums, unit);
      break;
    case Activation::logistic:
      store_as<Activation::logistic>(sums, unit);
      break;
    case Activation::tanh:
      store_as<Activation::tanh>(sums, unit);
      break;
    case Activation::relu:
      store_as<Activation::relu>(sums, unit);
      break;
    case Activation::bipolar:
      store_as<Activation::bipolar>(sums, unit);
      break;
    case Activation::selu:
      store_as<Activation::selu>(sums, unit);
      break;
    case Activation::silu:
      store_as<Activation::silu>(sums, unit);
      break;
    case Activation::mish:
      store_as<Activation::mish>(sums, unit);
      break;
  }
}

/// Calls `input(i, row)` for the layer's inputs, and adds the rows of `table_count` categories.
template <class Input>
SHOAL_FORMULA void run_layer(const SwarmLayer layer, Weights weights, const Input& input,
                             const std::uint32_t* tables, std::uint32_t table_count,
                             const float* codes, float* scratch) {
  const std::size_t input_stride = layer.outputs * weights.stride;
  for (std::uint32_t unit = 0; unit < layer.outputs; ++unit) {
    const float* weight = weights.at(layer.weights + unit);
    const Number bias = load(weight + layer.inputs * input_stride);
    Number sums[kSwarmRows];
    SHOAL_UNROLL
    for (Number& sum : sums) sum = bias;
    for (std::uint32_t i = 0; i < layer.inputs; ++i, weight += input_stride) {
      const Number factor = load(weight);
      SHOAL_UNROLL
      for (std::size_t row = 0; row < kSwarmRows; ++row)
        sums[row] = fma(factor, input(i, row), sums[row]);
    }
    for (std::uint32_t table = 0; table < table_count; ++table) {
      SHOAL_UNROLL
      for (std::size_t row = 0; row < kSwarmRows; ++row) {
        const auto level = static_cast<std::uint32_t>(codes[table * kSwarmRows + row]);
        sums[row] = sums[row] + load(weights.at(tables[table] + level * layer.outputs + unit));
      }
    }
    store_activated(layer.activation, sums, scratch_at(scratch, layer.units + unit, 0));
  }
}

struct SampleInput {
  const float* block;
  SHOAL_FORMULA Number operator()(std::size_t i, std::size_t row) const {
    return block[i * kSwarmRows + row];
  }
};

struct UnitInput {
  float* units;
  SHOAL_FORMULA Number operator()(std::size_t i, std::size_t row) const {
    return load(scratch_at(units, i, row));
  }
};

/// A NaN stays.
SHOAL_FORMULA Number worse(Number a, Number b) { return fma(0.0F, a + b, max(a, b)); }

SHOAL_FORMULA Number add_output_loss(const SwarmNetwork& network, Number loss, Number output,
                                     Number target) {
  const Number parameter = network.loss_parameter;
  if (network.criterion == Criterion::squared_error)
    return loss + penalise<Criterion::squared_error>(output, target, parameter).value;
  if (network.criterion == Criterion::huber)
    return loss + penalise<Criterion::huber>(output, target, parameter).value;
  if (network.criterion == Criterion::quantile)
    return loss + penalise<Criterion::quantile>(output, target, parameter).value;
  if (network.criterion == Criterion::poisson)
    return loss + penalise<Criterion::poisson>(output, target, parameter).value;
  if (network.criterion == Criterion::binary_cross_entropy)
    return loss + penalise<Criterion::binary_cross_entropy>(output, target, parameter).value;
  return worse(loss, abs(output - target));
}

/// Cross-entropy, or 1 unless the label's output is higher than all others.
SHOAL_FORMULA Number class_loss(Criterion criterion, UnitInput outputs, std::uint32_t count,
                                std::size_t row, std::uint32_t label) {
  const Number chosen = outputs(label, row);
  Number rival = outputs(label == 0 ? 1 : 0, row);
  for (std::uint32_t i = 1; i < count; ++i) {
    if (i != label) rival = max(rival, outputs(i, row));
  }
  if (criterion == Criterion::error_rate) return select(chosen > rival, 0.0F, 1.0F);
  const Number top = max(chosen, rival);
  Number total = 0.0F;
  for (std::uint32_t i = 0; i < count; ++i) total = total + exp(outputs(i, row) - top);
  return softmax_loss(chosen - top, total);
}

SHOAL_FORMULA Number row_loss(const SwarmNetwork& network, UnitInput outputs, std::uint32_t count,
                              std::size_t row, const float* targets) {
  if (network.criterion == Criterion::cross_entropy || network.criterion == Criterion::error_rate)
    return class_loss(network.criterion, outputs, count, row,
                      static_cast<std::uint32_t>(targets[row]));
  Number loss = 0.0F;
  for (std::uint32_t i = 0; i < count; ++i) {
    const float target = network.labelled ? (targets[row] == static_cast<float>(i) ? 1.0F : 0.0F)
                                          : targets[i * kSwarmRows + row];
    loss = add_output_loss(network, loss, outputs(i, row), target);
  }
  return loss;
}

/// The weighted sum of the losses of `count` blocks, or under `max_error` the largest.
SHOAL_FORMULA Number loss_of_blocks(const SwarmNetwork& network, Weights weights,
                                    const float* block, std::size_t count, float* scratch) {
  Number total = 0.0F;
  for (; count > 0; --count, block += network.columns * kSwarmRows) {
    SwarmLayer layer = network.layers[0];
    const float* codes = block + layer.inputs * kSwarmRows;
    run_layer(layer, weights, SampleInput{block}, network.tables, network.table_count, codes,
              scratch);
    for (std::uint32_t i = 1; i < network.layer_count; ++i) {
      const UnitInput below{scratch_at(scratch, layer.units, 0)};
      layer = network.layers[i];
      run_layer(layer, weights, below, nullptr, 0, nullptr, scratch);
    }
    const UnitInput outputs{scratch_at(scratch, layer.units, 0)};
    const float* targets = codes + network.table_count * kSwarmRows;
    const float* row_weights = block + (network.columns - 1) * kSwarmRows;
    for (std::size_t row = 0; row < kSwarmRows; ++row) {
      const Number loss = row_loss(network, outputs, layer.outputs, row, targets);
      total = network.criterion == Criterion::max_error ? worse(total, loss)
                                                        : fma(row_weights[row], loss, total);
    }
  }
  return total;
}

SHOAL_FORMULA Number weight_penalty(const SwarmNetwork& network, Weights weights,
                                    Range dimensions) {
  Number total = 0.0F;
  for (std::size_t i = dimensions.begin; i < dimensions.end; ++i) {
    const Number weight = load(weights.at(i));
    total = fma(weight * network.alphas[i], weight, total);
  }
  return total * 0.5F;
}
