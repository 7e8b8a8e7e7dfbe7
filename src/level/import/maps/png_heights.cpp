// libpng's simple interface converts gamma and multiplies by alpha, so this uses the full one.
#include "level/import/maps/png_heights.hpp"

#include <fmt/core.h>
#include <png.h>

#include <array>
#include <csetjmp>
#include <limits>
#include <new>
#include <span>
#include <vector>

#include "level/import/common/bad_file.hpp"
#include "level/import/maps/grid_size.hpp"

namespace maniple::importer {
namespace {

class PngReader {
 public:
  explicit PngReader(std::string_view bytes)
      : rest_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, const char*) {})),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) {
      png_destroy_read_struct(&png_, nullptr, nullptr);
      throw std::bad_alloc();
    }
    png_set_read_fn(png_, this, on_read);
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  /// libpng fails by a jump back to here, so `calls` may own nothing that has a destructor.
  template <class Calls>
  void run(const Calls& calls) {
    if (setjmp(png_jmpbuf(png_)) != 0) throw damaged(fmt::format("the PNG is faulty ({})", fault_.data()));
    calls(png_, info_);
  }

 private:
  static void on_error(png_structp png, const char* message) {
    auto& fault = static_cast<PngReader*>(png_get_error_ptr(png))->fault_;
    std::string_view(message).copy(fault.data(), fault.size() - 1);
    png_longjmp(png, 1);
  }

  static void on_read(png_structp png, png_bytep into, std::size_t count) {
    std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
    if (count > rest.size()) png_error(png, "it ends early");
    rest.remove_prefix(rest.copy(reinterpret_cast<char*>(into), count));
  }

  std::string_view rest_;
  std::array<char, 256> fault_ = {};
  png_structp png_;
  png_infop info_;
};

/// The pixels that come together in a file: all of them, or one pass of an interlaced one.
struct PngPass {
  int first_column = 0;
  int first_row = 0;
  int column_step = 1;
  int row_step = 1;
};

std::vector<PngPass> passes_of(bool is_interlaced) {
  if (!is_interlaced) return {PngPass{}};
  std::vector<PngPass> passes(PNG_INTERLACE_ADAM7_PASSES);
  for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
    passes[pass] = {PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass), PNG_PASS_COL_OFFSET(pass),
                    PNG_PASS_ROW_OFFSET(pass)};
  }
  return passes;
}

/// The height of a pixel with 16 bits to a channel: grey or RGB, and perhaps alpha.
float height_of(std::span<const png_byte> pixel, std::size_t column, std::size_t row) {
  const std::size_t channels = pixel.size() / 2;
  const auto channel = [&](std::size_t index) { return png_get_uint_16(&pixel[2 * index]); };
  if (channels % 2 == 0 && channel(channels - 1) == 0) return std::numeric_limits<float>::quiet_NaN();
  if (channels >= 3 && (channel(0) != channel(1) || channel(0) != channel(2))) {
    throw BadFile(fmt::format("the pixel at ({}, {}) is not grey; export the heights as a 16-bit grey PNG",
                              column, row));
  }
  return static_cast<float>(channel(0)) / std::numeric_limits<std::uint16_t>::max();
}

}  // namespace

HeightField read_png_heights(std::string_view bytes) {
  PngReader reader(bytes);
  png_uint_32 columns = 0;
  png_uint_32 rows = 0;
  int interlace = PNG_INTERLACE_NONE;
  reader.run([&](png_structp png, png_infop info) {
    // Text and profiles are of no use, and may unpack to any size.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);
    png_get_IHDR(png, info, &columns, &rows, nullptr, nullptr, &interlace, nullptr, nullptr);
  });
  HeightField field = field_of_size(columns, rows);

  std::size_t pixel_bytes = 0;
  reader.run([&](png_structp png, png_infop info) {
    png_set_expand_16(png);
    png_read_update_info(png, info);
    pixel_bytes = std::size_t{2} * png_get_channels(png, info);
  });
  std::vector<png_byte> line(columns * pixel_bytes);
  for (const PngPass& pass : passes_of(interlace != PNG_INTERLACE_NONE)) {
    if (static_cast<png_uint_32>(pass.first_column) >= columns) continue;
    for (std::size_t row = pass.first_row; row < rows; row += pass.row_step) {
      reader.run([&](png_structp png, png_infop) { png_read_row(png, line.data(), nullptr); });
      std::span<const png_byte> pixels = line;
      for (std::size_t column = pass.first_column; column < columns; column += pass.column_step) {
        field.heights[row * columns + column] = height_of(pixels.first(pixel_bytes), column, row);
        pixels = pixels.subspan(pixel_bytes);
      }
    }
  }
  reader.run([](png_structp png, png_infop) { png_read_end(png, nullptr); });
  return field;
}

}  // namespace maniple::importer
