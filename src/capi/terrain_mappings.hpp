// A terrain's questions and answers, mapped to C.
#pragma once

#include "capi/bridge/convert.hpp"
#include "capi/mappings.g.hpp"
#include "maniple/c/terrain.h"

namespace maniple {

MANIPLE_C_STRUCT(Build, maniple_build, radius, height, step, slope, avoids, ignores)
MANIPLE_C_STRUCT(Place, maniple_place, found, at)
MANIPLE_C_STRUCT(Ground, maniple_ground, found, height, flat, open)
MANIPLE_C_STRUCT(Edge, maniple_edge, from, to)
MANIPLE_C_STRUCT(Trace, maniple_trace, clear, fraction, height, cheapest)
MANIPLE_C_STRUCT(Crossing, maniple_crossing, link, from, to, speed, beyond)
MANIPLE_C_STRUCT(Search, maniple_search, found, work, crossing)

}  // namespace maniple
