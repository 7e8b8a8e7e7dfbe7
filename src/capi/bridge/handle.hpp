// The object behind a C handle, and the guard that keeps exceptions from leaving a C function.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string_view>

#include "capi/bridge/address_set.hpp"
#include "capi/bridge/fault.hpp"
#include "capi/bridge/heap.hpp"
#include "capi/bridge/scratch.hpp"

namespace maniple::capi {

/// Each kind has a `kNoun`, which is also the usual name of its parameter.
class Handle : public AddressEntry {
 public:
  explicit Handle(const char* noun) : noun_(noun) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  virtual ~Handle();

  /// Registers the handle, so that the host can name it by that address.
  void publish(const void* at);
  /// Throws unless the address is that of a live handle of that kind.
  static Handle& find(const void* at, const char* noun);

  /// Returns that function's scratch memory, cleared.
  Scratch& scratch(const char* function);

  /// The heap that holds the handle, and that its calls allocate from. Whoever deletes a handle must outlast
  /// it in holding this.
  std::shared_ptr<Heap> heap;
  /// A heap that holds some of its parts, though its own calls use the process's.
  std::shared_ptr<Heap> borrowed_heap;
  /// The handle that this one is a part of, or itself. The two are busy, and poisoned, together.
  Handle* whole = this;

 private:
  friend class Use;

  const char* noun_;
  std::atomic<int> users_ = 0;  ///< -1 while it is being changed.
  maniple_status poison_ = MANIPLE_OK;
  std::map<const char*, Scratch, std::less<>> scratches_;
};

enum class Access : std::uint8_t { read, change, destroy };

/// Keeps a callback from changing a handle under the call that made it.
class Use {
 public:
  Use(Handle& handle, Access access);
  Use(const Use&) = delete;
  Use& operator=(const Use&) = delete;
  ~Use();

  /// Runs the body on the handle's heap. If that is cut short in the middle of a change, the handle is
  /// poisoned.
  void run(const std::function<void()>& body);

 private:
  Handle& whole_;
  Access access_;
};

maniple_status run_guarded(const char* function, const std::function<void()>& body) noexcept;

/// Runs the body of the C function of that name, on the process's heap.
template <class Body>
maniple_status guarded(const char* function, const Body& body) {
  return run_guarded(function, std::cref(body));  // By reference, so that std::function does not allocate.
}

template <class Kind>
Kind& handle_at(const void* address) {
  return static_cast<Kind&>(Handle::find(address, Kind::kNoun));
}

/// Calls `body(handle)` within a C function.
template <class Kind, class Body>
void with(const void* address, Access access, const Body& body) {
  Kind& handle = handle_at<Kind>(address);
  const auto call = [&] { body(handle); };
  Use(handle, access).run(std::cref(call));
}

template <class Kind, class Body>
maniple_status reading(const char* function, const void* address, const Body& body) {
  return guarded(function, [&] { with<Kind>(address, Access::read, body); });
}

template <class Kind, class Body>
maniple_status changing(const char* function, const void* address, const Body& body) {
  return guarded(function, [&] { with<Kind>(address, Access::change, body); });
}

/// A handle that has been taken back from the host.
struct Reclaimed {
  std::shared_ptr<Heap> heap;
  std::unique_ptr<Handle> handle;
};

Reclaimed reclaim(Handle& handle);

template <class Kind>
maniple_status destroying(const char* function, const void* address) {
  return guarded(function, [&] { reclaim(handle_at<Kind>(address)); });
}

/// Hands a new handle to the host.
template <class Opaque>
Opaque* release_to_host(std::unique_ptr<Handle> handle) {
  handle->publish(handle.get());
  return reinterpret_cast<Opaque*>(handle.release());
}

}  // namespace maniple::capi
