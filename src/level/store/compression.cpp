#include "level/store/compression.hpp"

#include <zstd.h>

#include <utility>

namespace maniple::store {
namespace {

constexpr int kCompressionLevel = 5;

}  // namespace

void FreeContext::operator()(ZSTD_CCtx* context) const { ZSTD_freeCCtx(context); }
void FreeContext::operator()(ZSTD_DCtx* context) const { ZSTD_freeDCtx(context); }

Compressor::Compressor() : context_(ZSTD_createCCtx()) {}

std::optional<Bytes> Compressor::compress(ByteView bytes) {
  if (bytes.size() > kLargestBlock || !context_) return std::nullopt;
  Bytes packed(ZSTD_compressBound(bytes.size()));
  const std::size_t size = ZSTD_compressCCtx(context_.get(), packed.data(), packed.size(), bytes.data(),
                                             bytes.size(), kCompressionLevel);
  if (ZSTD_isError(size) != 0) return std::nullopt;
  packed.resize(size);
  return packed;
}

Decompressor::Context Decompressor::take_context() const {
  const std::scoped_lock lock(mutex_);
  if (idle_.empty()) return Context(ZSTD_createDCtx());
  Context context = std::move(idle_.back());
  idle_.pop_back();
  return context;
}

std::optional<Bytes> Decompressor::decompress(ByteView bytes) const {
  // Its codes for an unknown size and for an error are huge too.
  const unsigned long long size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  if (size > kLargestBlock) return std::nullopt;
  Context context = take_context();
  if (!context) return std::nullopt;
  Bytes plain(static_cast<std::size_t>(size));
  const std::size_t made =
      ZSTD_decompressDCtx(context.get(), plain.data(), plain.size(), bytes.data(), bytes.size());
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(context));
  if (made != size) return std::nullopt;
  return plain;
}

}  // namespace maniple::store
