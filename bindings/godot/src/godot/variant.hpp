// Godot's values. Engine methods are called by name, but for the few in direct_calls.hpp.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <span>
#include <string>

#include "godot/api.hpp"
#include "godot/math.hpp"

namespace gd {

using VariantType = GDExtensionVariantType;

/// A StringName, of ASCII.
class Name {
 public:
  explicit Name(const char* text);
  explicit Name(const std::string& text) : Name(text.c_str()) {}
  Name(const Name&) = delete;
  Name& operator=(const Name&) = delete;
  ~Name();

  void* raw() { return static_cast<void*>(&data_); }
  const void* raw() const { return static_cast<const void*>(&data_); }

 private:
  void* data_ = nullptr;
};

/// A String.
class Text {
 public:
  explicit Text(const std::string& utf8);
  Text(const Text&) = delete;
  Text& operator=(const Text&) = delete;
  ~Text();

  void* raw() { return static_cast<void*>(&data_); }

 private:
  void* data_ = nullptr;
};

/// All that is done to a null, or to an object that has been freed, does nothing and gives null.
class Variant {
 public:
  Variant() = default;
  Variant(bool value);
  Variant(std::int64_t value);
  Variant(double value);
  template <std::integral Whole>
  Variant(Whole value) : Variant(static_cast<std::int64_t>(value)) {}
  Variant(float value) : Variant(static_cast<double>(value)) {}
  Variant(const char* value);
  Variant(const std::string& value);
  Variant(const Name& value);
  Variant(Vec3 value);
  Variant(const Transform& value);
  Variant(const Variant& other);
  Variant(Variant&& other) noexcept;
  Variant& operator=(Variant other) noexcept;
  ~Variant();

  /// From a value of that type as Godot lays it out.
  static Variant from(VariantType type, const void* value);
  static Variant copy_of(GDExtensionConstVariantPtr variant);
  static Variant empty(VariantType type);
  static Variant of_object(GDExtensionObjectPtr object);
  static Variant singleton(const char* name);
  static Variant create(const char* class_name);
  /// An Array that is typed for objects of a class.
  static Variant array_of(const char* class_name);
  /// A packed array of bytes, floats, vectors or colours.
  template <class Element>
  static Variant packed(std::span<const Element> elements);

  VariantType type() const { return api.variant_get_type(this); }
  Variant converted(VariantType to) const;
  /// For bool, numbers, std::string and the types of math.hpp. A value of another type gives zero, and a
  /// whole number that does not fit gives the nearest that does.
  template <class Value>
  Value as() const;
  /// Of a packed array. They are good while this variant is.
  template <class Element>
  std::span<Element> elements();

  /// Null unless it is an object that still exists.
  GDExtensionObjectPtr object() const;
  explicit operator bool() const { return object() != nullptr; }
  bool is_a(const char* class_name) const { return call("is_class", class_name).is_true(); }
  bool is_true() const;

  template <class... Arguments>
  Variant call(const char* method, const Arguments&... arguments) const {
    const std::array<Variant, sizeof...(Arguments)> values = {Variant(arguments)...};
    return call_with(method, values);
  }
  Variant get(const char* property) const;
  void set(const char* property, const Variant& value) const;

  std::int64_t size() const;
  Variant at(std::int64_t index) const;
  void set_at(std::int64_t index, const Variant& value);

 private:
  Variant call_with(const char* method, std::span<const Variant> arguments) const;
  bool is_nothing() const;

  std::array<std::uint64_t, 3> data_ = {};
};

/// Names a node without keeping it: it gives null once the node is freed.
class NodeLink {
 public:
  NodeLink() = default;
  explicit NodeLink(const Variant& node);

  Variant get() const { return Variant::of_object(object()); }
  GDExtensionObjectPtr object() const { return id_ == 0 ? nullptr : api.object_get_instance_from_id(id_); }

 private:
  GDObjectInstanceID id_ = 0;
};

}  // namespace gd
