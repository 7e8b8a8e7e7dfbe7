// What planning costs a whole world, through its public calls.
#pragma once

#include "ground.hpp"

namespace maniple::bench {

/// Each of these functions prints a few lines.
void measure_orders(TestGround& ground, int count);
void measure_followers(TestGround& ground, int count);
void measure_doors();

}  // namespace maniple::bench
