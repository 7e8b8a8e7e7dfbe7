// One call of the C API that a script makes through a generated method.
#pragma once

#include <maniple/maniple.h>

#include "status.hpp"

namespace binding {

class Member;

class ScriptCall {
 public:
  /// `self` is a ManipleWorld or a ManipleNode. If it is not ready, this pushes an error and `run` will fail.
  ScriptCall(gd::Instance& self, const char* method);

  /// Of the node that the method is called on.
  maniple_id id() const;
  /// Of a node that is an argument. If it is not in this world, this pushes an error and `run` will fail.
  maniple_id id_of(const gd::Variant& node);

  template <class Function, class... Arguments>
  bool run(Function function, Arguments... arguments) const {
    return handle_ != nullptr && succeeded(*self_, method_, function(handle_, arguments...));
  }

 private:
  gd::Instance* self_;
  Member* member_;  ///< Null for a world.
  const char* method_;
  maniple_world* handle_ = nullptr;  ///< Null once the call cannot be made.
};

/// A script leaves an optional vector out by passing zero.
inline maniple_optional_vec3 optional_vec3(gd::Vec3 value) { return {value != gd::Vec3{}, value}; }

}  // namespace binding
