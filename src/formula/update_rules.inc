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
