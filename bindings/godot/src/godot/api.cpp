#include "godot/api.hpp"

namespace gd {

Api api = {};

bool load_api(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
  bool has_all = true;
  const auto load = [&]<class Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(find(name));
    has_all = has_all && function != nullptr;
  };
  api.library = library;
  load(api.print_error, "print_error");
  load(api.print_warning, "print_warning");
  load(api.variant_new_copy, "variant_new_copy");
  load(api.variant_destroy, "variant_destroy");
  load(api.variant_construct, "variant_construct");
  load(api.variant_call, "variant_call");
  load(api.variant_get_named, "variant_get_named");
  load(api.variant_set_named, "variant_set_named");
  load(api.variant_get_indexed, "variant_get_indexed");
  load(api.variant_set_indexed, "variant_set_indexed");
  load(api.variant_stringify, "variant_stringify");
  load(api.variant_get_type, "variant_get_type");
  load(api.variant_can_convert_strict, "variant_can_convert_strict");
  load(api.variant_get_object_instance_id, "variant_get_object_instance_id");
  load(api.variant_get_ptr_destructor, "variant_get_ptr_destructor");
  load(api.variant_get_ptr_internal_getter, "variant_get_ptr_internal_getter");
  load(api.get_variant_from_type_constructor, "get_variant_from_type_constructor");
  load(api.get_variant_to_type_constructor, "get_variant_to_type_constructor");
  load(api.string_new_with_utf8_chars_and_len2, "string_new_with_utf8_chars_and_len2");
  load(api.string_to_utf8_chars, "string_to_utf8_chars");
  load(api.string_name_new_with_latin1_chars, "string_name_new_with_latin1_chars");
  load(api.packed_byte_array_operator_index, "packed_byte_array_operator_index");
  load(api.packed_float32_array_operator_index, "packed_float32_array_operator_index");
  load(api.packed_vector3_array_operator_index, "packed_vector3_array_operator_index");
  load(api.packed_color_array_operator_index, "packed_color_array_operator_index");
  load(api.array_set_typed, "array_set_typed");
  load(api.global_get_singleton, "global_get_singleton");
  load(api.object_get_instance_from_id, "object_get_instance_from_id");
  load(api.object_get_instance_id, "object_get_instance_id");
  load(api.object_set_instance, "object_set_instance");
  load(api.object_get_instance_binding, "object_get_instance_binding");
  load(api.object_set_instance_binding, "object_set_instance_binding");
  load(api.object_method_bind_ptrcall, "object_method_bind_ptrcall");
  load(api.object_destroy, "object_destroy");
  load(api.ref_set_object, "ref_set_object");
  load(api.worker_thread_pool_add_native_group_task, "worker_thread_pool_add_native_group_task");
  load(api.classdb_construct_object2, "classdb_construct_object2");
  load(api.classdb_get_method_bind, "classdb_get_method_bind");
  load(api.classdb_register_extension_class5, "classdb_register_extension_class5");
  load(api.classdb_register_extension_class_method, "classdb_register_extension_class_method");
  load(api.classdb_register_extension_class_property, "classdb_register_extension_class_property");
  load(api.classdb_register_extension_class_property_group,
       "classdb_register_extension_class_property_group");
  load(api.classdb_register_extension_class_signal, "classdb_register_extension_class_signal");
  load(api.classdb_register_extension_class_integer_constant,
       "classdb_register_extension_class_integer_constant");
  load(api.classdb_unregister_extension_class, "classdb_unregister_extension_class");
  return has_all;
}

void push_error(const std::string& message) { api.print_error(message.c_str(), "Maniple", "", 0, 0); }

void push_warning(const std::string& message) { api.print_warning(message.c_str(), "Maniple", "", 0, 0); }

}  // namespace gd
