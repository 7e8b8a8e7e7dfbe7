// Registers classes, with their methods, properties, signals and constants.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "godot/instance.hpp"
#include "godot/type.hpp"

namespace gd {

struct Parameter {
  Parameter(const char* called, Type of = {}) : name(called), type(std::move(of)) {}
  Parameter(const char* called, Type of, Variant otherwise)
      : name(called), type(std::move(of)), fallback(std::move(otherwise)) {}

  std::string name;
  Type type;
  std::optional<Variant> fallback;
};

/// A parameter that may be left out.
inline Parameter optional(const char* name, Variant fallback) { return {name, {}, std::move(fallback)}; }

/// As the last parameter of a method's function, it takes all the arguments that are left.
using Rest = std::span<const Variant>;

struct Method {
  std::string name;
  std::vector<Parameter> parameters;
  Type result;
  /// It is given all of its arguments, each of its parameter's type. A static method has no instance.
  std::function<Variant(Instance*, std::span<const Variant>)> run;
  bool is_static = false;
};

/// The part of a class's registration that does not depend on its C++ type.
class AnyClass {
 public:
  using Factory = std::shared_ptr<Instance> (*)();

  /// Without a factory the class is abstract.
  AnyClass(const char* name, const char* parent, Factory factory);

  std::string_view name() const { return name_; }
  void add(Method method) const;
  /// Add the accessors first. A property without a setter is neither stored nor shown.
  void add_property(const std::string& name, const Type& type, const std::string& setter,
                    const std::string& getter) const;
  /// Has `take` called with a new resource of that type when the editor's Create dialog makes such a node,
  /// and at no other time. Scripts are not shown the name, which starts with an underscore.
  void on_creation_in_editor(const std::string& name, const Type& resource, decltype(Method::run) take) const;
  /// Starts a section of the inspector.
  void group(const char* title, const char* prefix = "") const;
  void signal(const char* name, const std::optional<Parameter>& parameter) const;
  void constant(const std::string& enumeration, const std::string& name, std::int64_t value) const;

 private:
  const char* name_;
};

/// As `Variant::create`, and quicker, for a class of the extension's that is not abstract.
Variant create_own(std::string_view class_name);

void unregister_classes();

template <class Self>
class Class : public AnyClass {
 public:
  Class(const char* name, const char* parent) : AnyClass(name, parent, factory()) {}

  /// `function` is a member function, or a function or lambda whose first parameter is the instance.
  template <class Function>
  void method(const std::string& name, Function function, std::vector<Parameter> parameters = {},
              Type result = {}) const {
    bind({name, std::move(parameters), std::move(result)}, function, signature(function));
  }

  /// A property that is kept in a field, or in a field of a field.
  template <class... Members>
  void property(const std::string& name, Type type, Members... path) const {
    using Value = std::remove_cvref_t<decltype((std::declval<Self&>().*....*path))>;
    if (type.variant == GDEXTENSION_VARIANT_TYPE_NIL) type.variant = variant_type<Value>();
    const auto set = [=](Instance* self, std::span<const Variant> arguments) {
      (static_cast<Self&>(*self).*....*path) = from_variant<Value>(arguments[0]);
      self->changed();
      return Variant();
    };
    add({"set_" + name, {{"value", type}}, {}, set});
    add_getter(name, type, path...);
    add_property(name, type, "set_" + name, "get_" + name);
  }

  template <class... Members>
  void read_only(const std::string& name, Type type, Members... path) const {
    using Value = std::remove_cvref_t<decltype((std::declval<Self&>().*....*path))>;
    if (type.variant == GDEXTENSION_VARIANT_TYPE_NIL) type.variant = variant_type<Value>();
    add_getter(name, type, path...);
    add_property(name, type, "", "get_" + name);
  }

 private:
  template <class Result, class... Arguments>
  struct Signature {};

  static Factory factory() {
    if constexpr (std::is_abstract_v<Self>) {
      return nullptr;
    } else {
      return []() -> std::shared_ptr<Instance> { return std::make_shared<Self>(); };
    }
  }

  template <class Result, class Owner, class... Arguments>
  static Signature<Result, Arguments...> signature(Result (Owner::* /*member*/)(Arguments...)) {
    return {};
  }
  template <class Result, class Owner, class... Arguments>
  static Signature<Result, Arguments...> signature(Result (Owner::* /*member*/)(Arguments...) const) {
    return {};
  }
  template <class Result, class First, class... Arguments>
  static Signature<Result, Arguments...> signature(Result (* /*function*/)(First, Arguments...)) {
    return {};
  }
  template <class Result, class Lambda, class First, class... Arguments>
  static Signature<Result, Arguments...> less_first(Result (Lambda::* /*call*/)(First, Arguments...) const) {
    return {};
  }
  template <class Lambda>
  static auto signature(Lambda /*lambda*/) -> decltype(less_first(&Lambda::operator())) {
    return {};
  }

  template <class... Members>
  void add_getter(const std::string& name, const Type& type, Members... path) const {
    add({"get_" + name, {}, type, [=](Instance* self, std::span<const Variant> /*arguments*/) {
           return to_variant((static_cast<Self&>(*self).*....*path));
         }});
  }

  template <class Function, class Result, class... Arguments>
  void bind(Method method, Function function, Signature<Result, Arguments...> /*signature*/) const {
    const auto deduce = [](Type& type, VariantType variant) {
      if (type.variant == GDEXTENSION_VARIANT_TYPE_NIL) type.variant = variant;
    };
    [[maybe_unused]] std::size_t next = 0;
    ((std::is_same_v<Arguments, Rest>
          ? void()
          : deduce(method.parameters.at(next++).type, variant_type<std::remove_cvref_t<Arguments>>())),
     ...);
    deduce(method.result, variant_type<Result>());
    method.run = [function](Instance* self, std::span<const Variant> arguments) {
      return run<Result, Arguments...>(function, static_cast<Self&>(*self), arguments,
                                       std::index_sequence_for<Arguments...>());
    };
    add(std::move(method));
  }

  template <class Value>
  static Value argument(Rest arguments, std::size_t place) {
    if constexpr (std::is_same_v<Value, Rest>) {
      return arguments.subspan(place);
    } else {
      return from_variant<Value>(arguments[place]);
    }
  }

  template <class Result, class... Arguments, class Function, std::size_t... Places>
  static Variant run(const Function& function, Self& self,
                     [[maybe_unused]] std::span<const Variant> arguments,
                     std::index_sequence<Places...> /*places*/) {
    if constexpr (std::is_void_v<Result>) {
      std::invoke(function, self, argument<std::remove_cvref_t<Arguments>>(arguments, Places)...);
      return {};
    } else {
      return std::invoke(function, self, argument<std::remove_cvref_t<Arguments>>(arguments, Places)...);
    }
  }
};

}  // namespace gd
