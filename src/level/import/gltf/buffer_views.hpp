#pragma once

#include <map>
#include <span>
#include <vector>

#include "level/import/common/limit_counter.hpp"
#include "level/import/gltf/model.hpp"

namespace maniple::importer {

using Bytes = std::span<const unsigned char>;

/// `length` bytes from `offset`, which must lie within `bytes`. `subject` is what a message calls them.
Bytes slice(Bytes bytes, std::size_t offset, std::size_t length, std::string_view subject);

/// The bytes of a model's buffer views. A meshopt view is decoded on first use, so normals and texture
/// coordinates are never decoded.
class BufferViews {
 public:
  explicit BufferViews(const tinygltf::Model& model) : model_(&model) {}

  const tinygltf::Model& model() const { return *model_; }
  Bytes bytes(int view);

 private:
  const tinygltf::Model* model_;
  std::map<int, std::vector<unsigned char>> expanded_;
  LimitCounter expanded_bytes_{kMostMeshBytes, "bytes of geometry once unpacked"};
};

}  // namespace maniple::importer
