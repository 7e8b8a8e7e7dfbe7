// Reads, writes and compares the pinned hashes, which are kept in a text file.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "maniple/result.hpp"

namespace maniple::bits {

struct Pin {
  std::string scenario;
  std::string moment;  ///< One word, such as "tick-30".
  std::uint64_t hash = 0;

  friend bool operator==(const Pin&, const Pin&) = default;
};

using Pins = std::vector<Pin>;

template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return *std::move(result);
}

/// Prints the first difference in each scenario.
bool are_same(const Pins& wanted, const Pins& found);

/// The whole of a `main`, for the arguments `[--write] PINS`. `play` returns the pins of one plain run.
/// `agrees` plays with every set of options, and prints what differs.
int check_or_write(const std::vector<std::string>& arguments, Pins (*play)(), bool (*agrees)(const Pins&));

}  // namespace maniple::bits
