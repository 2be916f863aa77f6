#pragma once

// The safetensors layout: a length, a JSON header, then the tensors' bytes. The metadata carries a
// format version and a CRC-32 of the whole file.

#include <cstddef>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/json.h"

namespace shoal {

inline constexpr int kFormatVersion = 2;

template <class T>
inline constexpr std::string_view kTensorType = std::is_same_v<T, double> ? "F64" : "F32";

class TensorWriter {
 public:
  template <class T>
  void add(const std::string& name, const std::vector<std::size_t>& shape,
           std::span<const T> values) {
    add(name, kTensorType<T>, shape, std::as_bytes(values));
  }

  [[nodiscard]] std::string finish(const Json& model) const;

 private:
  void add(const std::string& name, std::string_view type, const std::vector<std::size_t>& shape,
           std::span<const std::byte> bytes);

  std::string entries_;
  std::string data_;
};

/// Throws ModelError, with a predicate such as "is cut short" for a message, or a Json::exception.
class TensorReader {
 public:
  explicit TensorReader(std::string_view file);

  [[nodiscard]] const Json& model() const { return model_; }
  [[nodiscard]] bool contains(const std::string& name) const { return tensors_.contains(name); }

  template <class T>
  void append(const std::string& name, std::vector<T>& values) const {
    const std::string_view from = bytes(name, kTensorType<T>);
    const std::size_t count = from.size() / sizeof(T);
    values.resize(values.size() + count);
    from.copy(reinterpret_cast<char*>(std::span(values).last(count).data()), count * sizeof(T));
  }

 private:
  struct Tensor {
    std::string type;
    std::string_view bytes;
  };

  [[nodiscard]] std::string_view bytes(const std::string& name, std::string_view type) const;

  Json model_;
  std::unordered_map<std::string, Tensor> tensors_;
};

/// Writes the right checksum into a file that has a place for one.
void seal(std::string& file);

}  // namespace shoal
