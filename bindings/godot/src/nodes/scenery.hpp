// The nodes that are no bodies: obstacles, areas, zones, links, markers, chargers, groups and added geometry.
#pragma once

namespace binding {

void register_scenery();

}  // namespace binding
