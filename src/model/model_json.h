#pragma once

#include "core/json.h"
#include "model/state.h"

namespace shoal {

/// All of a model but its members' tensors, as it stands in the file.
Json model_to_json(const ModelState& state);

/// The members are left without weights. Throws ModelError if the parts do not fit together.
ModelState model_from_json(const Json& json);

}  // namespace shoal
