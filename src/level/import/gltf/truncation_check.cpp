#include "level/import/gltf/truncation_check.hpp"

#include <algorithm>

#include "level/limits.hpp"

namespace maniple::importer {
namespace {

constexpr std::size_t kLeastLostTriangles = 2;  // A valid mesh may end in one degenerate triangle.

}  // namespace

TruncationCheck::TruncationCheck(const tinygltf::Model& model) : model_(&model) {
  for (const tinygltf::Buffer& buffer : model.buffers) {
    std::size_t start = buffer.data.size();
    while (start > 0 && buffer.data[start - 1] == 0) --start;
    starts_.push_back(start);
  }
}

void TruncationCheck::require_intact(int positions, int indices, std::span<const Triangle> triangles) const {
  const std::size_t intact = elements_before_tail(positions);
  const std::size_t count = model_->accessors[positions].count;
  const auto is_lost = [&](const Triangle& corners) {
    return std::ranges::min(corners) >= intact && std::ranges::max(corners) < count;
  };
  if (static_cast<std::size_t>(std::ranges::count_if(triangles, is_lost)) >= kLeastLostTriangles)
    throw fault_in(positions);
  if (indices == -1) return;
  if (model_->accessors[indices].count - elements_before_tail(indices) >= 3 * kLeastLostTriangles)
    throw fault_in(indices);
}

std::size_t TruncationCheck::elements_before_tail(int accessor) const {
  const tinygltf::Accessor& described = model_->accessors[accessor];
  if (described.bufferView == -1 || described.sparse.isSparse) return described.count;
  const tinygltf::BufferView& view = model_->bufferViews[described.bufferView];
  const int stride = described.ByteStride(view);
  if (view.extensions.contains(kMeshoptExtension) || stride <= 0) return described.count;
  const std::size_t first = view.byteOffset + described.byteOffset;
  const std::size_t bytes = std::max(starts_[view.buffer], first) - first;
  return std::min((bytes + stride - 1) / stride, described.count);
}

BadFile TruncationCheck::fault_in(int accessor) const {
  const int buffer = model_->bufferViews[model_->accessors[accessor].bufferView].buffer;
  return BadFile(
      fmt::format("buffer {} has only zeros from byte {} on, where accessor {} should be; the file is "
                  "damaged, so copy or export it again",
                  buffer, with_commas(starts_[buffer]), accessor));
}

}  // namespace maniple::importer
