#include "class.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_ARGUMENTS = 6,
    USAGE_DEFAULT = 6,
    USAGE_NIL_IS_VARIANT = 1 << 17,
};

static struct {
    GDExtensionClassLibraryPtr library;
    GDExtensionInterfaceClassdbRegisterExtensionClass4 register_class;
    GDExtensionInterfaceClassdbRegisterExtensionClassMethod register_method;
    GDExtensionInterfaceClassdbUnregisterExtensionClass unregister_class;
    GDExtensionInterfaceClassdbConstructObject construct;
    GDExtensionInterfaceObjectSetInstance set_instance;
    GDExtensionInterfaceObjectSetInstanceBinding set_binding;
    GDExtensionInterfaceObjectGetInstanceBinding get_binding;
} engine;

bool classes_start(function_finder find, GDExtensionClassLibraryPtr library) {
    engine.library = library;
    engine.register_class =
        (GDExtensionInterfaceClassdbRegisterExtensionClass4)find("classdb_register_extension_class4");
    engine.register_method = (GDExtensionInterfaceClassdbRegisterExtensionClassMethod)find(
        "classdb_register_extension_class_method");
    engine.unregister_class =
        (GDExtensionInterfaceClassdbUnregisterExtensionClass)find("classdb_unregister_extension_class");
    engine.construct = (GDExtensionInterfaceClassdbConstructObject)find("classdb_construct_object");
    engine.set_instance = (GDExtensionInterfaceObjectSetInstance)find("object_set_instance");
    engine.set_binding = (GDExtensionInterfaceObjectSetInstanceBinding)find("object_set_instance_binding");
    engine.get_binding = (GDExtensionInterfaceObjectGetInstanceBinding)find("object_get_instance_binding");
    /* A Godot that is built without its deprecated interface lacks these two. */
    return engine.register_class && engine.construct;
}

/* ---- What lasts for one call ---- */

struct scratch {
    struct scratch *next;
    variant kept;
    max_align_t bytes[];
};

static struct scratch *add_scratch(method_call *call, size_t bytes) {
    struct scratch *scratch = calloc(1, sizeof *scratch + bytes);
    if (!scratch)
        abort(); /* as the engine does when memory runs out */
    scratch->next = call->scratch;
    call->scratch = scratch;
    return scratch;
}

static void free_scratch(struct scratch *scratch) {
    while (scratch) {
        struct scratch *next = scratch->next;
        variant_destroy(&scratch->kept);
        free(scratch);
        scratch = next;
    }
}

void *call_allocate(method_call *call, int32_t count, size_t size) {
    return add_scratch(call, (size_t)count * size)->bytes;
}

const variant *call_keep(method_call *call, variant value) {
    struct scratch *scratch = add_scratch(call, 0);
    scratch->kept = value;
    return &scratch->kept;
}

const char *call_text(method_call *call, const variant *value) {
    size_t length = to_utf8(value, NULL, 0);
    char *text = call_allocate(call, 1, length + 1);
    to_utf8(value, text, length);
    return text;
}

const char *text_argument(method_call *call, int32_t index) {
    return call_text(call, call->arguments[index]);
}

const char *text_field(method_call *call, const variant *owner, const char *key) {
    return call_text(call, call_keep(call, get_field(owner, key)));
}

variant outcome(kwit_status status, const kwit_error *error) {
    return status == KWIT_OK ? variant_create(TYPE(STRING)) : from_text(error->text);
}

/* ---- Methods ---- */

static GDExtensionVariantType type_of_letter(char letter) {
    static const GDExtensionVariantType types[128] = {
        ['b'] = TYPE(BOOL),     ['i'] = TYPE(INT),     ['f'] = TYPE(FLOAT), ['s'] = TYPE(STRING),
        ['v'] = TYPE(VECTOR3),  ['q'] = TYPE(VECTOR4), ['a'] = TYPE(ARRAY), ['d'] = TYPE(DICTIONARY),
        ['c'] = TYPE(CALLABLE), ['o'] = TYPE(OBJECT),
    };
    return types[(unsigned char)letter];
}

static bool suits(GDExtensionVariantType given, GDExtensionVariantType wanted) {
    return given == wanted || wanted == TYPE(NIL) || (wanted == TYPE(FLOAT) && given == TYPE(INT)) ||
           (wanted == TYPE(STRING) && given == TYPE(STRING_NAME)) ||
           (wanted == TYPE(OBJECT) && given == TYPE(NIL));
}

static GDExtensionCallError check_arguments(const char *signature, const variant *const *arguments,
                                            int32_t count) {
    int32_t wanted = (int32_t)strcspn(signature, ":");
    if (count < wanted)
        return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, wanted};
    if (count > wanted)
        return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, wanted};
    for (int32_t i = 0; i < count; i++) {
        GDExtensionVariantType type = type_of_letter(signature[i]);
        if (!suits(type_of(arguments[i]), type))
            return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i, (int32_t)type};
    }
    return (GDExtensionCallError){GDEXTENSION_CALL_OK, 0, 0};
}

static void run_method(void *row, GDExtensionClassInstancePtr self,
                       const GDExtensionConstVariantPtr *arguments, GDExtensionInt count,
                       GDExtensionVariantPtr result, GDExtensionCallError *error) {
    const method_row *method = row;
    method_call call = {self, (const variant *const *)arguments, NULL};
    *error = check_arguments(method->signature, call.arguments, (int32_t)count);
    if (error->error != GDEXTENSION_CALL_OK)
        return;
    *(variant *)result = method->run(&call);
    free_scratch(call.scratch);
}

static GDExtensionPropertyInfo describe(char letter, engine_text *name, engine_text *empty) {
    return (GDExtensionPropertyInfo){.type = type_of_letter(letter),
                                     .name = name,
                                     .class_name = empty,
                                     .hint_string = empty,
                                     .usage = USAGE_DEFAULT | (letter == '*' ? USAGE_NIL_IS_VARIANT : 0)};
}

/* The engine calls a method that is marked as variadic with variants, never with raw pointers. */
static void register_method(engine_text *class_name, const method_row *method) {
    int32_t count = (int32_t)strcspn(method->signature, ":");
    char result_letter = method->signature[count + 1];
    engine_text name = name_create(method->name), argument_name = name_create("argument"), empty = {0};
    GDExtensionPropertyInfo result = describe(result_letter, &empty, &empty), arguments[MOST_ARGUMENTS];
    GDExtensionClassMethodArgumentMetadata metadata[MOST_ARGUMENTS] = {0};
    for (int32_t i = 0; i < count; i++)
        arguments[i] = describe(method->signature[i], &argument_name, &empty);
    GDExtensionClassMethodInfo info = {
        .name = &name,
        .method_userdata = (void *)method,
        .call_func = run_method,
        .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG,
        .has_return_value = result_letter != '\0',
        .return_value_info = &result,
        .argument_count = (uint32_t)count,
        .arguments_info = arguments,
        .arguments_metadata = metadata,
    };
    engine.register_method(engine.library, class_name, &info);
    name_destroy(&name);
    name_destroy(&argument_name);
}

/* ---- Classes ---- */

static GDExtensionObjectPtr create_instance(void *row, GDExtensionBool notify) {
    (void)notify; /* RefCounted is told as it is constructed, and our classes do not listen */
    static const GDExtensionInstanceBindingCallbacks no_callbacks = {0};
    const core_class *class = row;
    void *self = calloc(1, class->size);
    if (!self)
        return NULL;
    engine_text base = name_create("RefCounted"), name = name_create(class->name);
    GDExtensionObjectPtr object = engine.construct(&base);
    engine.set_instance(object, &name, self);
    engine.set_binding(object, row, self, &no_callbacks);
    name_destroy(&base);
    name_destroy(&name);
    return object;
}

static void free_instance(void *row, GDExtensionClassInstancePtr self) {
    const core_class *class = row;
    class->destroy(self);
    free(self);
}

void *instance_of(const variant *value, const core_class *class) {
    GDExtensionObjectPtr object = to_object(value);
    return object ? engine.get_binding(object, (void *)class, NULL) : NULL;
}

void class_register(const core_class *class) {
    engine_text name = name_create(class->name);
    engine_text parent = name_create(class->parent ? class->parent->name : "RefCounted");
    GDExtensionClassCreationInfo4 info = {
        .is_exposed = true,
        .create_instance_func = create_instance,
        .free_instance_func = free_instance,
        .class_userdata = (void *)class,
    };
    engine.register_class(engine.library, &name, &parent, &info);
    for (int32_t i = 0; i < class->method_count; i++)
        register_method(&name, &class->methods[i]);
    name_destroy(&name);
    name_destroy(&parent);
}

void class_unregister(const core_class *class) {
    engine_text name = name_create(class->name);
    engine.unregister_class(engine.library, &name);
    name_destroy(&name);
}
