// The memory behind the lists and texts that one function last gave out.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string_view>
#include <vector>

namespace maniple::capi {

class Scratch {
 public:
  /// Keeps the memory for the next answer.
  void clear() { used_ = 0; }

  /// Zeroed, and null if there are none. It stays where it is until `clear`.
  template <class T>
  T* room_for(std::size_t count) {
    if (count == 0) return nullptr;
    if (used_ == blocks_.size()) blocks_.emplace_back();
    std::vector<std::byte>& block = blocks_[used_++];
    block.assign(count * sizeof(T), {});  // NOLINT(bugprone-sizeof-expression): T may be a pointer.
    return reinterpret_cast<T*>(block.data());
  }

  const char* keep(std::string_view text) {
    if (text.empty()) return "";
    char* copy = room_for<char>(text.size() + 1);
    std::ranges::copy(text, copy);
    return copy;
  }

 private:
  std::vector<std::vector<std::byte>> blocks_;
  std::size_t used_ = 0;
};

}  // namespace maniple::capi
