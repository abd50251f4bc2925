// What Godot calls when it loads the library.

#include "binding.hpp"

namespace isoglyph::godot {
namespace {

constexpr const char* kClassName = "IsoglyphNative";

/// The metadata of the singleton Engine under which scripts find the Callable that makes an
/// instance.
constexpr std::string_view kFactoryName = "_isoglyph_new_batch";

GDExtensionObjectPtr create_instance(void* /*unused*/, GDExtensionBool /*notifies*/) {
  GDExtensionObjectPtr object = function_named<GDExtensionInterfaceClassdbConstructObject2>(
      "classdb_construct_object2")(Name("RefCounted").pointer());
  function_named<GDExtensionInterfaceObjectSetInstance>("object_set_instance")(
      object, Name(kClassName).pointer(), new Binding());
  return object;
}

void call_factory(void* /*unused*/, const GDExtensionConstVariantPtr* /*arguments*/,
                  GDExtensionInt /*count*/, GDExtensionVariantPtr result,
                  GDExtensionCallError* error) noexcept {
  *static_cast<Variant*>(result) = Variant::of_object(create_instance(nullptr, 0));
  error->error = GDEXTENSION_CALL_OK;
}

void free_instance(void* /*unused*/, GDExtensionClassInstancePtr instance) {
  delete static_cast<Binding*>(instance);
}

void call_method(void* own_method, GDExtensionClassInstancePtr instance,
                 const GDExtensionConstVariantPtr* arguments, GDExtensionInt count,
                 GDExtensionVariantPtr result, GDExtensionCallError* error) noexcept {
  const Method& method = *static_cast<const Method*>(own_method);
  const auto expected = static_cast<std::int32_t>(method.argument_count);
  if (count != expected) {
    *error = {count < expected ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                               : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
              0, expected};
    return;
  }
  error->error = GDEXTENSION_CALL_OK;
  try {
    *static_cast<Variant*>(result) =
        method.call(*static_cast<Binding*>(instance),
                    {reinterpret_cast<const Variant* const*>(arguments), method.argument_count});
  } catch (const std::exception& failure) {
    function_named<GDExtensionInterfacePrintError>("print_error")(failure.what(), method.name, "",
                                                                  0, 0);
  }
}

void register_method(GDExtensionClassLibraryPtr library, const Method& method) {
  constexpr std::uint32_t kNilIsVariant = 1U << 17U;
  Name name(method.name);
  Name none("");
  void* empty_string = nullptr;
  GDExtensionPropertyInfo any_result{.type = GDEXTENSION_VARIANT_TYPE_NIL,
                                     .name = none.pointer(),
                                     .class_name = none.pointer(),
                                     .hint_string = static_cast<void*>(&empty_string),
                                     .usage = kNilIsVariant};
  // Godot calls a method with a variable number of arguments only through `call_func`.
  const GDExtensionClassMethodInfo info{
      .name = name.pointer(),
      .method_userdata = const_cast<Method*>(&method),  // NOLINT(*-const-cast): it is only read.
      .call_func = call_method,
      .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG,
      .has_return_value = 1,
      .return_value_info = &any_result};
  function_named<GDExtensionInterfaceClassdbRegisterExtensionClassMethod>(
      "classdb_register_extension_class_method")(library, Name(kClassName).pointer(), &info);
}

void initialize(void* library, GDExtensionInitializationLevel level) {
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  // The class is not exposed, since it is not for users. Besides, Godot 4.6 crashes at the end of
  // a first `--headless --import` if an extension has a class to write documentation for.
  const GDExtensionClassCreationInfo5 info{.create_instance_func = create_instance,
                                           .free_instance_func = free_instance};
  function_named<GDExtensionInterfaceClassdbRegisterExtensionClass5>(
      "classdb_register_extension_class5")(library, Name(kClassName).pointer(),
                                           Name("RefCounted").pointer(), &info);
  for (const std::span<const Method> methods :
       {host_methods(), label_methods(), frame_methods(), geometry_methods()}) {
    for (const Method& method : methods) register_method(library, method);
  }
  const Variant name(kFactoryName);
  const Variant factory = Variant::of_function(library, call_factory);
  Variant::singleton("Engine").call("set_meta", {&name, &factory});
}

void deinitialize(void* library, GDExtensionInitializationLevel level) {
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  const Variant name(kFactoryName);
  Variant::singleton("Engine").call("remove_meta", {&name});
  close_shared_host();
  function_named<GDExtensionInterfaceClassdbUnregisterExtensionClass>(
      "classdb_unregister_extension_class")(library, Name(kClassName).pointer());
}

}  // namespace
}  // namespace isoglyph::godot

#ifdef _WIN32
#define ISOGLYPH_GODOT_EXPORT __declspec(dllexport)
#else
#define ISOGLYPH_GODOT_EXPORT __attribute__((visibility("default")))
#endif

extern "C" ISOGLYPH_GODOT_EXPORT GDExtensionBool
isoglyph_godot_init(GDExtensionInterfaceGetProcAddress get_address,
                    GDExtensionClassLibraryPtr library, GDExtensionInitialization* initialization) {
  using namespace isoglyph::godot;
  load_interface(get_address);
  *initialization = {GDEXTENSION_INITIALIZATION_SCENE, library, initialize, deinitialize};
  return 1;
}
