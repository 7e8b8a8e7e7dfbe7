// How a C call fails from within. `guarded` turns it into a status and a message.
#pragma once

#include <string>
#include <utility>

#include "maniple/c/base.h"
#include "maniple/result.hpp"

namespace maniple::capi {

/// A `Fault` may be thrown only while nothing has been changed.
struct Fault {
  maniple_status status = MANIPLE_INVALID_ARGUMENT;
  std::string message;
  Cause cause = Cause::unspecified;
  std::string field = {};
};

[[noreturn]] void fail(maniple_status status, const std::string& message);
[[noreturn]] void fail(const Error& error);
/// Fails with MANIPLE_INVALID_ARGUMENT.
[[noreturn]] void reject(const std::string& message);
[[noreturn]] void reject_null(const char* name);

template <class T>
T take(Result<T> result) {
  if (!result) fail(result.error());
  return *std::move(result);
}

/// For a call that cannot fail.
template <class T>
T take(T value) {
  return value;
}

template <class T>
T* not_null(T* pointer, const char* name) {
  if (pointer == nullptr) reject_null(name);
  return pointer;
}

}  // namespace maniple::capi
