// How long slots take to give out, and how near to the best they are.
#pragma once

namespace maniple::bench {

/// Prints a Markdown table.
void measure_slots();

}  // namespace maniple::bench
