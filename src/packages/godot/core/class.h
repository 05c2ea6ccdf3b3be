/* How a table of C functions becomes a class of Godot's. Each class is a RefCounted with a zeroed struct.
 *
 * A method that can fail returns the error as a String, which is empty if all went well. */
#ifndef KARTWIT_GODOT_CLASS_H
#define KARTWIT_GODOT_CLASS_H

#include "variant.h"

/* One call of a method. Its arguments have the types that the method's row declares. */
typedef struct method_call {
    void *self;
    const variant *const *arguments;
    struct scratch *scratch;
} method_call;

typedef struct method_row {
    const char *name;
    variant (*run)(method_call *call);
    /* A letter for each argument, a colon, and a letter for any result: bool, int, float, String, Vector3,
     * Vector4 as q, Array, Dictionary, Callable, Object, or * for any type. */
    const char *signature;
} method_row;

typedef struct core_class {
    const char *name;
    const struct core_class *parent; /* NULL for RefCounted; its struct comes first in ours */
    size_t size;
    void (*destroy)(void *self);
    const method_row *methods;
    int32_t method_count;
} core_class;

bool classes_start(function_finder find, GDExtensionClassLibraryPtr library);
void class_register(const core_class *class);
void class_unregister(const core_class *class);

/* The struct of an object of exactly this class; NULL for any other value. */
void *instance_of(const variant *value, const core_class *class);

/* These last until the call returns. */
void *call_allocate(method_call *call, int32_t count, size_t size); /* zeroed */
const variant *call_keep(method_call *call, variant value);
const char *call_text(method_call *call, const variant *value);
const char *text_argument(method_call *call, int32_t index);
const char *text_field(method_call *call, const variant *owner, const char *key);

/* What a method that can fail returns. */
variant outcome(kwit_status status, const kwit_error *error);

#endif
