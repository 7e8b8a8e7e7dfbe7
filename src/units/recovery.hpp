// What a walker does when it gets no further: it yields, then tries a detour, then gives up once.
#pragma once

#include "units/units.hpp"

namespace maniple {

/// Seconds for which neither the walker nor the queue that it is in has got any further.
float stalled_for(const Units& units, Row row);

/// Takes the next remedy that is due. For one that is stuck without a move, tries again once the way is
/// clear.
void recover(Units& units, Row row, Surveyor& surveyor);

}  // namespace maniple
