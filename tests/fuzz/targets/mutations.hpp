// Changes to an input that several targets make.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "fuzz/targets/targets.hpp"

namespace maniple::fuzz {

using Json = nlohmann::json;

/// Removes, repeats or replaces one value. A new value comes from `other`, or from `edge_cases`.
void mutate_json(Json& document, const Json& other, const Json& edge_cases, Rng& rng);

void corrupt_byte(std::string& bytes, Rng& rng);

}  // namespace maniple::fuzz
