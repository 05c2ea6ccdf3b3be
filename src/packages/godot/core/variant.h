/* Godot's Variant, from C. All of the extension's traffic with the engine is in variants, and the engine's
 * methods are called by name. So no method's hash is compiled in, and one binary serves Godot 4.4 and later.
 */
#ifndef KARTWIT_GODOT_VARIANT_H
#define KARTWIT_GODOT_VARIANT_H

#include <gdextension_interface.h>
#include <kartwit/kartwit.h>

/* As laid out by a Godot with single-precision vectors, which kartwit.gdextension asks for. */
typedef struct variant {
    uint64_t opaque[3];
} variant;

#define NIL ((variant){{0}})
#define TYPE(name) GDEXTENSION_VARIANT_TYPE_##name
#define COUNT(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

/* A String or a StringName, each of which is one pointer. */
typedef struct engine_text {
    void *opaque;
} engine_text;

/* GDExtensionInterfaceGetProcAddress, with the one function type that C lets us cast to any other. */
typedef void (*any_function)(void);
typedef any_function (*function_finder)(const char *name);

/* False if the engine lacks a function. */
bool variants_start(function_finder find);

engine_text name_create(const char *ascii);
void name_destroy(engine_text *name);

/* The caller owns what these return. Numbers and vectors need no destroying. */
variant from_bool(bool value);
variant from_int(int64_t value);
variant from_float(double value);
variant from_vec3(kwit_vec3 value);
variant from_vec4(float x, float y, float z, float w);
variant from_text(const char *utf8); /* NULL gives "" */
variant from_span(const char *utf8, size_t length);
variant from_object(GDExtensionObjectPtr object);
variant variant_create(GDExtensionVariantType type);
variant variant_copy(const variant *value);
/* Leaves it nil. */
void variant_destroy(variant *value);

GDExtensionVariantType type_of(const variant *value);
/* A value of another type gives zero. The first three also take each other's types. */
bool to_bool(const variant *value);
int32_t to_int(const variant *value);
double to_float(const variant *value);
kwit_vec3 to_vec3(const variant *value);
GDExtensionObjectPtr to_object(const variant *value);
/* The content of a PackedByteArray, which lasts as long as `value`. */
kwit_bytes to_bytes(const variant *value);
/* Writes at most `capacity` bytes of a String or a StringName, with no terminator. Returns its whole length.
 */
size_t to_utf8(const variant *value, char *text, size_t capacity);

/* Nil if the call fails. */
variant call_method(const variant *self, const char *method, const variant *arguments, int32_t count);

/* A key of a Dictionary or a property of an Object; nil if there is none. */
variant get_field(const variant *owner, const char *key);
/* The same, with a value to keep if there is none. */
double float_field(const variant *owner, const char *key, double otherwise);
int32_t int_field(const variant *owner, const char *key, int32_t otherwise);
kwit_vec3 vec3_field(const variant *owner, const char *key);
/* These serve Array and the packed arrays. Nil has no elements. */
int32_t element_count(const variant *array);
variant get_element(const variant *array, int32_t index);

/* These two take over `value`. */
void put(variant *dictionary, const char *key, variant value);
void append(variant *array, variant value);

#endif
