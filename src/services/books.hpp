// What every service works with.
#pragma once

#include "ownership/aspects.hpp"
#include "ownership/ledger.hpp"
#include "registry/registry.hpp"

namespace maniple {

struct Books {
  Ledger& ledger;
  Registry& registry;
  const Clock& clock;
};

}  // namespace maniple
