#include "capi/bridge/convert.hpp"

namespace maniple::capi {
namespace {

// Far above any real list, and far below a negative number that was taken for a count.
constexpr std::size_t kLongestList = std::size_t{1} << 31U;

}  // namespace

std::string ArgumentPath::text() const {
  if (within == nullptr) return name;
  return within->text() + (name != nullptr ? std::string(".") + name : "[" + std::to_string(index) + "]");
}

void ArgumentPath::reject(const std::string& value, const std::string& rule) const {
  fail(Error{ErrorCode::invalid_argument, text() + " is " + value + "; it must be " + rule, Cause::bad_value,
             name != nullptr ? name : text()});
}

std::size_t size_at(const void* sized, std::size_t ours, const ArgumentPath& where) {
  if (sized == nullptr) reject_null(where.text().c_str());
  std::size_t size = 0;
  std::memcpy(&size, sized, sizeof size);
  if (size > 0 && size <= ours && size % alignof(std::size_t) == 0) return size;
  ArgumentPath{"size", &where}.reject(
      std::to_string(size), "the struct's sizeof, which is " + std::to_string(ours) +
                                " in this release. Start a definition from its default, and use a library "
                                "no older than the header");
}

void check_list(const void* data, std::size_t count, const ArgumentPath& where) {
  if (count >= kLongestList)
    ArgumentPath{"count", &where}.reject(std::to_string(count), "under 2,147,483,648");
  if (count > 0 && data == nullptr) ArgumentPath{"data", &where}.reject("null", "the first of its elements");
}

}  // namespace maniple::capi
