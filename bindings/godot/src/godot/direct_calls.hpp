// The engine's methods that are called for each node or each event. A call by name costs ten times as much.
// All take null for an object, and then do nothing.
#pragma once

#include "godot/variant.hpp"

namespace gd {

bool is_inside_tree(GDExtensionObjectPtr node);
/// The identity outside the tree, where a node has no global transform.
Transform global_transform(GDExtensionObjectPtr node_3d);
void set_global_transform(GDExtensionObjectPtr node_3d, const Transform& transform);
void reset_physics_interpolation(GDExtensionObjectPtr node);
/// Whether the object has that signal, and anything is connected to it.
bool is_listened_to(GDExtensionObjectPtr object, const Name& signal);
/// What Godot does for a new object once its extension has made it.
void post_initialise(GDExtensionObjectPtr object);

}  // namespace gd
