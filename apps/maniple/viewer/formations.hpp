// Formations as the page sees them.
#pragma once

#include "io/json.hpp"
#include "maniple/scene.hpp"

namespace maniple::cli {

/// Each formation that exists, with its state, its containment and the shields that are up.
Json formations_json(const Stage& stage);

}  // namespace maniple::cli
