// Questions about files' names.
#pragma once

#include <string>
#include <vector>

#include "maniple/scene.hpp"

namespace maniple::cli {

/// Whether two paths lead to one ordinary file, which need not exist yet.
bool same_file(const std::string& left, const std::string& right);

/// The files that a scene's level is read from.
std::vector<std::string> level_files(const Scene& scene);

/// In lower case, with its dot.
std::string extension_of(const std::string& path);
/// Whether the extension is `.toml`, in any case.
bool is_named_as_scene(const std::string& path);

}  // namespace maniple::cli
