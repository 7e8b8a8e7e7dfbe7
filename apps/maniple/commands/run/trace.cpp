#include "commands/run/trace.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>

namespace maniple::cli {
namespace {

constexpr std::size_t kFlushAt = 65536;  // bytes

// A spreadsheet would run such a cell, so it gets an apostrophe. So does a name that starts with an
// apostrophe, so that dropping the first always gives the name back.
bool looks_like_a_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r\n'").find(text[first]) != std::string_view::npos;
}

std::string csv_cell(const std::string& name) {
  std::string text = looks_like_a_formula(name) ? '\'' + name : name;
  // Some locales split on a semicolon or a tab.
  if (text.find_first_of(",;\"\t\r\n") == std::string::npos && !text.starts_with(' ') && !text.ends_with(' '))
    return text;
  std::string cell = "\"";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

// Four decimals by whole-number arithmetic: several times faster than formatting a float, and never
// "-0.0000".
void append_cell(std::string& text, float value) {
  constexpr long long kScale = 10000;
  text += ',';
  if (!(std::abs(value) < 1e9F)) {
    text += std::to_string(value);
    return;
  }
  const long long scaled = std::llrint(static_cast<double>(value) * kScale);
  if (scaled < 0) text += '-';
  std::array<char, 24> digits{};
  char* const end = digits.data() + digits.size();
  char* const point = std::to_chars(digits.data(), end, std::abs(scaled) / kScale).ptr;
  // The leading 1 keeps the fraction's zeros, and then makes way for the point.
  char* const stop = std::to_chars(point, end, kScale + (std::abs(scaled) % kScale)).ptr;
  *point = '.';
  text.append(digits.data(), static_cast<std::size_t>(stop - digits.data()));
}

}  // namespace

void Trace::write_tick(const Stage& stage, OutputFile& file) {
  const World& world = stage.world();
  const std::span<const NamedId> bodies = stage.bodies();
  const std::span<const Id> ids = world.ids();
  const std::span<const Vec3> positions = world.positions();
  const std::span<const Vec3> facings = world.facings();
  while (cells_.size() < bodies.size()) cells_.push_back(csv_cell(bodies[cells_.size()].name));
  for (std::uint32_t row = 0; row < ids.size(); ++row) {
    if (ids[row].index >= rows_.size()) rows_.resize(std::size_t{ids[row].index} + 1);
    rows_[ids[row].index] = row;
  }

  const std::string tick = std::to_string(world.tick()) + ',';
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const Id id = bodies[i].id;
    const std::size_t row = id.index < rows_.size() ? rows_[id.index] : ids.size();
    if (row >= ids.size() || ids[row] != id) continue;
    text_ += tick;
    text_ += cells_[i];
    const Vec3 at = positions[row];
    for (const float value : {at.x, at.y, at.z, facings[row].x, facings[row].z}) append_cell(text_, value);
    text_ += '\n';
    if (text_.size() >= kFlushAt) {
      file.write(text_);
      text_.clear();
    }
  }
  file.write(text_);
  text_.clear();
}

}  // namespace maniple::cli
