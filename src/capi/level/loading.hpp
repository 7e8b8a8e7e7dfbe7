// What the calls that make a level share.
#pragma once

#include "capi/bridge/heap.hpp"
#include "maniple/c/level.h"
#include "maniple/level.hpp"

namespace maniple::capi {

/// A null pointer gives the default.
ImportDef import_in(const maniple_import_def* import);

maniple_terrain* release_to_host(Level level, const std::shared_ptr<Heap>& heap);

}  // namespace maniple::capi
