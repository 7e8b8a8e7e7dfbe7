#include "import/png_files.hpp"

#include <png.h>

#include <array>

namespace maniple {

std::string png_of(const PngDef& def, const std::vector<unsigned>& samples) {
  constexpr std::array kTypes = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                                 PNG_COLOR_TYPE_RGB_ALPHA};
  std::string file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp to, png_bytep bytes, std::size_t count) {
    static_cast<std::string*>(png_get_io_ptr(to))->append(bytes, bytes + count);
  };
  png_set_write_fn(png, &file, append, [](png_structp) {});
  png_set_IHDR(png, info, def.columns, def.rows, def.bits, kTypes.at(def.channels - 1),
               def.interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE, 0, 0);
  if (def.gamma != 0) png_set_gAMA(png, info, def.gamma);
  png_write_info(png, info);

  std::vector<png_byte> bytes;
  for (const unsigned sample : samples) {
    if (def.bits == 16) bytes.push_back(static_cast<png_byte>(sample >> 8U));
    bytes.push_back(static_cast<png_byte>(sample));
  }
  if (bytes.empty()) {
    png_write_chunk(png, reinterpret_cast<png_const_bytep>("IDAT"), nullptr, 0);
  } else {
    std::vector<png_bytep> rows(def.rows);
    for (std::size_t row = 0; row < def.rows; ++row) rows[row] = &bytes[row * bytes.size() / def.rows];
    png_write_image(png, rows.data());
    png_write_end(png, info);
  }
  png_destroy_write_struct(&png, &info);
  return file;
}

}  // namespace maniple
