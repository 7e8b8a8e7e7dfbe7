// tinyobjloader reads what it does not understand as zero, reports no line, and knows nothing of continued
// lines or trailing comments. So it reads the file through this buffer.
#pragma once

#include <cstddef>
#include <streambuf>
#include <string>
#include <string_view>

#include "level/import/common/limit_counter.hpp"

namespace maniple::importer {

/// Yields the v, f, o and g statements of an OBJ text, each on one line and only when it is asked for.
/// Throws at the first statement that is not well formed, or that is over a limit.
class CheckedObjText final : public std::streambuf {
 public:
  explicit CheckedObjText(std::string_view text);

  /// The line of the file at which the last statement began.
  std::size_t line() const { return line_; }
  void check_to_end() {
    while (underflow() != traits_type::eof()) {
    }
  }

 private:
  int_type underflow() override;
  std::string_view next_statement();
  void append_corners(std::string_view words);

  std::string_view rest_;
  std::size_t line_ = 0;
  std::size_t lines_read_ = 0;
  std::string joined_;     ///< The last statement, with its continued lines.
  std::string statement_;  ///< The same as tinyobjloader gets it.
  LimitCounter vertices_ = LimitCounter::of_vertices();
  LimitCounter triangles_ = LimitCounter::of_triangles();
};

}  // namespace maniple::importer
