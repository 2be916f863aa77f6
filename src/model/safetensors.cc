#include "model/safetensors.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zlib.h>

#include <bit>
#include <cstdint>

#include "core/ranges.h"
#include "shoal/error.h"

namespace shoal {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t kLengthBytes = 8;
constexpr std::string_view kOpening = R"({"__metadata__":{"format":"shoal","checksum":")";
constexpr std::size_t kChecksumAt = kLengthBytes + kOpening.size();
constexpr std::size_t kChecksumBytes = 8;

/// Of all the file but the checksum's own digits.
std::string checksum(std::string_view file) {
  uLong crc = 0;
  for (const std::string_view part :
       {file.substr(0, kChecksumAt), file.substr(kChecksumAt + kChecksumBytes)}) {
    crc = crc32_z(crc, reinterpret_cast<const Bytef*>(part.data()), part.size());
  }
  return fmt::format("{:08x}", crc);
}

/// Copying or printing a deeply nested value would overflow the stack.
template <class Document>
Document parse_shallow(std::string_view text) {
  return Document::parse(text, [](int depth, auto /*event*/, const Document& /*value*/) {
    if (depth > 16) throw ModelError("is damaged: its header is nested too deeply");
    return true;
  });
}

}  // namespace

void seal(std::string& file) { file.replace(kChecksumAt, kChecksumBytes, checksum(file)); }

void TensorWriter::add(const std::string& name, std::string_view type,
                       const std::vector<std::size_t>& shape, std::span<const std::byte> bytes) {
  entries_ += fmt::format(R"(,"{}":{{"dtype":"{}","shape":[{}],"data_offsets":[{},{}]}})", name,
                          type, fmt::join(shape, ","), data_.size(), data_.size() + bytes.size());
  data_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
}

std::string TensorWriter::finish(const Json& model) const {
  std::string file = fmt::format(R"({:8}{}{:8}","version":"{}","model":{}}}{}}})", "", kOpening, "",
                                 kFormatVersion, Json(model.dump()).dump(), entries_);
  file.resize(round_up(file.size(), 8), ' ');
  const std::uint64_t length = file.size() - kLengthBytes;
  std::memcpy(file.data(), &length, kLengthBytes);
  seal(file += data_);
  return file;
}

TensorReader::TensorReader(std::string_view file) {
  if (file.empty()) throw ModelError("is empty");
  const std::string_view opening =
      file.substr(std::min(kLengthBytes, file.size()), kOpening.size());
  if (opening.empty() || !kOpening.starts_with(opening))
    throw ModelError("is not a Shoal model, or its start is damaged");
  std::uint64_t length = 0;
  std::memcpy(&length, file.data(), kLengthBytes);
  if (length > file.size() - kLengthBytes)
    throw ModelError("is cut short: it ends inside its header");

  const auto header = parse_shallow<nlohmann::json>(file.substr(kLengthBytes, length));
  const auto& metadata = header.at("__metadata__");
  if (const std::string version = metadata.at("version");
      version != "1" && version != fmt::to_string(kFormatVersion)) {
    throw ModelError(fmt::format(
        "has format version {:.8}, which is newer than this release's {}; upgrade Shoal", version,
        kFormatVersion));
  }
  const std::string_view data = file.substr(kLengthBytes + length);
  for (const auto& [name, entry] : header.items()) {
    if (name == "__metadata__") continue;
    const auto [begin, end] = entry.at("data_offsets").get<std::pair<std::size_t, std::size_t>>();
    if (begin > end || end > data.size())
      throw ModelError("is cut short: it ends inside its weights");
    tensors_[name] = {entry.at("dtype"), data.substr(begin, end - begin)};
  }
  if (file.size() < kChecksumAt + kChecksumBytes || metadata.at("checksum") != checksum(file)) {
    throw ModelError("is damaged: its checksum does not match");
  }
  model_ = parse_shallow<Json>(metadata.at("model").get_ref<const std::string&>());
}

std::string_view TensorReader::bytes(const std::string& name, std::string_view type) const {
  const auto found = tensors_.find(name);
  if (found == tensors_.end() || found->second.type != type)
    throw ModelError(fmt::format("is damaged: it has no {} tensor {}", type, name));
  return found->second.bytes;
}

}  // namespace shoal
