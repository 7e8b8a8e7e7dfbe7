// All of the program's JSON, which keeps the library's large header to one source file.
#pragma once

#include <string>

#include "account.hpp"
#include "maniple/mesh.hpp"
#include "maniple/scene.hpp"

namespace maniple::cli {

/// Each gives one object on one line, with its line feed.
std::string json_line(const SceneEvent& event);
std::string json_line(const Account& account, const Stage& stage);
std::string json_line(const MeshSummary& summary);

}  // namespace maniple::cli
