// How a C call fails from within. `attempt` turns it into a status and a message.
#pragma once

#include <string>
#include <utility>

#include "maniple/c/base.h"
#include "maniple/result.hpp"

namespace maniple::capi {

/// It may be thrown only while nothing has been changed.
struct Fault {
  maniple_status status = MANIPLE_INVALID_ARGUMENT;
  std::string message;
};

[[noreturn]] void fail(maniple_status status, const std::string& message);
[[noreturn]] void fail(const Error& error);
/// As an invalid argument.
[[noreturn]] void reject(const std::string& message);
[[noreturn]] void reject_null(const char* name);

template <class T>
T take(Result<T> result) {
  if (!result) fail(result.error());
  return *std::move(result);
}

template <class T>
T* present(T* pointer, const char* name) {
  if (pointer == nullptr) reject_null(name);
  return pointer;
}

}  // namespace maniple::capi
