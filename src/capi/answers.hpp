// A terrain's questions and answers, and their twins.
#pragma once

#include "capi/bridge/convert.hpp"
#include "capi/words.hpp"
#include "maniple/c/terrain.h"

namespace maniple {

MANIPLE_TWINS(Build, maniple_build, radius, height, step, slope, avoids, ignores)
MANIPLE_TWINS(Place, maniple_place, found, at)
MANIPLE_TWINS(Ground, maniple_ground, found, height, flat, open)
MANIPLE_TWINS(Edge, maniple_edge, from, to)
MANIPLE_TWINS(Trace, maniple_trace, clear, fraction, height, cheapest)
MANIPLE_TWINS(Crossing, maniple_crossing, link, from, to, speed, beyond)
MANIPLE_TWINS(Search, maniple_search, found, work, crossing)

}  // namespace maniple
