// A model as bytes. docs/model-format.md describes them.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "core/files.h"
#include "model/model_json.h"
#include "model/safetensors.h"
#include "shoal/error.h"
#include "shoal/model.h"

namespace shoal {
namespace {

struct TensorShape {
  std::string name;
  std::vector<std::size_t> shape;
};

/// The tensors that the flat weights are cut into, in order.
std::vector<TensorShape> weight_tensors(const engine::Layout& layout) {
  std::vector<TensorShape> tensors;
  for (std::size_t i = 0; const engine::Layer& layer : layout.layers()) {
    tensors.push_back({fmt::format("layers.{}.weight", i), {layer.inputs, layer.outputs}});
    tensors.push_back({fmt::format("layers.{}.bias", i++), {layer.outputs}});
  }
  if (layout.architecture().input_scales) tensors.push_back({"input_scales", {layout.inputs()}});
  for (const engine::Lookup& table : layout.tables()) {
    const std::string name = table.binned()
                                 ? fmt::format("bins.{}", table.column)
                                 : fmt::format("categories.{}", table.column - layout.inputs());
    tensors.push_back({name, {table.size, layout.layers().front().outputs}});
  }
  return tensors;
}

std::string prefix(std::size_t member) { return fmt::format("members.{}.", member); }

void write_weights(TensorWriter& writer, const std::string& name, const Member& member,
                   bool with_optimiser) {
  const std::vector<float> flat = member.layout.unpack(member.weights);
  std::span<const float> rest = flat;
  for (const TensorShape& tensor : weight_tensors(member.layout)) {
    const std::size_t size =
        std::reduce(tensor.shape.begin(), tensor.shape.end(), std::size_t{1}, std::multiplies{});
    writer.add(name + tensor.name, tensor.shape, rest.first(size));
    rest = rest.subspan(size);
  }
  for (const auto& [part, moment] : {std::pair{"first_moment", &member.moments.first},
                                     {"second_moment", &member.moments.second}}) {
    if (with_optimiser && !moment->empty())
      writer.add<float>(name + part, {flat.size()}, member.layout.unpack(*moment));
  }
}

engine::Packed read_packed(const TensorReader& reader, const std::string& name,
                           const std::vector<TensorShape>& tensors, const engine::Layout& layout) {
  std::vector<float> flat;
  for (const TensorShape& tensor : tensors) reader.append(name + tensor.name, flat);
  if (flat.size() != layout.flat_size() ||
      !std::ranges::all_of(flat, [](float weight) { return std::isfinite(weight); })) {
    throw ModelError("is damaged: its weights do not fit its layers");
  }
  return layout.pack(flat);
}

void read_member(const TensorReader& reader, std::size_t index, Member& member) {
  const std::string name = prefix(index);
  member.weights = read_packed(reader, name, weight_tensors(member.layout), member.layout);
  reader.append(name + "loss_curve", member.loss_curve);
  reader.append(name + "validation_curve", member.validation_curve);
  const Json& json = reader.model().at("members").at(index);
  if (!json.contains("optimiser")) return;
  member.moments = {.solver = json["optimiser"].at("solver"),
                    .steps = json["optimiser"].at("steps")};
  for (const auto& [part, moment] : {std::pair{"first_moment", &member.moments.first},
                                     {"second_moment", &member.moments.second}}) {
    if (reader.contains(name + part))
      *moment = read_packed(reader, name, {{part, {}}}, member.layout);
  }
}

Model parse(std::string_view bytes, const std::string& subject) {
  try {
    const TensorReader reader(bytes);
    auto state = std::make_shared<ModelState>(model_from_json(reader.model()));
    for (std::size_t i = 0; i < state->members.size(); ++i)
      read_member(reader, i, state->members[i]);
    return Model(std::move(state));
  } catch (const ModelError& error) {
    throw ModelError(subject + " " + error.what());
  } catch (const OptionError& error) {
    throw ModelError(subject + " is from a newer release, or damaged: " + error.what());
  } catch (const Json::exception&) {
    throw ModelError(subject + " is damaged: its header cannot be read");
  }
}

}  // namespace

std::string Model::to_bytes(bool with_optimiser) const {
  Json json = model_to_json(*state_);
  TensorWriter writer;
  // Doubles come first, which keeps every tensor aligned.
  for (std::size_t i = 0; const Member& member : state_->members) {
    writer.add<double>(prefix(i) + "loss_curve", {member.loss_curve.size()}, member.loss_curve);
    writer.add<double>(prefix(i++) + "validation_curve", {member.validation_curve.size()},
                       member.validation_curve);
  }
  for (std::size_t i = 0; const Member& member : state_->members) {
    if (with_optimiser)
      json["members"][i]["optimiser"] = {{"solver", member.moments.solver},
                                         {"steps", member.moments.steps}};
    write_weights(writer, prefix(i++), member, with_optimiser);
  }
  return writer.finish(json);
}

Model Model::from_bytes(std::string_view bytes) { return parse(bytes, "the model"); }

Model Model::load(const std::filesystem::path& path) {
  return parse(read_bytes(path), path.string());
}

void Model::save(const std::filesystem::path& path) const {
  AtomicFile file(path);
  file.write(to_bytes());
  file.commit();
}

}  // namespace shoal
