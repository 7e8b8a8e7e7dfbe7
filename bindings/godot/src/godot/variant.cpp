#include "godot/variant.hpp"

#include <algorithm>
#include <limits>
#include <type_traits>
#include <utility>

namespace gd {
namespace {

constexpr std::size_t kMostArguments = 8;

template <class Value>
Value read(const Variant& variant, VariantType type) {
  Value value = {};
  if (variant.type() == type)
    api.get_variant_to_type_constructor(type)(&value, const_cast<Variant*>(&variant));
  return value;
}

std::string stringify(const Variant& variant) {
  Text text("");
  api.variant_stringify(&variant, text.raw());
  std::string utf8(api.string_to_utf8_chars(text.raw(), nullptr, 0), '\0');
  api.string_to_utf8_chars(text.raw(), utf8.data(), std::ssize(utf8));
  return utf8;
}

template <class Element>
constexpr VariantType packed_type() {
  if (std::is_same_v<Element, std::uint8_t>) return GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY;
  if (std::is_same_v<Element, float>) return GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY;
  if (std::is_same_v<Element, Vec3>) return GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY;
  return GDEXTENSION_VARIANT_TYPE_PACKED_COLOR_ARRAY;
}

void* first_element(VariantType type, void* array) {
  switch (type) {
    case GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY: return api.packed_byte_array_operator_index(array, 0);
    case GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY:
      return api.packed_float32_array_operator_index(array, 0);
    case GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY:
      return api.packed_vector3_array_operator_index(array, 0);
    default: return api.packed_color_array_operator_index(array, 0);
  }
}

}  // namespace

Name::Name(const char* text) { api.string_name_new_with_latin1_chars(raw(), text, 0); }
Name::~Name() { api.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING_NAME)(raw()); }

Text::Text(const std::string& utf8) {
  api.string_new_with_utf8_chars_and_len2(raw(), utf8.data(), std::ssize(utf8));
}
Text::~Text() { api.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING)(raw()); }

Variant::Variant(bool value) : Variant(from(GDEXTENSION_VARIANT_TYPE_BOOL, &value)) {}
Variant::Variant(std::int64_t value) : Variant(from(GDEXTENSION_VARIANT_TYPE_INT, &value)) {}
Variant::Variant(double value) : Variant(from(GDEXTENSION_VARIANT_TYPE_FLOAT, &value)) {}
Variant::Variant(const char* value) : Variant(from(GDEXTENSION_VARIANT_TYPE_STRING, Text(value).raw())) {}
Variant::Variant(const std::string& value) : Variant(value.c_str()) {}
Variant::Variant(const Name& value) : Variant(from(GDEXTENSION_VARIANT_TYPE_STRING_NAME, value.raw())) {}
Variant::Variant(Vec3 value) : Variant(from(GDEXTENSION_VARIANT_TYPE_VECTOR3, &value)) {}
Variant::Variant(const Transform& value) : Variant(from(GDEXTENSION_VARIANT_TYPE_TRANSFORM3D, &value)) {}
Variant::Variant(const Variant& other) { api.variant_new_copy(this, &other); }
// Godot's variants hold no pointer to themselves, and all zeros is null.
Variant::Variant(Variant&& other) noexcept : data_(std::exchange(other.data_, {})) {}

Variant::~Variant() {
  if (data_ != decltype(data_){}) api.variant_destroy(this);
}

Variant& Variant::operator=(Variant other) noexcept {
  std::swap(data_, other.data_);
  return *this;
}

Variant Variant::from(VariantType type, const void* value) {
  Variant made;
  api.get_variant_from_type_constructor(type)(&made, const_cast<void*>(value));
  return made;
}

Variant Variant::copy_of(GDExtensionConstVariantPtr variant) { return *static_cast<const Variant*>(variant); }

Variant Variant::empty(VariantType type) {
  Variant made;
  GDExtensionCallError error = {};
  api.variant_construct(type, &made, nullptr, 0, &error);
  return made;
}

Variant Variant::of_object(GDExtensionObjectPtr object) {
  return object == nullptr ? Variant() : from(GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<void*>(&object));
}

Variant Variant::singleton(const char* name) { return of_object(api.global_get_singleton(Name(name).raw())); }

Variant Variant::create(const char* class_name) {
  return singleton("ClassDB").call("instantiate", class_name);
}

Variant Variant::array_of(const char* class_name) {
  Variant array = empty(GDEXTENSION_VARIANT_TYPE_ARRAY);
  const Variant no_script;
  api.array_set_typed(api.variant_get_ptr_internal_getter(GDEXTENSION_VARIANT_TYPE_ARRAY)(&array),
                      GDEXTENSION_VARIANT_TYPE_OBJECT, Name(class_name).raw(), &no_script);
  return array;
}

template <class Element>
Variant Variant::packed(std::span<const Element> elements) {
  Variant array = empty(packed_type<Element>());
  array.call("resize", elements.size());
  const std::span<Element> room = array.elements<Element>();
  std::copy_n(elements.begin(), room.size(), room.begin());
  return array;
}

template <class Element>
std::span<Element> Variant::elements() {
  constexpr VariantType kType = packed_type<Element>();
  const std::size_t count = type() == kType ? size() : 0;
  if (count == 0) return {};
  return {static_cast<Element*>(first_element(kType, api.variant_get_ptr_internal_getter(kType)(this))),
          count};
}

Variant Variant::converted(VariantType to) const {
  if (type() == to) return *this;
  Variant made;
  GDExtensionCallError error = {};
  const GDExtensionConstVariantPtr argument = this;
  api.variant_construct(to, &made, &argument, 1, &error);
  return made;
}

template <class Value>
Value Variant::as() const {
  if constexpr (std::is_same_v<Value, bool>) {
    return read<bool>(*this, GDEXTENSION_VARIANT_TYPE_BOOL);
  } else if constexpr (std::is_same_v<Value, std::uint64_t>) {
    return static_cast<Value>(as<std::int64_t>());  // Godot has no unsigned numbers, so the bits are kept.
  } else if constexpr (std::is_integral_v<Value>) {
    using Limits = std::numeric_limits<Value>;
    const auto whole = read<std::int64_t>(*this, GDEXTENSION_VARIANT_TYPE_INT);
    return static_cast<Value>(std::clamp<std::int64_t>(whole, Limits::min(), Limits::max()));
  } else if constexpr (std::is_floating_point_v<Value>) {
    return static_cast<Value>(
        read<double>(converted(GDEXTENSION_VARIANT_TYPE_FLOAT), GDEXTENSION_VARIANT_TYPE_FLOAT));
  } else if constexpr (std::is_same_v<Value, Vec3>) {
    return read<Vec3>(*this, GDEXTENSION_VARIANT_TYPE_VECTOR3);
  } else if constexpr (std::is_same_v<Value, Transform>) {
    return read<Transform>(*this, GDEXTENSION_VARIANT_TYPE_TRANSFORM3D);
  } else if constexpr (std::is_same_v<Value, Aabb>) {
    return read<Aabb>(*this, GDEXTENSION_VARIANT_TYPE_AABB);
  } else {
    return is_nothing() ? "" : stringify(*this);
  }
}

GDExtensionObjectPtr Variant::object() const {
  if (type() != GDEXTENSION_VARIANT_TYPE_OBJECT) return nullptr;
  return api.object_get_instance_from_id(api.variant_get_object_instance_id(this));
}

bool Variant::is_true() const { return as<bool>(); }

bool Variant::is_nothing() const {
  const VariantType own = type();
  return own == GDEXTENSION_VARIANT_TYPE_NIL ||
         (own == GDEXTENSION_VARIANT_TYPE_OBJECT && object() == nullptr);
}

Variant Variant::call_with(const char* method, std::span<const Variant> arguments) const {
  Variant result;
  if (is_nothing()) return result;
  std::array<GDExtensionConstVariantPtr, kMostArguments> pointers = {};
  for (std::size_t i = 0; i < arguments.size(); ++i) pointers.at(i) = &arguments[i];
  GDExtensionCallError error = {};
  api.variant_call(const_cast<Variant*>(this), Name(method).raw(), pointers.data(), std::ssize(arguments),
                   &result, &error);
  if (error.error != GDEXTENSION_CALL_OK)
    push_error("This Godot refused the call of " + std::string(method) + " on " + stringify(*this));
  return result;
}

Variant Variant::get(const char* property) const {
  Variant result;
  GDExtensionBool is_valid = 1;
  if (!is_nothing()) api.variant_get_named(this, Name(property).raw(), &result, &is_valid);
  if (is_valid == 0) push_error("This Godot has no " + std::string(property) + " in " + stringify(*this));
  return result;
}

void Variant::set(const char* property, const Variant& value) const {
  GDExtensionBool is_valid = 1;
  if (!is_nothing())
    api.variant_set_named(const_cast<Variant*>(this), Name(property).raw(), &value, &is_valid);
  if (is_valid == 0)
    push_error("This Godot refused to set " + std::string(property) + " in " + stringify(*this));
}

std::int64_t Variant::size() const { return call("size").as<std::int64_t>(); }

Variant Variant::at(std::int64_t index) const {
  Variant result;
  GDExtensionBool is_valid = 0;
  GDExtensionBool is_beyond = 0;
  api.variant_get_indexed(this, index, &result, &is_valid, &is_beyond);
  return result;
}

void Variant::set_at(std::int64_t index, const Variant& value) {
  GDExtensionBool is_valid = 0;
  GDExtensionBool is_beyond = 0;
  api.variant_set_indexed(this, index, &value, &is_valid, &is_beyond);
}

NodeLink::NodeLink(const Variant& node) : id_(node ? api.variant_get_object_instance_id(&node) : 0) {}

template bool Variant::as() const;
template std::int32_t Variant::as() const;
template std::uint32_t Variant::as() const;
template std::int64_t Variant::as() const;
template std::uint64_t Variant::as() const;
template float Variant::as() const;
template double Variant::as() const;
template std::string Variant::as() const;
template Vec3 Variant::as() const;
template Transform Variant::as() const;
template Aabb Variant::as() const;
template Variant Variant::packed(std::span<const std::uint8_t>);
template Variant Variant::packed(std::span<const Vec3>);
template Variant Variant::packed(std::span<const Colour>);
template std::span<std::uint8_t> Variant::elements();
template std::span<float> Variant::elements();
template std::span<Vec3> Variant::elements();

}  // namespace gd
