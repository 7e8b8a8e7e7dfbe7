#include "level/import/gltf/accessor.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <type_traits>

#include "level/limits.hpp"

namespace maniple::importer {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they lie");

// Where a run of vectors lies in a buffer view.
struct Layout {
  int component_type = 0;
  bool normalised = false;
  std::size_t count = 0;
  std::size_t width = 1;
  std::size_t offset = 0;
  std::size_t stride = 0;  // 0 when tightly packed.
};

template <class Component>
std::vector<double> unpack_as(Bytes view, const Layout& layout, const std::string& subject) {
  if (layout.count == 0) return {};
  const std::size_t size = layout.width * sizeof(Component);
  const std::size_t stride = layout.stride == 0 ? size : layout.stride;
  if (stride < size) throw damaged(fmt::format("the elements of {} overlap", subject));
  const Bytes bytes = slice(view, layout.offset, (layout.count - 1) * stride + size, subject);

  const bool is_fraction = layout.normalised && std::is_integral_v<Component>;
  const double whole = std::numeric_limits<Component>::max();
  std::vector<double> values;
  values.reserve(layout.count * layout.width);
  for (std::size_t element = 0; element < layout.count; ++element) {
    for (std::size_t axis = 0; axis < layout.width; ++axis) {
      Component stored{};
      std::memcpy(&stored, &bytes[element * stride + axis * sizeof stored], sizeof stored);
      const auto value = static_cast<double>(stored);
      values.push_back(is_fraction ? std::max(value / whole, -1.0) : value);
    }
  }
  return values;
}

std::vector<double> unpack(Bytes view, const Layout& layout, const std::string& subject) {
  switch (layout.component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return unpack_as<std::int8_t>(view, layout, subject);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return unpack_as<std::uint8_t>(view, layout, subject);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return unpack_as<std::int16_t>(view, layout, subject);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return unpack_as<std::uint16_t>(view, layout, subject);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return unpack_as<std::uint32_t>(view, layout, subject);
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return unpack_as<float>(view, layout, subject);
    default:
      throw damaged(fmt::format("{} has the unknown component type {}", subject, layout.component_type));
  }
}

void require_index_type(int component_type, const std::string& subject) {
  if (component_type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE &&
      component_type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT &&
      component_type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT) {
    throw damaged(fmt::format("the indices of {} are not unsigned whole numbers", subject));
  }
}

void apply_sparse_patch(BufferViews& views, const tinygltf::Accessor& accessor, Layout layout,
                        const std::string& subject, std::vector<double>& values) {
  const auto& sparse = accessor.sparse;
  if (sparse.count < 0 || sparse.indices.byteOffset < 0 || sparse.values.byteOffset < 0) {
    throw damaged(fmt::format("{} has a negative sparse count or offset", subject));
  }
  if (static_cast<std::size_t>(sparse.count) > accessor.count) {
    throw damaged(fmt::format("{} replaces {} elements of only {}", subject, sparse.count, accessor.count));
  }
  require_index_type(sparse.indices.componentType, subject);
  layout.count = sparse.count;
  layout.offset = sparse.values.byteOffset;
  layout.stride = 0;
  const std::vector<double> patch = unpack(views.bytes(sparse.values.bufferView), layout, subject);
  const std::vector<double> places = unpack(views.bytes(sparse.indices.bufferView),
                                            {.component_type = sparse.indices.componentType,
                                             .count = layout.count,
                                             .offset = static_cast<std::size_t>(sparse.indices.byteOffset)},
                                            subject);
  for (std::size_t i = 0; i < places.size(); ++i) {
    const auto place = static_cast<std::size_t>(places[i]);
    if (place >= accessor.count) {
      throw damaged(fmt::format("{} replaces element {} of only {}", subject, place, accessor.count));
    }
    std::copy_n(&patch[i * layout.width], layout.width, &values[place * layout.width]);
  }
}

}  // namespace

std::vector<double> read_vectors(BufferViews& views, int accessor, std::size_t width) {
  const tinygltf::Accessor& described = item(views.model().accessors, accessor, "accessor");
  const std::string subject = fmt::format("accessor {}", accessor);
  if (tinygltf::GetNumComponentsInType(described.type) != static_cast<int>(width)) {
    throw damaged(fmt::format("{} should have {} components to an element", subject, width));
  }
  if (described.count > kMostVertices)
    throw damaged(fmt::format("{} claims {} elements", subject, described.count));

  Layout layout{.component_type = described.componentType,
                .normalised = described.normalized,
                .count = described.count,
                .width = width,
                .offset = described.byteOffset};
  std::vector<double> values;
  if (described.bufferView == -1) {
    values.resize(described.count * width);
  } else {
    layout.stride = item(views.model().bufferViews, described.bufferView, "buffer view").byteStride;
    values = unpack(views.bytes(described.bufferView), layout, subject);
  }
  if (described.sparse.isSparse) apply_sparse_patch(views, described, layout, subject, values);
  if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); })) {
    throw BadFile(
        fmt::format("{} holds a coordinate that is not finite; mend the mesh and export it again", subject));
  }
  return values;
}

std::vector<std::uint32_t> read_indices(BufferViews& views, int accessor) {
  require_index_type(item(views.model().accessors, accessor, "accessor").componentType,
                     fmt::format("accessor {}", accessor));
  const std::vector<double> values = read_vectors(views, accessor, 1);
  std::vector<std::uint32_t> indices(values.size());
  std::ranges::transform(values, indices.begin(),
                         [](double value) { return static_cast<std::uint32_t>(value); });
  return indices;
}

}  // namespace maniple::importer
