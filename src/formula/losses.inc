// The losses of one row and their derivatives, over any number type. See formula/README.md.

template <class T>
struct Penalty {
  T value;
  T slope;
};

/// The loss of one output. `parameter` is Huber's threshold, or the quantile.
template <Criterion kCriterion, class T>
SHOAL_FORMULA Penalty<T> penalise(T output, T target, T parameter) {
  const T error = output - target;
  if constexpr (kCriterion == Criterion::squared_error) {
    return {0.5F * error * error, error};
  } else if constexpr (kCriterion == Criterion::huber) {
    const T slope = min(parameter, max(-parameter, error));
    return {slope * fma(-0.5F, slope, error), slope};
  } else if constexpr (kCriterion == Criterion::quantile) {
    const T slope = select(error > 0.0F, 1.0F - parameter, -parameter);
    return {slope * error, slope};
  } else if constexpr (kCriterion == Criterion::poisson) {
    // Half the deviance, which is zero for a perfect fit.
    const T slope = exp(output) - target;
    return {fma(target, log(max(1e-30F, target)) - output, slope), slope};
  } else if constexpr (kCriterion == Criterion::binary_cross_entropy) {
    const T small = exp(-abs(output));
    const T probability = select(output > 0.0F, 1.0F, small) / (1.0F + small);
    return {fma(-output, target, max(0.0F, output)) + log(1.0F + small), probability - target};
  } else {
    static_assert(kCriterion == Criterion::given_gradient);
    return {0.0F, target};
  }
}

/// -log softmax(z)[label]. `chosen` is z[label] - max z and `total` is the sum of exp(z - max z).
template <class T>
SHOAL_FORMULA T softmax_loss(T chosen, T total) {
  return log(total) - chosen;
}

/// Its derivative by one score, times the row's weight. `share` is weight / total, and `target` is
/// the weight times the probability that the class should get.
template <class T>
SHOAL_FORMULA T softmax_loss_slope(T exponential, T share, T target) {
  return fma(exponential, share, -target);
}
