// Zstandard frames. A context is kept from one to the next, since most are so small that making one would
// take longer than the work.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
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

class Compressor {
 public:
  Compressor();

  /// Nothing for more than a frame may hold.
  std::optional<Bytes> compress(ByteView bytes);

 private:
  std::unique_ptr<ZSTD_CCtx_s, FreeContext> context_;
};

/// May be used from several threads at once.
class Decompressor {
 public:
  /// Nothing if the frame is damaged.
  std::optional<Bytes> decompress(ByteView bytes) const;

 private:
  using Context = std::unique_ptr<ZSTD_DCtx_s, FreeContext>;

  Context take_context() const;

  mutable std::mutex mutex_;
  mutable std::vector<Context> idle_;
};

}  // namespace maniple::store
