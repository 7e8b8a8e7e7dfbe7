// What it costs to take a world's state and to put it back.
#pragma once

#include <span>

namespace maniple::bench {

/// Prints a Markdown table, with a row for each number of soldiers.
void measure_snapshots(std::span<const int> sizes);

}  // namespace maniple::bench
