#include "level/import/maps/raw_heights.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <limits>

#include "level/import/common/bad_file.hpp"
#include "level/import/common/byte_order.hpp"
#include "level/import/common/read_file.hpp"
#include "level/import/maps/grid_size.hpp"
#include "level/limits.hpp"

namespace maniple::importer {
namespace {

HeightField field_for(std::uint64_t bytes, std::uint64_t sample_bytes, std::uint64_t columns) {
  const std::string size = with_commas(bytes);
  const std::uint64_t bits = 8 * sample_bytes;
  if (bytes % sample_bytes != 0) {
    throw BadFile(fmt::format("its {0} bytes are no whole number of {1}-bit samples; export it with {1} bits",
                              size, bits));
  }
  const std::uint64_t samples = bytes / sample_bytes;
  if (columns == 0) {
    columns = std::llround(std::sqrt(static_cast<double>(samples)));
    if (columns * columns == samples) return field_of_size(columns, columns);
    throw BadFile(fmt::format(
        "its {0} bytes are no square of {1}-bit samples; give its `columns`, or export it with {1} bits",
        size, bits));
  }
  if (samples % columns != 0) {
    throw BadFile(fmt::format("its {} samples do not fill rows of {}; set `columns` to the map's width",
                              with_commas(samples), with_commas(columns)));
  }
  return field_of_size(columns, samples / columns);
}

}  // namespace

HeightField read_raw_heights(const std::filesystem::path& path, RawSample sample, const HeightMapDef& def) {
  const std::size_t width = sample == RawSample::uint16 ? 2 : 4;
  const std::uint64_t size = std::filesystem::file_size(path);
  HeightField field = field_for(size, width, def.columns);
  const std::string bytes = read_file(path, "the file", size);
  for (std::size_t i = 0; i < field.heights.size(); ++i) {
    const std::uint32_t bits = unsigned_of(std::string_view(bytes).substr(i * width, width), def.big_endian);
    field.heights[i] = sample == RawSample::float32
                           ? std::bit_cast<float>(bits)
                           : static_cast<float>(bits) / std::numeric_limits<std::uint16_t>::max();
    if (std::isinf(field.heights[i])) {
      throw BadFile(fmt::format("the sample at ({}, {}) is infinite; make it a height, or a NaN for a hole",
                                i % field.columns, i / field.columns));
    }
  }
  return field;
}

}  // namespace maniple::importer
