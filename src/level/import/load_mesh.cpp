#include "level/import/load_mesh.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/space.hpp"
#include "files/utf8_path.hpp"
#include "level/import/common/bad_file.hpp"
#include "level/import/common/catch_errors.hpp"
#include "level/import/common/file_format.hpp"
#include "level/import/common/read_file.hpp"
#include "level/import/gltf/gltf.hpp"
#include "level/import/obj/obj.hpp"
#include "level/limits.hpp"
#include "maniple/world.hpp"

namespace maniple {
namespace {

using importer::BadFile;
using importer::Point;
using importer::TriangleSoup;

TriangleSoup read_soup(const std::filesystem::path& path, importer::Format format, const ImportDef& def) {
  if (std::filesystem::file_size(path) > kMostMeshBytes) {
    throw BadFile("the file is over 2 GiB, which is the limit; export only the level's collision geometry");
  }
  const std::string bytes = importer::read_file(path, "the file", kMostMeshBytes);
  if (format == importer::Format::obj) return importer::read_obj(bytes, def);
  return importer::read_gltf(bytes, std::filesystem::absolute(path).parent_path(), def);
}

Vec3 in_metres(const Point& point, const ImportDef& def) {
  const auto scaled = [&](double coordinate) {
    const double metres = coordinate * def.scale;
    if (std::isnan(metres) || std::abs(metres) > std::numeric_limits<float>::max()) {
      throw BadFile(fmt::format("the vertex at ({}, {}, {}) is not finite in metres; mend it or the scale",
                                point[0], point[1], point[2]));
    }
    // Adding zero turns -0 into 0, so that the same level in other axes has the same bits.
    return static_cast<float>(metres) + 0.0F;
  };
  if (def.up == Up::z) return {scaled(point[0]), scaled(point[2]), scaled(-point[1])};
  return {scaled(point[0]), scaled(point[1]), scaled(point[2])};
}

const char* why_empty(const ImportDef& def) {
  if (!def.leave_out.empty()) return "no triangles are left; name fewer parts in `leave_out`";
  if (!def.see_through.empty() && !def.walk_through.empty())
    return "no triangles are left; what is both `see_through` and `walk_through` is left out";
  if (!def.only.empty()) return "the parts named in `only` have no triangles; name some that do";
  return "the file has no triangles; export the level's faces, not points or lines";
}

// Vertices that no triangle uses are left behind, so that lines and dropped objects do not widen the bounds.
Mesh to_mesh(TriangleSoup soup, const ImportDef& def) {
  if (soup.triangles.empty()) throw BadFile(why_empty(def));
  constexpr std::uint32_t kUnused = std::numeric_limits<std::uint32_t>::max();
  std::vector<std::uint32_t> new_index(soup.points.size(), kUnused);
  Mesh mesh{.triangles = std::move(soup.triangles)};
  if (std::ranges::count(soup.blocks, Blocks::both) < std::ssize(soup.blocks))
    mesh.blocks = std::move(soup.blocks);
  for (auto& triangle : mesh.triangles) {
    for (std::uint32_t& corner : triangle) {
      if (new_index[corner] == kUnused) {
        new_index[corner] = static_cast<std::uint32_t>(mesh.vertices.size());
        mesh.vertices.push_back(in_metres(soup.points[corner], def));
      }
      corner = new_index[corner];
    }
  }
  return mesh;
}

MeshFile read_mesh(const Space& host, const std::filesystem::path& path, ImportDef def) {
  const importer::Format format = importer::format_of(path);
  if (format == importer::Format::obj && def.scale == 1 && def.up == Up::y) {
    def.scale = 1 / host.units_per_metre;
    def.up = host.up;
  }
  TriangleSoup soup = read_soup(path, format, def);
  const std::size_t collider_triangles = soup.collider_triangles;
  return {to_mesh(std::move(soup), def), collider_triangles};
}

}  // namespace

Result<MeshFile> importer::load_for_host(const Space& host, const std::string& path, const ImportDef& def) {
  if (const Status valid = check(host); !valid)
    return Error{valid.error().code, path + ": " + valid.error().message};
  if (!std::isfinite(def.scale) || def.scale <= 0) {
    return Error{ErrorCode::invalid_argument,
                 fmt::format("{}: scale is {}, and must be above 0; centimetres need 0.01", path, def.scale),
                 Cause::bad_value, "scale"};
  }
  return catch_errors(path, "the mesh does not fit in memory; export only the level's collision geometry",
                      [&] { return read_mesh(host, files::to_path(path), def); });
}

Result<Mesh> load_mesh(const std::string& path, const ImportDef& def) { return load_mesh_in({}, path, def); }

Result<Mesh> load_mesh_in(const Space& space, const std::string& path, const ImportDef& def) {
  Result<MeshFile> file = importer::load_for_host(space, path, def);
  if (!file) return file.error();
  return to_host(space, std::move(file->mesh));
}

Result<MeshFile> load_mesh_file(const std::string& path, const ImportDef& def) {
  return importer::load_for_host({}, path, def);
}

}  // namespace maniple
