#include "fuzz/targets/mutations.hpp"

#include <array>

namespace maniple::fuzz {
namespace {

/// Pointers to the document itself and to every value in it, at any depth.
std::vector<Json::json_pointer> places_in(const Json& document) {
  std::vector<Json::json_pointer> places(1);
  for (std::size_t i = 0; i < places.size(); ++i) {
    const Json& value = document[places[i]];
    if (!value.is_structured()) continue;
    for (const auto& member : value.items()) places.push_back(places[i] / member.key());
  }
  return places;
}

}  // namespace

void mutate_json(Json& document, const Json& other, const Json& edge_cases, Rng& rng) {
  const Json::json_pointer place = one_of(places_in(document), rng);
  const Json::json_pointer source = one_of(places_in(other), rng);
  if (place.empty() || source.empty()) return;
  Json& parent = document[place.parent_pointer()];
  const auto way = rng() % 8;
  if (way == 0 && parent.is_object()) {
    parent.erase(place.back());
  } else if (way == 0) {
    parent.push_back(Json(document[place]));
  } else if (way <= 2 && document.contains(source.parent_pointer()) &&
             document[source.parent_pointer()].is_object()) {
    document[source] = other[source];
  } else if (way == 3) {
    document[place] = other[source];
  } else if (way == 4 && document[place].is_number_unsigned()) {
    document[place] = document[place].get<std::uint64_t>() + (rng() % 9) - 4;
  } else {
    document[place] = one_of(edge_cases, rng);
  }
}

void corrupt_byte(std::string& bytes, Rng& rng) {
  constexpr std::array kEdgeCaseBytes = {0, 1, 2, 3, 0x7F, 0x80, 0xFF};
  if (bytes.empty()) return;
  char& byte = bytes[rng() % bytes.size()];
  byte = static_cast<char>(rng() % 2 == 0 ? one_of(kEdgeCaseBytes, rng) : byte ^ (1 << (rng() % 8)));
}

}  // namespace maniple::fuzz
