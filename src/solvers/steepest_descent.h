#pragma once

#include <vector>

#include "solvers/objective.h"
#include "solvers/optimiser.h"

namespace shoal {

class SteepestDescent : public Optimiser {
 public:
  SteepestDescent(Objective& objective, std::vector<double> start, RateSchedule rate);

  double run(const Epoch& epoch) override;

 private:
  Objective& objective_;
  RateSchedule rate_;
  std::vector<double> point_;
  std::vector<double> gradient_;
};

}  // namespace shoal
