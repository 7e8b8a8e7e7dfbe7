// Changes to an input that several targets make.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "fuzz/targets/targets.hpp"

namespace maniple::fuzz {

using Json = nlohmann::json;

/// Removes, repeats or replaces one value. A new one comes from `other`, or from the list of odd ones.
void mutate_json(Json& document, const Json& other, const Json& odd_values, Luck& luck);

void spoil_byte(std::string& bytes, Luck& luck);

}  // namespace maniple::fuzz
