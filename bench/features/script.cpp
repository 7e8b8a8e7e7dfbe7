#include "script.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

namespace maniple::bench {

Script::Script() {
  for (int i = 0; i < kEmptyLaps; ++i) text_ += "start\nstop\n";
}

int Script::profile(const Profile& profile) {
  call("profile", profile.radius, profile.height, profile.speed, profile.operation, profile.disposition,
       profile.role, profile.shield, profile.hearing);
  return profiles_++;
}

void Script::triangles(const Mesh& mesh) {
  for (const auto& [a, b, c] : mesh.triangles)
    call("triangle", mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]);
}

void Script::close() {
  call("close");
  things_ = 0;
}

void Script::begin_counting_memory() {
  // The first call forgets the peak so far, and so the second gives what is held now.
  call("memory");
  call("memory");
}

void Script::finish() {
  call("memory");
  call("census");
  if (evidence.under_way || evidence.overlap) call("list_bodies");
}

void Script::play(int ticks, std::string_view row) {
  for (int tick = 0; tick < ticks; ++tick) {
    if (row.empty()) {
      call("step");
    } else {
      lap(row, [&] { call("step"); });
    }
  }
}

void Script::put(double number) { fmt::format_to(std::back_inserter(text_), " {}", number); }

void Script::put(Vec3 point) {
  for (const float number : {point.x, point.y, point.z}) put(number);
}

void Script::put(const Volume& volume) {
  put(volume.at);
  put(volume.facing);
  put(Vec3{volume.length, volume.width, volume.height});
}

void Script::put(const std::string& path) { text_ += '\t' + path; }

void Script::note_lap(std::string_view row) {
  const auto found = std::ranges::find(rows_, row);
  row_of_lap_.push_back(found - rows_.begin());
  if (found == rows_.end()) rows_.emplace_back(row);
}

}  // namespace maniple::bench
