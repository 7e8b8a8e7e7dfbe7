// The JSON that several commands write.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "maniple/scene.hpp"

namespace maniple::cli {

using Json = nlohmann::ordered_json;

/// On one line. Text that is not UTF-8, as a path may be, is replaced.
std::string json_text(const Json& value);
/// Prints `json_text` and a line feed on standard output.
void print_json(const Json& value);

/// To four decimals, as in the trace; a float's further digits are noise.
double rounded(double value);
/// With the fewest digits that read back as this float: 0.4, and not 0.4000000059604645.
Json shortest(float value);

/// `[x, y, z]`, rounded.
Json point_json(Vec3 point);
Json event_json(const SceneEvent& event);

}  // namespace maniple::cli
