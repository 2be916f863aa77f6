#include "train/folds.h"

#include <utility>

#include "core/processor.h"
#include "shoal/error.h"
#include "train/prepare.h"

namespace shoal {

Units plan_folds(Dataset& data, const Options& options, const FitControl& control) {
  Team team(thread_limit(options.n_jobs));
  const Poll poll = [&] {
    if (control.should_stop && control.should_stop()) throw Interrupted();
  };
  Preparation prepared(nullptr, data, options, false, team, poll);
  for (const Note& note : prepared.notes()) {
    if (control.on_note) control.on_note(note);
  }
  const TargetCodec& codec = prepared.state.target;
  data.task = codec.task;
  data = LabelledRows(std::move(data), codec).data;
  if (codec.task == Task::classification && codec.columns.size() == 1) {
    data.classes.emplace(codec.classes.size()).add_words("", codec.classes);
  }
  Units units = prepared.take_units();
  units.store_ranks();
  return units;
}

}  // namespace shoal
