#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "core/team.h"
#include "engine/kernels.h"
#include "model/state.h"
#include "solvers/optimiser.h"
#include "train/recipe.h"

namespace shoal {

/// What a solver needs to train one member.
struct Assignment {
  const Recipe& recipe;
  std::size_t index;
  Member& member;
  engine::Pass pass;
  /// If the rows are listed, `order` is that list, which a mini-batch solver shuffles.
  engine::Selection rows;
  std::span<std::uint32_t> order;
  double alpha;
  bool boosted;
  Team& team;
  Poll poll;
};

/// The recipe's solver, with the engine or objective that it runs on. Each epoch leaves its result
/// in the member's weights.
class MemberSolver : public Optimiser {
 public:
  static std::unique_ptr<MemberSolver> make(const Assignment& assignment);

  [[nodiscard]] virtual std::size_t threads() const = 0;
};

}  // namespace shoal
