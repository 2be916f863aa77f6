// The activations and their derivatives, over any number type. See formula/README.md.

template <class T>
struct Activated {
  T value;
  T slope;
};

template <Activation kActivation, class T>
SHOAL_FORMULA Activated<T> activate(T x) {
  if constexpr (kActivation == Activation::identity) {
    return {x, 1.0F};
  } else if constexpr (kActivation == Activation::relu) {
    return {max(0.0F, x), select(x > 0.0F, 1.0F, 0.0F)};
  } else if constexpr (kActivation == Activation::logistic) {
    const T y = 1.0F / (1.0F + exp(-x));
    return {y, fma(-y, y, y)};
  } else if constexpr (kActivation == Activation::tanh || kActivation == Activation::bipolar) {
    constexpr float kGain = kActivation == Activation::tanh ? 1.0F : 0.5F;
    const T y = tanh(kActivation == Activation::tanh ? x : x * kGain);
    return {y, fma(y * -kGain, y, kGain)};
  } else if constexpr (kActivation == Activation::selu) {
    constexpr float kScale = 1.05070099F;
    constexpr float kFloor = 1.67326324F * kScale;
    const T below = expm1(x) * kFloor;
    return {select(x > 0.0F, x * kScale, below), select(x > 0.0F, kScale, below + kFloor)};
  } else if constexpr (kActivation == Activation::silu) {
    const Activated<T> gate = activate<Activation::logistic>(x);
    return {x * gate.value, fma(x, gate.slope, gate.value)};
  } else {
    // With e = exp(x) and n = e (e + 2), tanh(softplus(x)) is n / (n + 2). It is 1 long before 20.
    static_assert(kActivation == Activation::mish);
    const T bounded = min(20.0F, x);
    const T e = exp(bounded);
    const T n = e * (e + 2.0F);
    const T inverse = 1.0F / (n + 2.0F);
    const T gate = n * inverse;
    return {x * gate, fma(4.0F * bounded * inverse, (n - e) * inverse, gate)};
  }
}
