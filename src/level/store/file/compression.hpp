// Zstandard frames. A context is kept from one to the next, since most are so small that making one would
// take longer than the work.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <utility>
#include <vector>

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

namespace maniple::store {

using Bytes = std::vector<std::byte>;
using ByteView = std::span<const std::byte>;

/// Bytes that a frame may hold.
inline constexpr std::size_t kLargestBlock = 1U << 30U;

struct FreeContext {
  void operator()(ZSTD_CCtx_s* context) const;
  void operator()(ZSTD_DCtx_s* context) const;
};

/// Contexts that no thread is using.
template <class Context>
class ContextPool {
 public:
  using Owned = std::unique_ptr<Context, FreeContext>;

  /// Null if none can be made.
  Owned take(Context* (*make)()) {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) return Owned(make());
    Owned context = std::move(idle_.back());
    idle_.pop_back();
    return context;
  }

  void give_back(Owned context) {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(context));
  }

 private:
  std::mutex mutex_;
  std::vector<Owned> idle_;
};

/// May be used from several threads at once.
class Zstandard {
 public:
  /// Returns nothing if there are more bytes than a frame may hold.
  std::optional<Bytes> compress(ByteView bytes) const;
  /// Nothing if the frame is damaged.
  std::optional<Bytes> decompress(ByteView bytes) const;

 private:
  mutable ContextPool<ZSTD_CCtx_s> compressors_;
  mutable ContextPool<ZSTD_DCtx_s> decompressors_;
};

}  // namespace maniple::store
