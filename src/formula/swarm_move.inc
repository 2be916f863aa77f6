// The move of a particle, or of one in each lane. See formula/README.md.

struct Draws {
  Number values[4];
};

/// Philox4x32-10 (Salmon and others, 2011), as fractions in [0, 1). Random123 has no form with a
/// counter in each lane; a test holds this to it.
SHOAL_FORMULA Draws draw(const SwarmRules& rules, std::uint32_t iteration, Word particle,
                         std::uint32_t pair) {
  Word a = particle;
  Word b = word(pair);
  Word c = word(iteration);
  Word d = word(rules.stream);
  auto first_key = static_cast<std::uint32_t>(rules.seed);
  auto second_key = static_cast<std::uint32_t>(rules.seed >> 32);
  SHOAL_UNROLL
  for (int round = 0; round < 10; ++round) {
    const WideProduct left = multiply(a, 0xD2511F53U);
    const WideProduct right = multiply(c, 0xCD9E8D57U);
    a = right.high ^ (b ^ word(first_key));
    b = right.low;
    c = left.high ^ (d ^ word(second_key));
    d = left.low;
    first_key += 0x9E3779B9U;
    second_key += 0xBB67AE85U;
  }
  return {{fraction(a), fraction(b), fraction(c), fraction(d)}};
}

SHOAL_FORMULA Number between(Number low, Number value, Number high) {
  return min(high, max(low, value));
}

/// Kennedy and Eberhart's rule (1995) with inertia (Shi and Eberhart, 1998), in one dimension.
SHOAL_FORMULA void move_dimension(const SwarmRules& rules, const Flight& flight, Word particle,
                                  const Particles& particles, std::uint32_t dimension,
                                  Number own_draw, Number social_draw) {
  const std::size_t at = dimension * particles.stride;
  const Number low = rules.low[dimension];
  const Number high = rules.high[dimension];
  const Number leader = flight.leader[dimension];
  const Number top_speed = (high - low) * (rules.velocity_fraction / 2);
  if (flight.iteration == 0) {
    const Number place = select(is_zero(particle), leader, fma(own_draw, high - low, low));
    store(between(low, place, high), particles.positions + at);
    store(between(low, place, high), particles.bests + at);
    store(top_speed * fma(social_draw, 2.0F, -1.0F), particles.velocities + at);
    return;
  }
  const Number position = load(particles.positions + at);
  Number velocity = flight.inertia * load(particles.velocities + at);
  velocity = fma(rules.cognitive * own_draw, load(particles.bests + at) - position, velocity);
  velocity = fma(rules.social * social_draw, leader - position, velocity);
  velocity = between(-top_speed, velocity, top_speed);
  const Number wanted = position + velocity;
  const Number allowed = between(low, wanted, high);
  store(allowed, particles.positions + at);
  store(select(abs(wanted - allowed) > 0.0F, rules.rebound * velocity, velocity),
        particles.velocities + at);
}

/// One draw serves two dimensions.
SHOAL_FORMULA void move_pair(const SwarmRules& rules, const Flight& flight, Word particle,
                             const Particles& particles, std::uint32_t pair) {
  const Draws draws = draw(rules, flight.iteration, particle, pair);
  move_dimension(rules, flight, particle, particles, 2 * pair, draws.values[0], draws.values[1]);
  if (2 * pair + 1 == rules.dimensions) return;
  move_dimension(rules, flight, particle, particles, 2 * pair + 1, draws.values[2],
                 draws.values[3]);
}
