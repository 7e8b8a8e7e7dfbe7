// The parts of the state that the services work on.
#pragma once

#include "ownership/ledger.hpp"
#include "ownership/resources.hpp"
#include "registry/registry.hpp"

namespace maniple {

struct ServiceContext {
  Ledger& ledger;
  Registry& registry;
  const Clock& clock;
};

}  // namespace maniple
