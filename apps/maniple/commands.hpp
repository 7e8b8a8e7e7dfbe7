// The subcommands, apart from the parsing of their flags.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "maniple/mesh.hpp"

namespace maniple::cli {

enum class Exit : std::uint8_t { success = 0, expectation_failed = 1, bad_input = 2 };

struct RunFlags {
  std::string scene;
  bool json = false;
  std::string trace;
  std::uint64_t trace_every = 1;
  std::string events;
  int threads = 0;  ///< 0 for one on each core.
  std::optional<std::uint64_t> seed;
  std::optional<double> duration;
};

struct InspectFlags {
  std::string level;
  ImportDef import;
  float slope = 45;
  bool json = false;
};

Exit run(const RunFlags& flags);
Exit inspect(const InspectFlags& flags);

}  // namespace maniple::cli
