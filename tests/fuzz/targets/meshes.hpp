// What the targets for the files of levels share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "import/glb_file.hpp"
#include "maniple/level.hpp"

namespace maniple::fuzz {

/// The input without a first line that starts with "# ", where a kept input has its verdict.
std::string_view without_verdict_line(std::string_view input);

/// Writes the bytes to a file of this name, beside a buffer `floor.bin` that holds `floor_bytes()`, and reads
/// that.
Result<Mesh> read_mesh(const std::string& name, std::string_view bytes);
/// Judges and bakes what was read, and gives the verdict.
std::string play_mesh(Result<Mesh> mesh);
/// Bakes a level, asks it about two places, and gives the verdict.
std::string play_level(Result<Level> level, Vec3 near, Vec3 far);
/// The message, which must name the file.
std::string refusal_of(const std::string& path, const Error& error);

/// The four corners of a floor as floats, and then its six indices in 16 bits.
std::string floor_bytes();

/// With one mesh, which is this Draco stream.
std::string glb_of_draco(std::string_view stream);

/// One for each way that a glTF can hold triangles.
std::vector<std::string> gltf_seeds();
/// Bare streams, from each of the encoder's methods.
std::vector<std::string> draco_seeds();

}  // namespace maniple::fuzz
