// Single path queries, beside Detour's on the same navmesh.
#pragma once

#include "ground.hpp"

namespace maniple::bench {

void print_query_heading();
/// Prints rows of a Markdown table: one for each range of distances that the level has room for.
void compare_queries(TestGround& ground);
/// Prints the memory that each library holds for the level and for its searches.
void compare_memory(TestGround& ground);

}  // namespace maniple::bench
