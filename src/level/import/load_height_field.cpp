#include <fmt/core.h>

#include <cmath>

#include "files/utf8_path.hpp"
#include "level/import/common/catch_errors.hpp"
#include "level/import/common/file_format.hpp"
#include "level/import/common/read_file.hpp"
#include "level/import/maps/flips.hpp"
#include "level/import/maps/png_heights.hpp"
#include "level/import/maps/raw_heights.hpp"
#include "level/limits.hpp"
#include "maniple/grid_files.hpp"

namespace maniple {
namespace importer {
namespace {

HeightField read_samples(const std::filesystem::path& path, const HeightMapDef& def) {
  const bool is_png = read_file(path, "the file", kSignatureBytes).starts_with(kPngSignature);
  const std::string extension = lower_case_extension(path);
  if (is_png) {
    if (def.columns != 0 || def.big_endian) {
      throw BadFile(fmt::format("`{}` is for a RAW file, and this is a PNG; leave it out",
                                def.big_endian ? "big_endian" : "columns"));
    }
    return read_png_heights(read_file(path, "the file", kMostMeshBytes));
  }
  if (extension == ".png") throw BadFile("this is not a PNG; export the heights as a 16-bit grey PNG");
  if (!is_height_map_extension(extension)) {
    throw BadFile(
        "only .png, .raw, .r16 and .r32 height maps can be read; export the heights as a 16-bit grey PNG");
  }
  return read_raw_heights(path, extension == ".r32" ? RawSample::float32 : RawSample::uint16, def);
}

HeightField read_height_field(const std::filesystem::path& path, const HeightMapDef& def) {
  HeightField field = read_samples(path, def);
  const double range = double{def.highest} - def.lowest;
  for (float& height : field.heights) height = static_cast<float>(def.lowest + range * height);
  if (def.flip_columns) flip_columns(field.heights, field.columns);
  if (def.flip_rows) flip_rows(field.heights, field.columns);
  field.origin = def.origin;
  field.column_spacing = def.spacing;
  field.row_spacing = def.row_spacing == 0 ? def.spacing : def.row_spacing;
  return field;
}

}  // namespace
}  // namespace importer

Result<HeightField> load_height_field(const std::string& path, const HeightMapDef& def) {
  if (!std::isfinite(def.highest - def.lowest) || def.highest <= def.lowest) {
    return Error{
        ErrorCode::invalid_argument,
        fmt::format("{}: `highest` is {}, and must be above `lowest`, which is {}; a height map has no "
                    "scale of its own, so give the heights of white and black in metres",
                    path, def.highest, def.lowest)};
  }
  return importer::catch_errors(path, "the heights do not fit in memory; export a smaller map",
                                [&] { return importer::read_height_field(files::to_path(path), def); });
}

bool is_height_map(const std::string& path) {
  return importer::is_height_map_extension(importer::lower_case_extension(files::to_path(path)));
}

}  // namespace maniple
