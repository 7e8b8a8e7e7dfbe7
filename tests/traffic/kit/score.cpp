#include "traffic/kit/score.hpp"

#include <algorithm>

namespace maniple::traffic_kit {

Score& Score::operator+=(const Score& other) {
  starts += other.starts;
  flawless += other.flawless;
  at_rest += other.at_rest;
  bodies += other.bodies;
  on_place += other.on_place;
  moves += other.moves;
  arrived += other.arrived;
  failed += other.failed;
  arrival_times += other.arrival_times;
  shortest_times += other.shortest_times;
  last_arrival = std::max(last_arrival, other.last_arrival);
  reversals += other.reversals;
  overlap = std::max(overlap, other.overlap);
  ticks += other.ticks;
  step_seconds += other.step_seconds;
  hash = other.hash;
  return *this;
}

}  // namespace maniple::traffic_kit
