// The bar that shows a bake.
#pragma once

#include <cstddef>
#include <functional>

namespace maniple::cli {

/// For `LevelDef::progress`. Empty unless standard error is a terminal. The bar erases itself when it is
/// full.
std::function<void(std::size_t done, std::size_t total)> make_progress_bar();

}  // namespace maniple::cli
