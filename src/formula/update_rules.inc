// Each rule returns the new value of one weight, over any number type. See formula/README.md.

template <class T>
SHOAL_FORMULA T steepest_descent(T weight, T gradient, T rate) {
  return fma(-rate, gradient, weight);
}

/// Polyak's heavy ball, or Nesterov's look-ahead in the form of Sutskever and others (2013).
template <class T>
SHOAL_FORMULA T momentum_descent(T weight, T gradient, T& velocity, T rate, T momentum,
                                 bool nesterov) {
  velocity = steepest_descent(momentum * velocity, gradient, rate);
  return nesterov ? steepest_descent(fma(momentum, velocity, weight), gradient, rate)
                  : weight + velocity;
}

/// Kingma and Ba (2015), with both bias corrections folded into `rate`. `fresh_1` and `fresh_2` are
/// 1 - beta_1 and 1 - beta_2, which a float holds far more exactly than the betas themselves.
template <class T>
SHOAL_FORMULA T adam(T weight, T gradient, T& mean, T& square, T rate, T fresh_1, T fresh_2,
                     T epsilon) {
  mean = fma(fresh_1, gradient - mean, mean);
  square = fma(fresh_2, fma(gradient, gradient, -square), square);
  return steepest_descent(weight, mean / (sqrt(square) + epsilon), rate);
}

/// Fahlman (1988): the step to the bottom of the parabola through the last two gradients, but at
/// most `growth` times the last step. Plain descent starts it, and helps while the way is downhill.
template <class T>
SHOAL_FORMULA T quickprop(T weight, T gradient, T& last_gradient, T& last_step, T rate, T growth) {
  const T fall = last_gradient - gradient;
  // A gradient that keeps its sign and has not shrunk puts the bottom at infinity, or behind.
  const T ratio = select(fall * last_gradient > 0.0F, gradient / fall, growth);
  const T jump = last_step * min(growth, ratio);
  const T helped = steepest_descent(jump, gradient, rate);
  last_step = select(gradient * last_step > 0.0F, jump, helped);
  last_gradient = gradient;
  return weight + last_step;
}

template <class T>
struct StepSizes {
  T increase;
  T decrease;
  T least;
  T most;
};

/// iRPROP (Igel and Huesken, 2000). After a change of sign the weight stays or, with `undo`, takes
/// its last step back.
template <class T>
SHOAL_FORMULA T rprop(T weight, T gradient, T& last_gradient, T& size, const StepSizes<T>& sizes,
                      bool undo) {
  const auto against = [](T slope, T length) {
    return select(slope > 0.0F, -length, select(0.0F > slope, length, 0.0F));
  };
  const T agreement = gradient * last_gradient;
  const T retreat = undo ? -against(last_gradient, size) : 0.0F;
  size = select(agreement > 0.0F, min(sizes.most, size * sizes.increase),
                select(0.0F > agreement, max(sizes.least, size * sizes.decrease), size));
  last_gradient = select(0.0F > agreement, 0.0F, gradient);
  return weight + select(0.0F > agreement, retreat, against(gradient, size));
}
