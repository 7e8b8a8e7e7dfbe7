// How many bodies of human size get through doors and corridors.
#pragma once

namespace maniple::bench {

/// Prints the steady flow through doors of 1 to 5 m, and through two-way corridors.
void measure_flow();

}  // namespace maniple::bench
