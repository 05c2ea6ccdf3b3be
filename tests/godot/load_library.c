/* Loads the add-on's Windows library as Godot would, and has it register its classes with a stand-in for the
 * engine. Usage: load_library.exe LIBRARY */
#include <gdextension_interface.h>

#include <stdio.h>
#include <string.h>
#include <windows.h>

static int classes, methods;

static void do_nothing(void) {}

static GDExtensionInterfaceFunctionPtr give_a_function(void) {
    return do_nothing;
}

static void count_class(void) {
    classes++;
}

static void count_method(void) {
    methods++;
}

/* On x86-64 the caller clears the arguments away, so these can ignore theirs. */
static GDExtensionInterfaceFunctionPtr find(const char *name) {
    if (strcmp(name, "classdb_register_extension_class4") == 0)
        return count_class;
    if (strcmp(name, "classdb_register_extension_class_method") == 0)
        return count_method;
    return (void (*)(void))give_a_function;
}

int main(int count, char **arguments) {
    HMODULE library = count == 2 ? LoadLibraryA(arguments[1]) : NULL;
    FARPROC entry = library ? GetProcAddress(library, "kartwit_godot_init") : NULL;
    GDExtensionInitialization initialisation;
    if (!entry || !((GDExtensionInitializationFunction)(void (*)(void))entry)(find, NULL, &initialisation)) {
        printf("the library did not load: error %lu\n", GetLastError());
        return 1;
    }
    initialisation.initialize(initialisation.userdata, GDEXTENSION_INITIALIZATION_SCENE);
    printf("%d classes and %d methods were registered\n", classes, methods);
    return classes > 0 && methods > classes ? 0 : 1;
}
