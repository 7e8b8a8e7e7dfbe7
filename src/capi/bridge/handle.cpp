#include "capi/bridge/handle.hpp"

#include <cstring>
#include <new>
#include <stdexcept>
#include <string>

#include "maniple/c/defs.h"

namespace maniple::capi {
namespace {

constexpr const char* kNoMemory = "there is no memory left; destroy what was being changed, and free some";

MANIPLE_READY_AT_LOAD AddressSet handles;
thread_local std::string last_message;
thread_local const char* last_error = "";

thread_local const char* last_reason = "";
thread_local Cause last_cause = Cause::unspecified;
thread_local std::string last_field;

maniple_status note(const char* function, maniple_status status, const char* reason,
                    Cause cause = Cause::unspecified, const char* field = "") noexcept {
  last_cause = cause;
  last_field.clear();
  try {
    last_field.assign(field);
    last_message.assign(function).append(": ").append(reason);
    last_error = last_message.c_str();
    last_reason = last_error + (last_message.size() - std::strlen(reason));
  } catch (const std::bad_alloc&) {
    last_error = last_reason = kNoMemory;
  }
  return status;
}

}  // namespace

Handle::~Handle() {
  if (address != nullptr) handles.remove(address);
}

void Handle::publish(const void* at) {
  address = at;
  handles.add(*this);
}

Handle& Handle::find(const void* at, const char* noun) {
  auto* handle = static_cast<Handle*>(handles.find(not_null(at, noun)));
  if (handle == nullptr) reject(std::string("the ") + noun + " was destroyed, or never made by this library");
  if (std::strcmp(handle->noun_, noun) != 0)
    reject(std::string("a ") + handle->noun_ + " was given where a " + noun + " is needed");
  return *handle;
}

Scratch& Handle::scratch(const char* function) {
  Scratch& found = scratches_[function];
  found.clear();
  return found;
}

Use::Use(Handle& handle, Access access) : whole_(*handle.whole), access_(access) {
  int users = whole_.users_.load();
  const bool is_free = access == Access::read ? users >= 0 : users == 0;
  if (!is_free || !whole_.users_.compare_exchange_strong(users, access == Access::read ? users + 1 : -1)) {
    fail(MANIPLE_BUSY,
         std::string("the ") + whole_.noun_ + " is in the middle of a call; do this after that has returned");
  }
}

Use::~Use() { whole_.users_ += access_ == Access::read ? -1 : 1; }

void Use::run(const std::function<void()>& body) {
  if (whole_.poison_ != MANIPLE_OK) {
    fail(whole_.poison_, std::string("an earlier call left the ") + whole_.noun_ +
                             " half changed; destroy it, and make another");
  }
  const auto poison = [this](maniple_status status) {
    if (access_ == Access::change) whole_.poison_ = status;
  };
  try {
    const HeapScope scope(whole_.heap.get());
    body();
  } catch (const Fault&) {
    throw;
  } catch (const std::bad_alloc&) {
    poison(MANIPLE_OUT_OF_MEMORY);
    throw;
  } catch (...) {
    poison(MANIPLE_INTERNAL_ERROR);
    throw;
  }
}

Reclaimed reclaim(Handle& handle) {
  if (handle.whole != &handle) reject("it is part of a stage; destroy the stage instead");
  const Use alone(handle, Access::destroy);
  // Unregister it before its destructor runs, since that may call the host.
  handles.remove(handle.address);
  handle.address = nullptr;
  return {handle.heap, std::unique_ptr<Handle>(&handle)};
}

maniple_status run_guarded(const char* function, const std::function<void()>& body) noexcept {
  const HeapScope process(nullptr);
  try {
    body();
    return MANIPLE_OK;
  } catch (const Fault& fault) {
    return note(function, fault.status, fault.message.c_str(), fault.cause, fault.field.c_str());
  } catch (const std::bad_alloc&) {
    return note(function, MANIPLE_OUT_OF_MEMORY, kNoMemory);
  } catch (const std::exception& error) {
    return note(function, MANIPLE_INTERNAL_ERROR, error.what());
  } catch (...) {
    return note(function, MANIPLE_INTERNAL_ERROR, "a callback threw an exception; catch it there");
  }
}

}  // namespace maniple::capi

const char* maniple_last_error() { return maniple::capi::last_error; }

const char* maniple_last_error_reason() { return maniple::capi::last_reason; }

maniple_cause maniple_last_error_cause() { return static_cast<maniple_cause>(maniple::capi::last_cause); }

const char* maniple_last_error_field() { return maniple::capi::last_field.c_str(); }
