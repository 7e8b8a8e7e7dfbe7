#include "level/store/file/compression.hpp"

#include <zstd.h>

#include <utility>

namespace maniple::store {
namespace {

constexpr int kCompressionLevel = 5;

}  // namespace

void FreeContext::operator()(ZSTD_CCtx* context) const { ZSTD_freeCCtx(context); }
void FreeContext::operator()(ZSTD_DCtx* context) const { ZSTD_freeDCtx(context); }

std::optional<Bytes> Zstandard::compress(ByteView bytes) const {
  if (bytes.size() > kLargestBlock) return std::nullopt;
  auto context = compressors_.take(ZSTD_createCCtx);
  if (!context) return std::nullopt;
  Bytes packed(ZSTD_compressBound(bytes.size()));
  const std::size_t size = ZSTD_compressCCtx(context.get(), packed.data(), packed.size(), bytes.data(),
                                             bytes.size(), kCompressionLevel);
  compressors_.give_back(std::move(context));
  if (ZSTD_isError(size) != 0) return std::nullopt;
  return Bytes(packed.begin(), packed.begin() + static_cast<std::ptrdiff_t>(size));
}

std::optional<Bytes> Zstandard::decompress(ByteView bytes) const {
  // Zstandard's codes for an unknown size and for an error are huge too.
  const unsigned long long size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  if (size > kLargestBlock) return std::nullopt;
  auto context = decompressors_.take(ZSTD_createDCtx);
  if (!context) return std::nullopt;
  Bytes plain(static_cast<std::size_t>(size));
  const std::size_t made =
      ZSTD_decompressDCtx(context.get(), plain.data(), plain.size(), bytes.data(), bytes.size());
  decompressors_.give_back(std::move(context));
  if (made != size) return std::nullopt;
  return plain;
}

}  // namespace maniple::store
