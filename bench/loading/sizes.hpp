#pragma once

#include <filesystem>

namespace maniple::bench {

/// Prints what large levels cost to bake and to load, beside plain Recast. `folder` takes their baked files.
bool print_large_levels(const std::filesystem::path& folder);

}  // namespace maniple::bench
