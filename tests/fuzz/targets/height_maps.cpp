// An input for `height_map` is a PNG, or else a letter that picks the form of a RAW file, and then that file.
#include <zlib.h>

#include <array>
#include <bit>
#include <cmath>

#include "fuzz/targets/input_folder.hpp"
#include "fuzz/targets/meshes.hpp"
#include "fuzz/targets/mutations.hpp"
#include "import/png_files.hpp"
#include "level/import/common/byte_order.hpp"
#include "level/limits.hpp"
#include "maniple/grid_files.hpp"

namespace maniple::fuzz {
namespace {

constexpr std::size_t kPngSignatureBytes = 8;
constexpr std::size_t kPngWidthAt = 16;

std::uint64_t png_number(std::string_view file, std::size_t at) {
  return at + 4 > file.size() ? 0 : importer::unsigned_of(file.substr(at, 4), true);
}

/// The file with correct checksums, so that a changed chunk is read.
std::string resealed_png(std::string file) {
  // A chunk is its length, its type, its data, and a CRC of the last two.
  for (std::size_t at = kPngSignatureBytes; at + 12 + png_number(file, at) <= file.size();) {
    const auto covered = static_cast<uInt>(4 + png_number(file, at));
    const uLong crc = crc32(0, reinterpret_cast<const Bytef*>(&file[at + 4]), covered);
    at += 4 + covered;
    for (int shift = 24; shift >= 0; shift -= 8) file[at++] = static_cast<char>(crc >> shift);
  }
  return file;
}

std::string play_height_map(const std::string& name, std::string_view bytes, const HeightMapDef& def) {
  static const InputFolder kFolder;
  const std::string path = kFolder.write(name, bytes);
  Result<HeightField> field = load_height_field(path, def);
  if (!field) return refusal_of(path, field.error());
  require(field->columns >= 2 && field->rows >= 2, "a field has at least 2 by 2 heights");
  require(field->heights.size() == std::size_t{field->columns} * field->rows, "the heights fill the field");
  if (field->columns > 40 || field->rows > 40) return "too costly";
  const Vec3 far = {static_cast<float>(field->columns), 1, static_cast<float>(field->rows)};
  return play_level(make_level({}, {.cell = 1, .height_field = *std::move(field)}), {}, far);
}

std::string run_height_map(std::string_view input) {
  if (input.empty()) return "empty";
  if (input.starts_with("\x89PNG")) {
    // Within the limit, a header may ask for hundreds of megabytes, which is not a bug.
    const std::uint64_t claim = png_number(input, kPngWidthAt) * png_number(input, kPngWidthAt + 4);
    if (claim > 100'000 && claim <= kMostHeights) return "too costly";
    return play_height_map("a.png", resealed_png(std::string(input)), {.highest = 2});
  }
  const auto form = static_cast<unsigned char>(input.front());
  const auto has = [&](unsigned bit) { return (form & bit) != 0; };
  return play_height_map(has(1) ? "a.r32" : "a.r16", input.substr(1),
                         {.highest = 2,
                          .flip_columns = has(2),
                          .flip_rows = has(4),
                          .columns = has(8) ? 3U : 0U,
                          .big_endian = has(16)});
}

std::vector<std::string> height_map_seeds() {
  std::vector<std::string> seeds;
  for (PngDef def : {PngDef{}, PngDef{.bits = 8, .gamma = 0.45}, PngDef{.channels = 2, .interlaced = true},
                     PngDef{.channels = 3}, PngDef{.channels = 4, .bits = 8}}) {
    def.columns = 9;
    def.rows = 5;
    std::vector<unsigned> samples;
    for (unsigned pixel = 0; pixel < def.columns * def.rows; ++pixel)
      samples.insert(samples.end(), def.channels, pixel);
    seeds.push_back(png_of(def, samples));
  }
  const std::array<float, 9> floats = {0, 0.1F, 0.2F, 0, 0.1F, 0.2F, 0, 0.1F, NAN};
  const auto bytes = std::bit_cast<std::array<char, sizeof floats>>(floats);
  seeds.push_back('A' + std::string(bytes.begin(), bytes.end()));
  seeds.push_back('F' + std::string(32, '\x10'));
  seeds.push_back('X' + std::string(24, '\x20'));
  return seeds;
}

/// Bytes that are added or removed spoil a file's lengths, so most changes keep its size.
bool mutate_height_map(std::string& input, Rng& rng) {
  static const std::vector<std::string> kSeeds = height_map_seeds();
  if (rng() % 4 == 0) input = one_of(kSeeds, rng);
  if (rng() % 4 == 0) return false;
  corrupt_byte(input, rng);
  return true;
}

}  // namespace

Target height_map_target() { return {"height_map", run_height_map, height_map_seeds, mutate_height_map}; }

}  // namespace maniple::fuzz
