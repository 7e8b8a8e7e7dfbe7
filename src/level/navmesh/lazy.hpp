// A value that is made when it is first asked for, without a lock.
#pragma once

#include <atomic>
#include <memory>

namespace maniple::nav {

template <class T>
class Lazy {
 public:
  Lazy() = default;
  Lazy(const Lazy&) = delete;
  Lazy& operator=(const Lazy&) = delete;
  ~Lazy() { delete value_.load(); }

  /// `fill` initialises a new value. Threads that ask at once may each fill one, and all get the first.
  template <class Fill>
  const T& get(const Fill& fill) const {
    const T* first = value_.load(std::memory_order_acquire);
    if (first != nullptr) return *first;
    auto made = std::make_unique<T>();
    fill(*made);
    return value_.compare_exchange_strong(first, made.get()) ? *made.release() : *first;
  }

 private:
  mutable std::atomic<const T*> value_ = nullptr;
};

}  // namespace maniple::nav
