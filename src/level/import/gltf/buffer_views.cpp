#include "level/import/gltf/buffer_views.hpp"

#include <meshoptimizer.h>

#include "level/import/gltf/meshopt_attributes.hpp"

namespace maniple::importer {
namespace {

constexpr std::size_t kWidestVertex = 256;  // Bytes.

// The best compression that the format allows: two bits for 16 unchanged bytes, or for 256 in version 1.
std::size_t best_ratio(Bytes packed) { return is_meshopt_version_1(packed) ? 1024 : 64; }

// meshoptimizer asserts on sizes that it cannot take, so each call is guarded by its preconditions.
bool decode(const std::string& mode, Bytes packed, std::size_t count, std::size_t stride,
            unsigned char* out) {
  const bool is_index_size = stride == 2 || stride == 4;
  if (mode == "ATTRIBUTES" && stride % 4 == 0) {
    if (is_meshopt_version_1(packed)) return decode_meshopt_version_1(packed, stride, {out, count * stride});
    return meshopt_decodeVertexBuffer(out, count, stride, packed.data(), packed.size()) == 0;
  }
  if (mode == "TRIANGLES" && is_index_size && count % 3 == 0) {
    return meshopt_decodeIndexBuffer(out, count, stride, packed.data(), packed.size()) == 0;
  }
  if (mode == "INDICES" && is_index_size) {
    return meshopt_decodeIndexSequence(out, count, stride, packed.data(), packed.size()) == 0;
  }
  return false;
}

bool undo_filter(const std::string& filter, std::size_t count, std::size_t stride, unsigned char* data) {
  if (filter == "EXPONENTIAL" && stride % 4 == 0) {
    meshopt_decodeFilterExp(data, count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(data, count, stride);
  } else if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterOct(data, count, stride);
  } else {
    return filter.empty() || filter == "NONE";
  }
  return true;
}

std::vector<unsigned char> expand(const tinygltf::Model& model, const tinygltf::Value& meshopt,
                                  const std::string& subject, LimitCounter& total) {
  const Bytes packed = slice(item(model.buffers, integer_member(meshopt, "buffer"), "buffer").data,
                             meshopt.Has("byteOffset") ? integer_member(meshopt, "byteOffset") : 0,
                             integer_member(meshopt, "byteLength"), subject);
  const std::size_t count = integer_member(meshopt, "count");
  const std::size_t stride = integer_member(meshopt, "byteStride");
  if (count == 0 || stride == 0 || stride > kWidestVertex ||
      count > best_ratio(packed) * packed.size() / stride) {
    throw damaged(fmt::format("{} claims {} elements of {} bytes", subject, count, stride));
  }
  total.add(count, stride);
  std::vector<unsigned char> bytes(count * stride);
  if (!decode(member(meshopt, "mode").Get<std::string>(), packed, count, stride, bytes.data()) ||
      !undo_filter(member(meshopt, "filter").Get<std::string>(), count, stride, bytes.data())) {
    throw BadFile(
        fmt::format("the meshopt data of {} does not decode; export it without compression", subject));
  }
  return bytes;
}

}  // namespace

Bytes slice(Bytes bytes, std::size_t offset, std::size_t length, std::string_view subject) {
  if (offset > bytes.size() || length > bytes.size() - offset) {
    throw damaged(
        fmt::format("{} needs {} bytes from byte {} of only {}", subject, length, offset, bytes.size()));
  }
  return bytes.subspan(offset, length);
}

Bytes BufferViews::bytes(int view) {
  const tinygltf::BufferView& described = item(model_->bufferViews, view, "buffer view");
  const std::string subject = fmt::format("buffer view {}", view);
  const auto meshopt = described.extensions.find(kMeshoptExtension);
  if (meshopt == described.extensions.end()) {
    return slice(item(model_->buffers, described.buffer, "buffer").data, described.byteOffset,
                 described.byteLength, subject);
  }
  if (!expanded_.contains(view))
    expanded_.emplace(view, expand(*model_, meshopt->second, subject, expanded_bytes_));
  return expanded_.at(view);
}

}  // namespace maniple::importer
