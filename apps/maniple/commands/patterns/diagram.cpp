// Units are drawn on their slots, where they have settled, so that the picture changes only with a pattern.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "commands/patterns/diagram.hpp"

namespace maniple::cli {
namespace {

constexpr int kColumns = 4;
constexpr int kSide = 220;       // px
constexpr int kCaption = 38;     // px
constexpr float kLeastSpan = 7;  // m across a cell
constexpr float kMargin = 0.9F;  // m

/// In the order of `Duty`.
constexpr std::array<std::string_view, 4> kDutyColours = {"#c9d1dc", "#a56eff", "#ff7a33", "#4c9aff"};
constexpr std::string_view kPlayerColour = "#ffe14d";

/// In whole centimetres, with forward up.
struct Dot {
  long x;
  long y;
};

Dot dot_of(Vec3 point) { return {std::lrint(100 * point.z), std::lrint(-100 * point.x)}; }

std::string disc(Dot at, float radius, std::string_view colour) {
  return fmt::format(R"(<circle cx="{}" cy="{}" r="{:.0f}" fill="{}"/>)", at.x, at.y, 100 * radius, colour);
}

std::string draw_unit(const SlotInfo& slot) {
  const float radius = Profile{}.radius;
  const auto ahead = [&](float along, float across) {
    return dot_of({slot.at.x + radius * (slot.facing.x * along - slot.facing.z * across), 0,
                   slot.at.z + radius * (slot.facing.z * along + slot.facing.x * across)});
  };
  std::string points;
  for (const Dot corner : {ahead(0.9F, 0), ahead(-0.6F, 0.5F), ahead(-0.2F, 0), ahead(-0.6F, -0.5F)})
    points += fmt::format("{}{},{}", points.empty() ? "" : " ", corner.x, corner.y);
  return disc(dot_of(slot.at), radius, kDutyColours.at(static_cast<std::size_t>(slot.duty))) +
         fmt::format(R"(<polygon points="{}" fill="#141922"/>)", points) + '\n';
}

std::string draw_formation(const FormationInfo& formation) {
  Vec3 low = formation.centre;
  Vec3 high = formation.centre;
  for (const SlotInfo& slot : formation.slots) {
    low = {std::min(low.x, slot.at.x), 0, std::min(low.z, slot.at.z)};
    high = {std::max(high.x, slot.at.x), 0, std::max(high.z, slot.at.z)};
  }
  const long span =
      std::lrint(100 * std::max(kLeastSpan, std::max(high.x - low.x, high.z - low.z) + 2 * kMargin));
  const Dot middle = dot_of({(low.x + high.x) / 2, 0, (low.z + high.z) / 2});
  const Dot corner = {middle.x - span / 2, middle.y - span / 2};
  std::string text = fmt::format(R"svg(<svg x="6" y="6" width="{0}" height="{0}" viewBox="{1} {2} {3} {3}">
<rect x="{1}" y="{2}" width="{3}" height="{3}" fill="url(#metres)"/>
)svg",
                                 kSide - 12, corner.x, corner.y, span);
  for (const SlotInfo& slot : formation.slots) text += draw_unit(slot);
  return text + disc(dot_of(formation.centre), PlayerDef{}.profile.radius, kPlayerColour) + "</svg>\n";
}

std::string caption_of(const FormationInfo& formation) {
  const bool is_sealed = formation.containment.opening == Opening::none;
  return fmt::format(R"(<text x="8" y="{}" font-size="15" font-weight="bold">{}</text>
<text x="8" y="{}" fill="#98a3b3">{} units, <tspan fill="{}">{}</tspan></text>
)",
                     kSide + 11, name(formation.pattern), kSide + 28, formation.slots.size(),
                     is_sealed ? "#5fd38a" : "#ff7b72", is_sealed ? "sealed" : "open");
}

std::string legend() {
  std::string text;
  int y = 0;
  const auto entry = [&](std::string_view colour, std::string_view words) {
    y += 26;
    text += fmt::format(R"(<circle cx="28" cy="{}" r="8" fill="{}"/><text x="46" y="{}">{}</text>)", y,
                        colour, y + 4, words) +
            '\n';
  };
  entry(kPlayerColour, "the subject");
  for (const Duty duty : {Duty::containment, Duty::gate, Duty::wall, Duty::post})
    entry(kDutyColours.at(static_cast<std::size_t>(duty)), name(duty));
  return text +
         fmt::format(
             R"(<text x="20" y="{}" fill="#98a3b3">An arrow is a unit's facing. Forward is up. A square is 1 m.</text>)",
             y + 36) +
         '\n';
}

std::string in_cell(std::size_t cell, const std::string& content) {
  return fmt::format("<g transform=\"translate({} {})\">\n{}</g>\n", cell % kColumns * kSide,
                     cell / kColumns * (kSide + kCaption), content);
}

}  // namespace

std::string draw_diagram(const std::vector<FormationInfo>& formations) {
  std::string text = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" font-family="sans-serif" font-size="13" fill="#e9edf3">
<title>Maniple's formation patterns, from above</title>
<pattern id="metres" width="100" height="100" patternUnits="userSpaceOnUse"><rect width="100" height="100" fill="#1e2632" stroke="#334052" stroke-width="3"/></pattern>
<rect width="{0}" height="{1}" fill="#141922"/>
)",
      kColumns * kSide, (formations.size() / kColumns + 1) * (kSide + kCaption));
  for (std::size_t cell = 0; cell < formations.size(); ++cell)
    text += in_cell(cell, draw_formation(formations[cell]) + caption_of(formations[cell]));
  return text + in_cell(formations.size(), legend()) + "</svg>\n";
}

}  // namespace maniple::cli
