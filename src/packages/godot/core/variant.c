#include "variant.h"

#include <string.h>

enum {
    TYPES = TYPE(PACKED_BYTE_ARRAY) + 1, /* we convert none of the later ones */
    MOST_ARGUMENTS = 2,
};

static struct {
    GDExtensionInterfaceVariantNewCopy copy;
    GDExtensionInterfaceVariantDestroy destroy;
    GDExtensionInterfaceVariantConstruct construct;
    GDExtensionInterfaceVariantGetType type;
    GDExtensionInterfaceVariantCall call;
    GDExtensionInterfaceVariantGet get;
    GDExtensionInterfaceVariantSet set;
    GDExtensionInterfaceVariantStringify stringify;
    GDExtensionInterfaceStringNewWithUtf8CharsAndLen2 new_string;
    GDExtensionInterfaceStringToUtf8Chars string_to_utf8;
    GDExtensionInterfaceStringNameNewWithLatin1Chars new_name;
    GDExtensionInterfacePackedByteArrayOperatorIndexConst byte_at;
    GDExtensionPtrDestructor destroy_string, destroy_name;
    GDExtensionVariantFromTypeConstructorFunc wrap[TYPES];
    GDExtensionVariantGetInternalPtrFunc content[TYPES];
} engine;

bool variants_start(function_finder find) {
    GDExtensionInterfaceGetVariantFromTypeConstructor wrapper =
        (GDExtensionInterfaceGetVariantFromTypeConstructor)find("get_variant_from_type_constructor");
    GDExtensionVariantGetInternalPtrFunc (*getter)(GDExtensionVariantType) =
        (GDExtensionVariantGetInternalPtrFunc(*)(GDExtensionVariantType))find(
            "variant_get_ptr_internal_getter");
    GDExtensionInterfaceVariantGetPtrDestructor destructor =
        (GDExtensionInterfaceVariantGetPtrDestructor)find("variant_get_ptr_destructor");
    engine.copy = (GDExtensionInterfaceVariantNewCopy)find("variant_new_copy");
    engine.destroy = (GDExtensionInterfaceVariantDestroy)find("variant_destroy");
    engine.construct = (GDExtensionInterfaceVariantConstruct)find("variant_construct");
    engine.type = (GDExtensionInterfaceVariantGetType)find("variant_get_type");
    engine.call = (GDExtensionInterfaceVariantCall)find("variant_call");
    engine.get = (GDExtensionInterfaceVariantGet)find("variant_get");
    engine.set = (GDExtensionInterfaceVariantSet)find("variant_set");
    engine.stringify = (GDExtensionInterfaceVariantStringify)find("variant_stringify");
    engine.new_string =
        (GDExtensionInterfaceStringNewWithUtf8CharsAndLen2)find("string_new_with_utf8_chars_and_len2");
    engine.string_to_utf8 = (GDExtensionInterfaceStringToUtf8Chars)find("string_to_utf8_chars");
    engine.new_name =
        (GDExtensionInterfaceStringNameNewWithLatin1Chars)find("string_name_new_with_latin1_chars");
    engine.byte_at =
        (GDExtensionInterfacePackedByteArrayOperatorIndexConst)find("packed_byte_array_operator_index_const");
    /* The getter came with Godot 4.4, and the others are older. */
    if (!getter)
        return false;
    engine.destroy_string = destructor(TYPE(STRING));
    engine.destroy_name = destructor(TYPE(STRING_NAME));
    for (int type = TYPE(BOOL); type < TYPES; type++) {
        engine.wrap[type] = wrapper((GDExtensionVariantType)type);
        engine.content[type] = getter((GDExtensionVariantType)type);
    }
    return true;
}

engine_text name_create(const char *ascii) {
    engine_text name = {0};
    engine.new_name(&name, ascii, false);
    return name;
}

void name_destroy(engine_text *name) {
    engine.destroy_name(name);
}

/* ---- Making variants ---- */

static variant wrap(GDExtensionVariantType type, void *content) {
    variant value = NIL;
    engine.wrap[type](&value, content);
    return value;
}

variant from_bool(bool value) {
    return wrap(TYPE(BOOL), &(GDExtensionBool){value});
}

variant from_int(int64_t value) {
    return wrap(TYPE(INT), &value);
}

variant from_float(double value) {
    return wrap(TYPE(FLOAT), &value);
}

variant from_vec3(kwit_vec3 value) {
    return wrap(TYPE(VECTOR3), (float[]){(float)value.x, (float)value.y, (float)value.z});
}

variant from_vec4(float x, float y, float z, float w) {
    return wrap(TYPE(VECTOR4), (float[]){x, y, z, w});
}

variant from_span(const char *utf8, size_t length) {
    engine_text string = {0};
    engine.new_string(&string, utf8, (GDExtensionInt)length);
    variant value = wrap(TYPE(STRING), &string);
    engine.destroy_string(&string);
    return value;
}

variant from_text(const char *utf8) {
    return utf8 ? from_span(utf8, strlen(utf8)) : from_span("", 0);
}

variant from_object(GDExtensionObjectPtr object) {
    return wrap(TYPE(OBJECT), &object);
}

variant variant_create(GDExtensionVariantType type) {
    variant value = NIL;
    GDExtensionCallError error;
    engine.construct(type, &value, NULL, 0, &error);
    return value;
}

variant variant_copy(const variant *value) {
    variant copy = NIL;
    engine.copy(&copy, value);
    return copy;
}

void variant_destroy(variant *value) {
    engine.destroy(value);
    *value = NIL;
}

/* ---- Reading variants ---- */

GDExtensionVariantType type_of(const variant *value) {
    return engine.type(value);
}

static const void *content_of(const variant *value, GDExtensionVariantType type) {
    return type_of(value) == type ? engine.content[type]((variant *)value) : NULL;
}

double to_float(const variant *value) {
    switch (type_of(value)) {
    case TYPE(FLOAT):
        return *(const double *)engine.content[TYPE(FLOAT)]((variant *)value);
    case TYPE(INT):
        return (double)*(const int64_t *)engine.content[TYPE(INT)]((variant *)value);
    case TYPE(BOOL):
        return *(const bool *)engine.content[TYPE(BOOL)]((variant *)value);
    default:
        return 0;
    }
}

bool to_bool(const variant *value) {
    return to_float(value) != 0;
}

int32_t to_int(const variant *value) {
    double number = to_float(value);
    if (number >= INT32_MAX)
        return INT32_MAX;
    return number > INT32_MIN ? (int32_t)number : INT32_MIN;
}

kwit_vec3 to_vec3(const variant *value) {
    const float *parts = content_of(value, TYPE(VECTOR3));
    return parts ? (kwit_vec3){parts[0], parts[1], parts[2]} : (kwit_vec3){0, 0, 0};
}

GDExtensionObjectPtr to_object(const variant *value) {
    const GDExtensionObjectPtr *object = content_of(value, TYPE(OBJECT));
    return object ? *object : NULL;
}

kwit_bytes to_bytes(const variant *value) {
    const void *array = content_of(value, TYPE(PACKED_BYTE_ARRAY));
    int32_t length = array ? element_count(value) : 0;
    return length > 0 ? (kwit_bytes){engine.byte_at(array, 0), (size_t)length} : (kwit_bytes){"", 0};
}

size_t to_utf8(const variant *value, char *text, size_t capacity) {
    if (type_of(value) != TYPE(STRING) && type_of(value) != TYPE(STRING_NAME))
        return 0;
    engine_text string = {0};
    engine.stringify(value, &string);
    GDExtensionInt length = engine.string_to_utf8(&string, text, (GDExtensionInt)capacity);
    engine.destroy_string(&string);
    return (size_t)length;
}

/* ---- Methods, fields and elements ---- */

variant call_method(const variant *self, const char *method, const variant *arguments, int32_t count) {
    GDExtensionConstVariantPtr pointers[MOST_ARGUMENTS] = {0};
    for (int32_t i = 0; i < count && i < MOST_ARGUMENTS; i++)
        pointers[i] = &arguments[i];
    engine_text name = name_create(method);
    variant result = NIL;
    GDExtensionCallError error;
    engine.call((variant *)self, &name, pointers, count, &result, &error);
    name_destroy(&name);
    return result;
}

static variant look_up(const variant *owner, variant key) {
    variant value = NIL;
    GDExtensionBool valid = false;
    engine.get(owner, &key, &value, &valid);
    variant_destroy(&key);
    if (!valid)
        variant_destroy(&value);
    return value;
}

variant get_field(const variant *owner, const char *key) {
    return look_up(owner, from_text(key));
}

double float_field(const variant *owner, const char *key, double otherwise) {
    variant value = get_field(owner, key);
    double number = type_of(&value) == TYPE(NIL) ? otherwise : to_float(&value);
    variant_destroy(&value);
    return number;
}

int32_t int_field(const variant *owner, const char *key, int32_t otherwise) {
    variant number = from_float(float_field(owner, key, otherwise));
    return to_int(&number);
}

kwit_vec3 vec3_field(const variant *owner, const char *key) {
    variant value = get_field(owner, key);
    kwit_vec3 vector = to_vec3(&value);
    variant_destroy(&value);
    return vector;
}

int32_t element_count(const variant *array) {
    variant size = call_method(array, "size", NULL, 0);
    return to_int(&size);
}

variant get_element(const variant *array, int32_t index) {
    return look_up(array, from_int(index));
}

void put(variant *dictionary, const char *key, variant value) {
    variant name = from_text(key);
    GDExtensionBool valid;
    engine.set(dictionary, &name, &value, &valid);
    variant_destroy(&name);
    variant_destroy(&value);
}

void append(variant *array, variant value) {
    variant result = call_method(array, "push_back", &value, 1);
    variant_destroy(&result);
    variant_destroy(&value);
}
