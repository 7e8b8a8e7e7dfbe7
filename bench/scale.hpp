// Maniple beside itself: at rest, in battle, at ten times the size and on two threads.
#pragma once

namespace maniple::bench {

/// Prints a Markdown table.
void measure_scale();

/// s of processor time for a tick of 10,000 crossing soldiers, which the other figures are counted in.
double crossing_tick();

}  // namespace maniple::bench
