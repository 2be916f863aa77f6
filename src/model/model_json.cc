#include "model/model_json.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/option_table.h"
#include "features/fit_encoder.h"
#include "model/curve_profiles.h"
#include "shoal/error.h"

namespace shoal {
namespace {

// Each of these lists the fields of one struct, for writing and reading alike.
void fields(InputColumn& column, auto field) {
  field("name", column.name);
  field("position", column.position);
  field("type", column.type);
  field("missing_words", column.missing_words);
  field("date_order", column.date_order);
  field("center", column.center);
  field("scale", column.scale);
  field("flags_missing", column.flags_missing);
  field("periods", column.periods);
  field("levels", column.levels);
  field("shares", column.shares);
}

void fields(TargetColumn& column, auto field) {
  field("name", column.name);
  field("position", column.position);
  field("center", column.center);
  field("spread", column.spread);
}

void fields(TargetCodec& codec, auto field) {
  field("task", codec.task);
  field("classes", codec.classes);
  field("label_kind", codec.label_kind);
  field("literal_labels", codec.literal_labels);
  field("missing_words", codec.missing_words);
}

void fields(engine::Architecture& architecture, auto field) {
  field("sizes", architecture.sizes);
  field("activation", architecture.activation);
  field("output_activation", architecture.output_activation);
  field("input_scales", architecture.input_scales);
  field("bin_edges", architecture.bin_edges);
  field("categories", architecture.categories);
}

void fields(CurveLayout& layout, auto field) {
  field("scalars", layout.scalars);
  field("ignored", layout.ignored);
  field("case_column", layout.case_column);
  field("time_column", layout.time_column);
  field("channels", layout.channels);
  field("window", layout.window);
  field("stride", layout.stride);
  field("steps", layout.steps);
  field("naming", layout.naming);
  field("step_names", layout.step_names);
  field("missing_words", layout.missing_words);
  field("date_order", layout.date_order);
}

void fields(curves::Encoding& about, auto field) {
  field("channels", about.channels);
  field("channel_names", about.channel_names);
  field("missing_words", about.missing_words);
  field("axis", about.axis);
  field("begin", about.begin);
  field("end", about.end);
  field("grid", about.grid);
  field("padded", about.padded);
  field("has_length", about.has_length);
  field("basis", about.basis);
  field("scaling", about.scaling);
  field("functions", about.functions);
  field("bands", about.bands);
  field("spacing", about.spacing);
  field("floors", about.floors);
  field("centers", about.centers);
  field("scales", about.scales);
}

Json write(auto object) {
  Json json;
  fields(object, [&]<class T>(const char* name, const T& value) {
    if constexpr (requires { value.has_value(); }) {
      json[name] = or_null(value);
    } else {
      json[name] = value;
    }
  });
  return json;
}

template <class Object>
Object read(const Json& json) {
  Object object;
  fields(object, [&]<class T>(const char* name, T& value) {
    if constexpr (requires { value.has_value(); }) {
      if (!json.at(name).is_null()) value = json.at(name).get<typename T::value_type>();
    } else {
      json.at(name).get_to(value);
    }
  });
  return object;
}

Json write_all(const auto& objects) {
  Json list = Json::array();
  for (const auto& object : objects) list.push_back(write(object));
  return list;
}

template <class Object>
std::vector<Object> read_all(const Json& list) {
  std::vector<Object> objects;
  for (const Json& json : list) objects.push_back(read<Object>(json));
  return objects;
}

void require(bool condition, const std::string& part) {
  if (!condition) throw ModelError("is damaged: its " + part + " do not fit the rest");
}

Json write_curves(const ModelState& state, const curves::Encoding& about) {
  Json json = write(about);
  json["layout"] = write(about.layout);
  json["alpha"] = state.alpha;
  json["sensitivity"] = state.sensitivity;
  return json;
}

std::shared_ptr<const curves::CurveEncoder> read_curve_encoder(const Json& json) {
  auto about = read<curves::Encoding>(json);
  about.layout = read<CurveLayout>(json.at("layout"));
  const std::size_t inputs = about.centers.size();
  const auto positive = [](double value) { return value > 0; };
  require(about.channels > 0 &&
              std::max({about.channels, about.functions, about.bands}) <= inputs &&
              about.width() == inputs && about.scales.size() == inputs &&
              about.floors.size() == about.channels &&
              (about.channel_names.empty() || about.channel_names.size() == about.channels) &&
              (about.functions == 0) == (about.basis == Basis::spectrum) &&
              (about.bands > 0) == (about.basis >= Basis::spectrum) &&
              (about.functions <= curves::kMostFunctions || about.basis == Basis::quadrature) &&
              about.end > about.begin && about.spacing > 0 &&
              std::ranges::all_of(about.floors, positive),
          "curves");
  return std::make_shared<curves::CurveEncoder>(std::move(about));
}

std::vector<InputColumn> read_inputs(const Json& json) {
  std::vector<InputColumn> columns = read_all<InputColumn>(json.at("inputs"));
  require(std::ranges::count(columns, ColumnType::curves, &InputColumn::type) ==
              (json.contains("curves") ? 1 : 0),
          "curves");
  for (InputColumn& column : columns) {
    if (column.type == ColumnType::curves) column.curves = read_curve_encoder(json["curves"]);
  }
  return columns;
}

void check_columns(const ModelState& state) {
  const auto in_file = [&](const auto& column) {
    return state.file_columns == 0 || column.position < state.file_columns;
  };
  require(!state.encoder->columns().empty(), "inputs");
  for (const InputColumn& column : state.encoder->columns()) {
    const bool category = column.type == ColumnType::category;
    require(in_file(column) && column.levels.size() <= kMaxLevels &&
                column.shares.size() == (category ? column.levels.size() + 1 : 0),
            "inputs");
    require(state.encoder->preprocessing() != Preprocessing::none || column.curves ||
                column.dense_width() == 1,
            "inputs");
  }
  const TargetCodec& target = state.target;
  require(!target.columns.empty() && std::ranges::all_of(target.columns, in_file), "targets");
  require(target.task != Task::classification || target.columns.size() == 1 ||
              target.columns.size() == target.classes.size(),
          "targets");
  require(state.class_weights.empty() ||
              state.class_weights.size() ==
                  target.outputs() * (target.task == Task::multilabel ? 2 : 1),
          "class weights");
}

void check_architecture(const engine::Architecture& architecture, const ModelState& state) {
  require(architecture.sizes.size() >= 2 &&
              architecture.sizes.front() == state.encoder->dense_width() &&
              architecture.sizes.back() == state.target.outputs() &&
              architecture.categories == state.encoder->category_sizes(),
          "layers");
  require(
      architecture.bin_edges.empty() || architecture.bin_edges.size() == architecture.sizes.front(),
      "bins");
  for (const std::vector<float>& edges : architecture.bin_edges) {
    const auto disordered = [](float low, float high) {
      return !std::isfinite(high - low) || high - low <= 1e-6F;
    };
    require(std::ranges::adjacent_find(edges, disordered) == edges.end(), "bins");
  }
}

Json write_boosting(const ModelState& state) {
  Json json{{"round_errors", state.round_errors}};
  for (const Member& member : state.members) {
    json["votes"].push_back(member.vote);
    json["errors"].push_back(member.error);
  }
  return json;
}

void read_boosting(const Json& json, ModelState& state) {
  json.at("round_errors").get_to(state.round_errors);
  for (std::size_t i = 0; Member& member : state.members) {
    member.vote = json.at("votes").at(i);
    member.error = json.at("errors").at(i++);
    require(member.vote > 1e-30 && member.vote < 1e30, "votes");
  }
}

}  // namespace

Json model_to_json(const ModelState& state) {
  Json json = write(state.target);
  json["targets"] = write_all(state.target.columns);
  json["preprocessing"] = state.encoder->preprocessing();
  json["inputs"] = write_all(state.encoder->columns());
  if (const auto* found = state.encoder->curve_inputs().encoder)
    json["curves"] = write_curves(state, found->about());
  json["file_columns"] = state.file_columns;
  json["loss"] = state.loss;
  json["logit_scale"] = state.logit_scale;
  json["class_weights"] = state.class_weights;
  for (const Member& member : state.members)
    json["members"].push_back(write(member.layout.architecture()));
  if (state.boosted()) json["boosting"] = write_boosting(state);
  json["options"] = options_to_json(state.options);
  return json;
}

ModelState model_from_json(const Json& json) {
  ModelState state{.options = options_from_json(json.at("options")),
                   .encoder = std::make_shared<Encoder>(
                       json.at("preprocessing").get<Preprocessing>(), read_inputs(json)),
                   .file_columns = json.at("file_columns"),
                   .target = read<TargetCodec>(json),
                   .loss = json.at("loss"),
                   .logit_scale = json.at("logit_scale"),
                   .class_weights = json.at("class_weights")};
  state.target.columns = read_all<TargetColumn>(json.at("targets"));
  check_columns(state);
  for (engine::Architecture& architecture : read_all<engine::Architecture>(json.at("members"))) {
    check_architecture(architecture, state);
    state.members.push_back({engine::Layout(std::move(architecture)), {}});
  }
  require(!state.members.empty(), "members");
  if (const auto* found = state.encoder->curve_inputs().encoder) {
    state.alpha = json["curves"].at("alpha");
    json["curves"].at("sensitivity").get_to(state.sensitivity);
    require(state.alpha >= 0 && state.sensitivity.size() == sensitivity_size(found->about()),
            "curves");
  }
  if (state.boosted()) read_boosting(json.at("boosting"), state);
  return state;
}

}  // namespace shoal
