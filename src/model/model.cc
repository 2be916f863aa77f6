#include "shoal/model.h"

#include "model/model_json.h"
#include "model/safetensors.h"

namespace shoal {

Task Model::task() const { return state_->target.task; }

const std::vector<std::string>& Model::classes() const { return state_->target.classes; }

const Options& Model::options() const { return state_->options; }

std::string Model::describe() const {
  Json json{{"format_version", kFormatVersion}};
  json.update(model_to_json(*state_));
  for (std::size_t i = 0; const Member& member : state_->members) {
    Json& about = json["members"][i++];
    about.erase("bin_edges");
    about["binned_inputs"] = member.layout.binned_tables();
    about["weights"] = member.layout.flat_size();
    about["epochs"] = member.loss_curve.size();
    about["loss_curve"] = member.loss_curve;
    about["validation_curve"] = member.validation_curve;
  }
  return json.dump();
}

}  // namespace shoal
