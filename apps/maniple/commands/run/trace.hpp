// The trace: a CSV row for each body at each traced tick.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "io/output.hpp"
#include "maniple/scene.hpp"

namespace maniple::cli {

class Trace {
 public:
  static constexpr std::string_view kHeader = "tick,name,x,y,z,facing_x,facing_z\n";

  /// Writes the living bodies in the scene's order, whatever order the world keeps them in.
  void write_tick(const Stage& stage, OutputFile& file);

 private:
  std::vector<std::string> cells_;   // The name of each of the stage's bodies, quoted as CSV needs.
  std::vector<std::uint32_t> rows_;  // By `Id::index`: where the body is in the world's arrays.
  std::string text_;
};

}  // namespace maniple::cli
