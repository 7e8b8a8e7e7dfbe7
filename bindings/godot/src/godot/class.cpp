#include "godot/class.hpp"

#include <algorithm>
#include <deque>

#include "godot/direct_calls.hpp"

namespace gd {
namespace {

struct ClassRecord {
  const char* name;
  std::string engine_class;  ///< The nearest ancestor that is Godot's own.
  AnyClass::Factory factory;
};

// Godot holds pointers into both until the classes are unregistered.
std::deque<ClassRecord> classes;
std::deque<Method> methods;

constexpr std::uint32_t kStoredAndShown = 6;
constexpr std::uint32_t kInternal = 1U << 3U;
constexpr std::uint32_t kIsEnumeration = 1U << 16U;
constexpr std::uint32_t kInstantiatedByEditor = 1U << 26U;

/// Owns the strings that a GDExtensionPropertyInfo points to.
class Description {
 public:
  Description(const std::string& name, const Type& type, std::uint32_t usage = kStoredAndShown)
      : name_(name), class_name_(type.class_name), hint_text_(type.hint_text) {
    if (type.hint == Hint::choice && !type.class_name.empty()) usage |= kIsEnumeration;
    info_ = {type.variant,     name_.raw(), class_name_.raw(), static_cast<std::uint32_t>(type.hint),
             hint_text_.raw(), usage};
  }

  GDExtensionPropertyInfo* info() { return &info_; }

 private:
  Name name_;
  Name class_name_;
  Text hint_text_;
  GDExtensionPropertyInfo info_ = {};
};

/// Assigns to a value of that type that Godot has already constructed.
void assign(void* destination, const Type& type, Variant value) {
  if (type.variant == GDEXTENSION_VARIANT_TYPE_NIL) return;
  if (type.hint == Hint::resource) {
    api.ref_set_object(destination, value.object());
  } else if (type.variant == GDEXTENSION_VARIANT_TYPE_OBJECT) {
    *static_cast<GDExtensionObjectPtr*>(destination) = value.object();
  } else {
    if (value.type() != type.variant) value = Variant::empty(type.variant);
    if (const auto destroy = api.variant_get_ptr_destructor(type.variant)) destroy(destination);
    api.get_variant_to_type_constructor(type.variant)(destination, &value);
  }
}

std::shared_ptr<Instance> hold(GDExtensionClassInstancePtr instance) {
  return instance == nullptr ? nullptr : static_cast<Instance*>(instance)->shared_from_this();
}

bool suits(const Variant& value, const Type& type) {
  if (api.variant_can_convert_strict(value.type(), type.variant) == 0) return false;
  return !value || value.is_a(type.class_name.c_str());
}

/// The entry point for untyped calls from scripts, which checks the arguments.
void call_checked(void* data, GDExtensionClassInstancePtr instance, const GDExtensionConstVariantPtr* given,
                  GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError* error) {
  const Method& method = *static_cast<const Method*>(data);
  const auto wanted = static_cast<std::int32_t>(method.parameters.size());
  if (count > wanted) {
    *error = {GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, wanted};
    return;
  }
  std::vector<Variant> arguments;
  for (std::int32_t i = 0; i < wanted; ++i) {
    const Parameter& parameter = method.parameters[i];
    const std::optional<Variant> value = i < count ? Variant::copy_of(given[i]) : parameter.fallback;
    if (!value.has_value()) {
      *error = {GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, i + 1};
      return;
    }
    if (!suits(*value, parameter.type)) {
      *error = {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i,
                static_cast<std::int32_t>(parameter.type.variant)};
      return;
    }
    const bool is_object = parameter.type.variant == GDEXTENSION_VARIANT_TYPE_OBJECT;
    arguments.push_back(is_object ? Variant::of_object(value->object())
                                  : value->converted(parameter.type.variant));
  }
  error->error = GDEXTENSION_CALL_OK;
  *static_cast<Variant*>(result) = method.run(hold(instance).get(), arguments);
}

/// The entry point for typed calls (ptrcall).
void call_typed(void* data, GDExtensionClassInstancePtr instance, const GDExtensionConstTypePtr* given,
                GDExtensionTypePtr result) {
  const Method& method = *static_cast<const Method*>(data);
  std::vector<Variant> arguments(method.parameters.size());
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (given[i] != nullptr) arguments[i] = Variant::from(method.parameters[i].type.variant, given[i]);
  }
  Variant value = method.run(hold(instance).get(), arguments);
  if (result != nullptr) assign(result, method.result, std::move(value));
}

GDExtensionObjectPtr create(void* data, GDExtensionBool should_notify) {
  const ClassRecord& record = *static_cast<const ClassRecord*>(data);
  GDExtensionObjectPtr object = api.classdb_construct_object2(Name(record.engine_class).raw());
  const std::shared_ptr<Instance> instance = record.factory();
  api.object_set_instance(object, Name(record.name).raw(), instance.get());
  instance->attach(object);
  if (should_notify != 0) post_initialise(object);
  return object;
}

void notify(GDExtensionClassInstancePtr instance, std::int32_t what, GDExtensionBool /*reversed*/) {
  if (!is_editor()) hold(instance)->notified(static_cast<Notification>(what));
}

/// The only virtual method that the extension overrides.
void* find_virtual(void* data, GDExtensionConstStringNamePtr name, std::uint32_t /*hash*/) {
  const auto wanted = Variant::from(GDEXTENSION_VARIANT_TYPE_STRING_NAME, name).as<std::string>();
  return wanted == "_get_configuration_warnings" ? data : nullptr;
}

void call_virtual(GDExtensionClassInstancePtr instance, GDExtensionConstStringNamePtr /*name*/,
                  void* /*data*/, const GDExtensionConstTypePtr* /*arguments*/, GDExtensionTypePtr result) {
  assign(result, {GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY}, to_strings(hold(instance)->warnings()));
}

}  // namespace

AnyClass::AnyClass(const char* name, const char* parent, Factory factory) : name_(name) {
  std::string engine_class = parent;
  for (const ClassRecord& record : classes) {
    if (engine_class == record.name) engine_class = record.engine_class;
  }
  classes.push_back({name, engine_class, factory});

  GDExtensionClassCreationInfo5 info = {};
  info.is_abstract = factory == nullptr ? 1 : 0;
  info.is_exposed = 1;
  info.notification_func = notify;
  info.create_instance_func = factory == nullptr ? nullptr : create;
  info.free_instance_func = [](void* /*data*/, void* instance) {
    static_cast<Instance*>(instance)->detach();
  };
  info.get_virtual_call_data_func = find_virtual;
  info.call_virtual_with_data_func = call_virtual;
  info.class_userdata = &classes.back();
  api.classdb_register_extension_class5(api.library, Name(name).raw(), Name(parent).raw(), &info);
}

void AnyClass::add(Method method) const {
  Method& kept = methods.emplace_back(std::move(method));
  std::deque<Description> descriptions;
  std::vector<GDExtensionPropertyInfo> parameters;
  std::vector<GDExtensionVariantPtr> fallbacks;
  for (Parameter& parameter : kept.parameters) {
    parameters.push_back(*descriptions.emplace_back(parameter.name, parameter.type).info());
    if (parameter.fallback.has_value()) fallbacks.push_back(&*parameter.fallback);
  }
  std::vector metadata(parameters.size(), GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE);
  Description result("", kept.result);
  Name name(kept.name);

  GDExtensionClassMethodInfo info = {};
  info.name = name.raw();
  info.method_userdata = &kept;
  info.call_func = call_checked;
  info.ptrcall_func = call_typed;
  info.method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | (kept.is_static ? GDEXTENSION_METHOD_FLAG_STATIC : 0);
  // A typed call would pass a node that was freed as a dangling pointer, and Godot makes none to a vararg
  // method.
  if (std::ranges::any_of(kept.parameters, [](const Parameter& one) { return one.type.hint == Hint::node; }))
    info.method_flags |= GDEXTENSION_METHOD_FLAG_VARARG;
  info.has_return_value = kept.result.variant == GDEXTENSION_VARIANT_TYPE_NIL ? 0 : 1;
  info.return_value_info = result.info();
  info.argument_count = static_cast<std::uint32_t>(parameters.size());
  info.arguments_info = parameters.data();
  info.arguments_metadata = metadata.data();
  info.default_argument_count = static_cast<std::uint32_t>(fallbacks.size());
  info.default_arguments = fallbacks.data();
  api.classdb_register_extension_class_method(api.library, Name(name_).raw(), &info);
}

void AnyClass::add_property(const std::string& name, const Type& type, const std::string& setter,
                            const std::string& getter) const {
  Description description(name, type, setter.empty() ? 0 : kStoredAndShown);
  api.classdb_register_extension_class_property(api.library, Name(name_).raw(), description.info(),
                                                Name(setter).raw(), Name(getter).raw());
}

void AnyClass::on_creation_in_editor(const std::string& name, const Type& resource,
                                     decltype(Method::run) take) const {
  const std::string setter = "_set" + name;
  add({setter, {{"value", resource}}, {}, std::move(take)});
  Description description(name, resource, kInternal | kInstantiatedByEditor);
  api.classdb_register_extension_class_property(api.library, Name(name_).raw(), description.info(),
                                                Name(setter).raw(), Name("").raw());
}

void AnyClass::group(const char* title, const char* prefix) const {
  api.classdb_register_extension_class_property_group(api.library, Name(name_).raw(), Text(title).raw(),
                                                      Text(prefix).raw());
}

void AnyClass::signal(const char* name, const std::optional<Parameter>& parameter) const {
  const Parameter only = parameter.value_or("");
  Description description(only.name, only.type);
  api.classdb_register_extension_class_signal(api.library, Name(name_).raw(), Name(name).raw(),
                                              description.info(), parameter.has_value() ? 1 : 0);
}

void AnyClass::constant(const std::string& enumeration, const std::string& name, std::int64_t value) const {
  api.classdb_register_extension_class_integer_constant(api.library, Name(name_).raw(),
                                                        Name(enumeration).raw(), Name(name).raw(), value, 0);
}

Variant create_own(std::string_view class_name) {
  const auto record = std::ranges::find(classes, class_name, &ClassRecord::name);
  return Variant::of_object(create(&*record, 1));
}

void unregister_classes() {
  // Children go before their parents.
  for (; !classes.empty(); classes.pop_back())
    api.classdb_unregister_extension_class(api.library, Name(classes.back().name).raw());
  methods.clear();
}

}  // namespace gd
