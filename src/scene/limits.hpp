// How much a scene may hold. Each is far above real use, and keeps a wrong file from taking all memory.
#pragma once

#include <cstddef>

#include "base/limits.hpp"
#include "files/input_file.hpp"

namespace maniple::scene {

using files::kMebibyte;

/// The size of a scene or a catalogue.
inline constexpr std::size_t kMostFileBytes = 32 * kMebibyte;
/// A file of slots is read again for each order that names it.
inline constexpr std::size_t kMostSlotsBytes = kMebibyte;
/// The depth of brackets within brackets, and the number of parts of a dotted key.
inline constexpr std::size_t kMostNesting = 32;
inline constexpr std::size_t kMostValues = 2'000'000;
/// Tables of all kinds together: actors, orders, boxes and so on.
inline constexpr std::size_t kMostTables = 250'000;
/// The parser searches a list of the tables that dotted keys make.
inline constexpr std::size_t kMostDottedKeys = 100'000;
inline constexpr std::size_t kMostTextBytes = 4096;
/// Every soldier has a copy of its squad's name.
inline constexpr std::size_t kMostNameBytes = 256;
inline constexpr std::size_t kMostProfiles = 1000;
inline constexpr std::size_t kMostReactions = 10'000;

}  // namespace maniple::scene
