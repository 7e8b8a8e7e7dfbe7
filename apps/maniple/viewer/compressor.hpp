// Bytes to text that is safe inside HTML: deflate, which browsers undo by themselves, then Base64.
#pragma once

#include <zlib.h>

#include <string>
#include <string_view>

namespace maniple::cli {

class Compressor {
 public:
  Compressor();
  Compressor(const Compressor&) = delete;
  Compressor& operator=(const Compressor&) = delete;
  ~Compressor();

  /// Gives as much of the text as is ready; with `is_last`, all the rest.
  std::string compress(std::string bytes, bool is_last);

 private:
  z_stream stream_{};
  std::string deflated_;  // Between calls, the bytes short of a Base64 group.
};

}  // namespace maniple::cli
