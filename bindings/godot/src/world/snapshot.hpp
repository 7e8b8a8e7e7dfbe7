// ManipleSnapshot: all of a world's state at one tick.
#pragma once

#include <maniple/maniple.h>

#include "godot/instance.hpp"

namespace binding {

class Snapshot : public gd::Instance {
 public:
  static void register_class();

  Snapshot() { maniple_snapshot_create(&handle_); }
  Snapshot(const Snapshot&) = delete;
  Snapshot& operator=(const Snapshot&) = delete;
  ~Snapshot() override { maniple_snapshot_destroy(handle_); }

  maniple_snapshot* handle() const { return handle_; }

 private:
  maniple_snapshot* handle_ = nullptr;
};

}  // namespace binding
