// The bar that shows a bake or an audit.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace maniple::cli {

using Progress = std::function<void(std::size_t done, std::size_t total)>;

/// For `LevelDef::progress`. Empty unless standard error is a terminal. The bar erases itself when it is
/// full.
Progress make_progress_bar(std::string doing = "baking");

/// For work that may take hours: that bar, or else a line for a log every ten seconds.
Progress make_lasting_progress(std::string doing, std::string things);

}  // namespace maniple::cli
