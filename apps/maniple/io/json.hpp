// The JSON that the program writes, which keeps the library's large header to few source files.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "commands/run/summary.hpp"
#include "maniple/mesh.hpp"
#include "maniple/scene.hpp"

namespace maniple::cli {

/// In quotes, with whatever is not UTF-8 replaced.
std::string json_text(std::string_view text);
std::string json_object(const SceneEvent& event);

/// Each gives one object on one line, with its line feed.
std::string json_line(const SceneEvent& event);
std::string json_line(const Account& account, const Stage& stage);
std::string json_line(const MeshSummary& summary, const MeshSummary& colliders);
/// For a baked file of so many bytes.
std::string json_line(const MeshSummary& summary, const Level& baked, std::uintmax_t bytes);
std::string json_line(const std::vector<std::string>& paths, const std::vector<SceneErrors>& results);
/// A list.
std::string json_line(const Catalogue& catalogue);
/// A list, with the slots of each as a `form` order takes them. They must face +X from the origin.
std::string json_line(const std::vector<FormationInfo>& formations);

}  // namespace maniple::cli
