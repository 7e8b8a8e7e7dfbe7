#include "viewer/compressor.hpp"

#include <array>
#include <cstdint>
#include <new>

namespace maniple::cli {
namespace {

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t start = 0; start < bytes.size(); start += 3) {
    const std::string_view group = bytes.substr(start, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < group.size(); ++i)
      bits |= std::uint32_t{static_cast<unsigned char>(group[i])} << (16 - (8 * i));
    for (std::size_t i = 0; i < 4; ++i)
      text += i <= group.size() ? kDigits[(bits >> (18 - (6 * i))) & 63U] : '=';
  }
  return text;
}

}  // namespace

Compressor::Compressor() {
  if (deflateInit(&stream_, Z_DEFAULT_COMPRESSION) != Z_OK) throw std::bad_alloc();
}

Compressor::~Compressor() { deflateEnd(&stream_); }

std::string Compressor::compress(std::string bytes, bool is_last) {
  stream_.next_in = reinterpret_cast<Bytef*>(bytes.data());
  stream_.avail_in = static_cast<uInt>(bytes.size());
  std::array<char, 16384> piece{};
  do {
    stream_.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream_.avail_out = piece.size();
    deflate(&stream_, is_last ? Z_FINISH : Z_NO_FLUSH);
    deflated_.append(piece.data(), piece.size() - stream_.avail_out);
  } while (stream_.avail_out == 0);

  const std::size_t ready = deflated_.size() - (is_last ? 0 : deflated_.size() % 3);
  std::string text = base64(std::string_view(deflated_).substr(0, ready));
  deflated_.erase(0, ready);
  return text;
}

}  // namespace maniple::cli
