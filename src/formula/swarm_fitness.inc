// The loss of the network that a particle holds, or of one in each lane. See formula/README.md.
//
// A block of kSwarmRows rows goes through at once, so each weight that is loaded serves them all.

using Weights = ByDimension<const float>;

#define SHOAL_EACH_ROW(row) \
  SHOAL_UNROLL              \
  for (std::size_t row = 0; (row) < kSwarmRows; ++(row))

/// Some columns of a block, which are the same for all particles.
struct Columns {
  const float* first;

  [[nodiscard]] SHOAL_FORMULA ByRow<float> at(std::size_t column) const {
    return load_column(from(column).first);
  }
  [[nodiscard]] SHOAL_FORMULA Columns from(std::size_t column) const {
    return {first + column * kSwarmRows};
  }
};

/// Some units in the scratch.
struct Units {
  float* first;

  [[nodiscard]] SHOAL_FORMULA Rows at(std::size_t unit) const {
    return load_unit(from(unit).first);
  }
  SHOAL_FORMULA void set(std::size_t unit, const Rows& values) const {
    store_unit(values, from(unit).first);
  }
  [[nodiscard]] SHOAL_FORMULA Units from(std::size_t unit) const {
    return {first + unit * kSwarmRows * kScratchParticles};
  }
};

template <Activation kActivation, std::size_t kUnits>
SHOAL_FORMULA void activate_as(Rows (&sums)[kUnits]) {
  SHOAL_UNROLL
  for (Rows& unit : sums) SHOAL_EACH_ROW(row) unit[row] = activate<kActivation>(unit[row]).value;
}

template <std::size_t kUnits>
SHOAL_FORMULA void activate_all(Activation activation, Rows (&sums)[kUnits]) {
  if (activation == Activation::tanh) {
    activate_as<Activation::tanh>(sums);
  } else if (activation == Activation::identity) {
    return;
  } else if (activation == Activation::relu) {
    activate_as<Activation::relu>(sums);
  } else if (activation == Activation::logistic) {
    activate_as<Activation::logistic>(sums);
  } else if (activation == Activation::bipolar) {
    activate_as<Activation::bipolar>(sums);
  } else if (activation == Activation::selu) {
    activate_as<Activation::selu>(sums);
  } else if (activation == Activation::silu) {
    activate_as<Activation::silu>(sums);
  } else {
    activate_as<Activation::mish>(sums);
  }
}

/// One layer's pass over a block.
template <class Inputs>
struct LayerPass {
  SwarmLayer layer;
  Weights weights;
  Inputs inputs;
  /// The first layer adds a row of weights for each category, whose codes follow its inputs.
  const std::uint32_t* tables;
  std::uint32_t table_count;
  Units scratch;

  /// A folded layer adds to `output`.
  SHOAL_FORMULA void run(Rows& output) const {
    std::uint32_t unit = 0;
    for (; unit + kSwarmUnits <= layer.outputs; unit += kSwarmUnits)
      run_units<kSwarmUnits>(unit, output);
    if constexpr (kSwarmUnits > 1) {
      for (; unit < layer.outputs; ++unit) run_units<1>(unit, output);
    }
  }

  template <std::size_t kUnits>
  SHOAL_FORMULA void run_units(std::uint32_t first, Rows& output) const {
    Rows sums[kUnits];
    add_inputs(first, sums);
    if constexpr (std::is_same_v<Inputs, Columns>) add_categories(first, sums);
    activate_all(layer.activation, sums);
    if (layer.folded) {
      const float* above = weights.at(layer.weights + (layer.inputs + 1) * layer.outputs + first);
      SHOAL_UNROLL
      for (std::size_t unit = 0; unit < kUnits; ++unit) {
        const Number factor = load(above + unit * weights.stride);
        SHOAL_EACH_ROW(row) output[row] = fma(factor, sums[unit][row], output[row]);
      }
    } else {
      SHOAL_UNROLL
      for (std::uint32_t unit = 0; unit < kUnits; ++unit)
        scratch.set(layer.units + first + unit, sums[unit]);
    }
  }

  template <std::size_t kUnits>
  SHOAL_FORMULA void add_inputs(std::uint32_t first, Rows (&sums)[kUnits]) const {
    const std::size_t input_stride = layer.outputs * weights.stride;
    const float* weight = weights.at(layer.weights + first);
    // The first input joins the bias, which saves copying that to each row.
    auto input = inputs.at(0);
    SHOAL_UNROLL
    for (std::size_t unit = 0; unit < kUnits; ++unit) {
      const Number bias = load(weight + layer.inputs * input_stride + unit * weights.stride);
      const Number factor = layer.inputs > 0 ? load(weight + unit * weights.stride) : Number{0.0F};
      SHOAL_EACH_ROW(row) sums[unit][row] = fma(factor, input[row], bias);
    }
    for (std::uint32_t i = 1; i < layer.inputs; ++i) {
      weight += input_stride;
      input = inputs.at(i);
      SHOAL_UNROLL
      for (std::size_t unit = 0; unit < kUnits; ++unit) {
        const Number factor = load(weight + unit * weights.stride);
        SHOAL_EACH_ROW(row) sums[unit][row] = fma(factor, input[row], sums[unit][row]);
      }
    }
  }

  template <std::size_t kUnits>
  SHOAL_FORMULA void add_categories(std::uint32_t first, Rows (&sums)[kUnits]) const {
    for (std::uint32_t table = 0; table < table_count; ++table) {
      const ByRow<float> codes = inputs.at(layer.inputs + table);
      SHOAL_EACH_ROW(row) {
        const auto level = static_cast<std::uint32_t>(codes[row]);
        const float* weight = weights.at(tables[table] + level * layer.outputs + first);
        SHOAL_UNROLL
        for (std::size_t unit = 0; unit < kUnits; ++unit)
          sums[unit][row] = sums[unit][row] + load(weight + unit * weights.stride);
      }
    }
  }
};

/// Leaves the last layer's outputs in the scratch.
SHOAL_FORMULA void run_network(const SwarmNetwork& network, Weights weights, Columns block,
                               Units scratch) {
  const SwarmLayer last = network.layers[network.layer_count - 1];
  Rows output[1];
  const Number bias = load(weights.at(last.weights + last.inputs * last.outputs));
  SHOAL_EACH_ROW(row) output[0][row] = bias;

  SwarmLayer layer = network.layers[0];
  LayerPass<Columns>{layer, weights, block, network.tables, network.table_count, scratch}.run(
      output[0]);
  for (std::uint32_t i = 1; i < network.layer_count && !layer.folded; ++i) {
    const Units below = scratch.from(layer.units);
    layer = network.layers[i];
    LayerPass<Units>{layer, weights, below, nullptr, 0, scratch}.run(output[0]);
  }
  if (!layer.folded) return;
  activate_all(last.activation, output);
  scratch.set(last.units, output[0]);
}

/// A NaN stays.
SHOAL_FORMULA Number worse(Number a, Number b) { return fma(0.0F, a + b, max(a, b)); }

template <Criterion kCriterion>
SHOAL_FORMULA void add_output_losses(const SwarmNetwork& network, Units outputs,
                                     std::uint32_t count, Columns targets, Rows& losses) {
  const Number parameter = network.loss_parameter;
  for (std::uint32_t i = 0; i < count; ++i) {
    const Rows output = outputs.at(i);
    ByRow<float> wanted = targets.at(network.labelled ? 0 : i);
    if (network.labelled)
      SHOAL_EACH_ROW(row) wanted[row] = wanted[row] == static_cast<float>(i) ? 1.0F : 0.0F;
    SHOAL_EACH_ROW(row) {
      const Number target = wanted[row];
      if constexpr (kCriterion == Criterion::max_error) {
        losses[row] = worse(losses[row], abs(output[row] - target));
      } else {
        losses[row] = losses[row] + penalise<kCriterion>(output[row], target, parameter).value;
      }
    }
  }
}

/// Cross-entropy, or 1 unless the label's output is higher than all others.
SHOAL_FORMULA void class_losses(Criterion criterion, Units outputs, std::uint32_t count,
                                const ByRow<float>& labels, Rows& losses) {
  Rows chosen;
  SHOAL_EACH_ROW(row) chosen[row] = outputs.at(static_cast<std::uint32_t>(labels[row]))[row];
  if (criterion == Criterion::error_rate) {
    // The label's own output counts once among those that it does not beat.
    for (std::uint32_t i = 0; i < count; ++i) {
      const Rows output = outputs.at(i);
      SHOAL_EACH_ROW(row) losses[row] = losses[row] + select(chosen[row] > output[row], 0.0F, 1.0F);
    }
    SHOAL_EACH_ROW(row) losses[row] = select(losses[row] > 1.0F, 1.0F, 0.0F);
    return;
  }
  Rows top = chosen;
  for (std::uint32_t i = 0; i < count; ++i) {
    const Rows output = outputs.at(i);
    SHOAL_EACH_ROW(row) top[row] = max(top[row], output[row]);
  }
  for (std::uint32_t i = 0; i < count; ++i) {
    const Rows output = outputs.at(i);
    SHOAL_EACH_ROW(row) losses[row] = losses[row] + exp(output[row] - top[row]);
  }
  SHOAL_EACH_ROW(row) losses[row] = softmax_loss(chosen[row] - top[row], losses[row]);
}

SHOAL_FORMULA void row_losses(const SwarmNetwork& network, Units outputs, std::uint32_t count,
                              Columns targets, Rows& losses) {
  SHOAL_EACH_ROW(row) losses[row] = 0.0F;
  if (network.criterion == Criterion::squared_error) {
    add_output_losses<Criterion::squared_error>(network, outputs, count, targets, losses);
  } else if (network.criterion == Criterion::huber) {
    add_output_losses<Criterion::huber>(network, outputs, count, targets, losses);
  } else if (network.criterion == Criterion::quantile) {
    add_output_losses<Criterion::quantile>(network, outputs, count, targets, losses);
  } else if (network.criterion == Criterion::poisson) {
    add_output_losses<Criterion::poisson>(network, outputs, count, targets, losses);
  } else if (network.criterion == Criterion::binary_cross_entropy) {
    add_output_losses<Criterion::binary_cross_entropy>(network, outputs, count, targets, losses);
  } else if (network.criterion == Criterion::max_error) {
    add_output_losses<Criterion::max_error>(network, outputs, count, targets, losses);
  } else {
    class_losses(network.criterion, outputs, count, targets.at(0), losses);
  }
}

/// The weighted sum of the losses of some blocks, or under `max_error` the largest.
SHOAL_FORMULA Number loss_of_blocks(const SwarmNetwork& network, Weights weights, Columns rows,
                                    Sweep blocks, Units scratch) {
  Number total = 0.0F;
  for (std::uint32_t i = blocks.begin; i < blocks.end; i += blocks.step) {
    const Columns block = rows.from(std::size_t{i} * network.columns);
    run_network(network, weights, block, scratch);
    const SwarmLayer last = network.layers[network.layer_count - 1];
    Rows losses;
    row_losses(network, scratch.from(last.units), last.outputs,
               block.from(network.layers[0].inputs + network.table_count), losses);
    if (network.criterion == Criterion::max_error) {
      SHOAL_EACH_ROW(row) total = worse(total, losses[row]);
    } else {
      const ByRow<float> row_weights = block.at(network.columns - 1);
      SHOAL_EACH_ROW(row) total = fma(row_weights[row], losses[row], total);
    }
  }
  return total;
}

SHOAL_FORMULA Number weight_penalty(const SwarmNetwork& network, Weights weights,
                                    Sweep dimensions) {
  Number total = 0.0F;
  for (std::uint32_t i = dimensions.begin; i < dimensions.end; i += dimensions.step) {
    const Number weight = load(weights.at(i));
    total = fma(weight * network.alphas[i], weight, total);
  }
  return total * 0.5F;
}

#undef SHOAL_EACH_ROW
