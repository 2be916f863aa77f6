#include "shoal/model.h"

#include <cmath>

#include "data/numbers.h"
#include "data/words.h"
#include "model/model_json.h"
#include "model/safetensors.h"

namespace shoal {
namespace {

/// The classes as the booleans or numbers that they spell. Null for text.
Json class_values(const TargetCodec& codec) {
  Json values;
  for (const std::string& label :
       codec.label_kind == LabelKind::text ? std::vector<std::string>{} : codec.classes) {
    const double value = data::parse_number(data::level_key(label)).value_or(0);
    const bool whole = codec.label_kind == LabelKind::integer && std::abs(value) < 0x1p63;
    const Json number = whole ? Json(static_cast<std::int64_t>(value)) : Json(value);
    values.push_back(codec.label_kind == LabelKind::boolean ? Json(value != 0) : number);
  }
  return values;
}

}  // namespace

Task Model::task() const { return state_->target.task; }

const std::vector<std::string>& Model::classes() const { return state_->target.classes; }

const Options& Model::options() const { return state_->options; }

std::string Model::describe() const {
  Json json{{"format_version", kFormatVersion}};
  json.update(model_to_json(*state_));
  json["class_values"] = class_values(state_->target);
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
