#include "level/import/obj/obj.hpp"

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <istream>
#include <utility>
#include <vector>

#include "level/import/common/bad_file.hpp"
#include "level/import/common/selection.hpp"
#include "level/import/mesh/ear_clipping.hpp"
#include "level/import/obj/checked_text.hpp"
#include "level/limits.hpp"

namespace maniple::importer {
namespace {

// Collects tinyobjloader's callbacks. A face may name vertices that follow it. That face, and all after it,
// are then triangulated at the end.
class ObjReader {
 public:
  ObjReader(const CheckedObjText& text, const ImportDef& def) : text_(text), selection_(def) {}

  void add_vertex(const Point& point) { soup_.points.push_back(point); }

  void begin_object(const std::string& name) {
    object_ = selection_.match_name(name);
    // Exporters write "g" on either side of "o", so only a group that has had its faces ends here.
    if (group_has_faces_) group_ = {};
  }

  void begin_group(std::span<const char* const> names) {
    // By the format "g west wall" is two groups; by most exporters it is one.
    group_ = selection_.match_name(fmt::format("{}", fmt::join(names, " ")));
    for (const char* name : names) group_ = selection_.match_name(name) | group_;
    group_has_faces_ = false;
  }

  void add_face(std::span<const tinyobj::index_t> indices) {
    const std::size_t line = text_.line();
    group_has_faces_ = true;
    const std::optional<Blocks> blocks = selection_.blocks(object_ | group_);
    if (!blocks) return;
    faces_.push_back({.first = corners_.size(), .count = indices.size(), .line = line, .blocks = *blocks});
    for (const tinyobj::index_t& index : indices) corners_.push_back(from_zero(index.vertex_index, line));
    const auto is_known = [&](std::uint32_t corner) { return corner < soup_.points.size(); };
    if (faces_.size() == 1 && std::ranges::all_of(corners_, is_known)) triangulate_faces();
  }

  TriangleSoup finish() && {
    selection_.require_all_found("object or group");
    triangulate_faces();
    return std::move(soup_);
  }

 private:
  struct Face {
    std::size_t first;  // In `corners_`.
    std::size_t count;
    std::size_t line;
    Blocks blocks;
  };

  void triangulate_faces() {
    for (const Face& face : faces_) {
      const auto corners = std::span(corners_).subspan(face.first, face.count);
      for (const std::uint32_t corner : corners) {
        if (corner < soup_.points.size()) continue;
        throw damaged(fmt::format("a face uses vertex {} of only {}", corner + 1, soup_.points.size()),
                      face.line);
      }
      if (!add_polygon(corners, soup_)) {
        throw BadFile(
            fmt::format(
                "a concave face may have {} corners, and fewer if it is tangled, but this one has {}; "
                "triangulate the faces when you export",
                with_commas(kMostConcaveCorners), with_commas(face.count)),
            face.line);
      }
      soup_.blocks.resize(soup_.triangles.size(), face.blocks);
    }
    faces_.clear();
    corners_.clear();
  }

  std::uint32_t from_zero(int number, std::size_t line) const {
    const std::int64_t index = number > 0 ? number - 1 : std::ssize(soup_.points) + number;
    if (index < 0) {
      throw damaged(fmt::format("a face uses vertex {} after only {}", number, soup_.points.size()), line);
    }
    return static_cast<std::uint32_t>(index);
  }

  const CheckedObjText& text_;
  Selection selection_;
  TriangleSoup soup_;
  std::vector<Face> faces_;  // The faces that are not yet triangulated.
  std::vector<std::uint32_t> corners_;
  ListMatches object_;
  ListMatches group_;
  bool group_has_faces_ = false;
};

tinyobj::callback_t callbacks_to_reader() {
  tinyobj::callback_t callbacks;
  callbacks.vertex_cb = [](void* reader, double x, double y, double z, double /*weight*/) {
    static_cast<ObjReader*>(reader)->add_vertex({x, y, z});
  };
  callbacks.index_cb = [](void* reader, tinyobj::index_t* indices, int count) {
    static_cast<ObjReader*>(reader)->add_face({indices, static_cast<std::size_t>(count)});
  };
  callbacks.object_cb = [](void* reader, const char* name) {
    static_cast<ObjReader*>(reader)->begin_object(name);
  };
  callbacks.group_cb = [](void* reader, const char** names, int count) {
    static_cast<ObjReader*>(reader)->begin_group({names, static_cast<std::size_t>(count)});
  };
  return callbacks;
}

}  // namespace

TriangleSoup read_obj(std::string_view text, const ImportDef& def) {
  // A triangle takes two bytes or more, so only a large text can be over a limit. It is checked to its end
  // first, to be refused before the memory is spent.
  if (text.size() > 2 * kMostTriangles) CheckedObjText(text).check_to_end();
  CheckedObjText checked(text);
  ObjReader reader(checked, def);
  std::istream stream(&checked);
  stream.exceptions(std::ios::badbit);  // Or the stream would swallow what the buffer throws.
  std::string error;
  if (!tinyobj::LoadObjWithCallback(stream, callbacks_to_reader(), &reader, nullptr, nullptr, &error))
    throw damaged(error);
  return std::move(reader).finish();
}

}  // namespace maniple::importer
