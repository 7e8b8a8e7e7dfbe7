// Hashes of plain data, which are the same on every machine.
#pragma once

#include <cstdint>

namespace maniple {

struct Mesh;
struct State;

std::uint64_t hash_of(const State& state);
std::uint64_t hash_of(const Mesh& mesh);

}  // namespace maniple
