/* The one function that Godot looks for in the library. */
#include "core.h"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

/* A parent comes before its children. */
static const core_class *const classes[] = {&yaml_class, &track_class, &race_class,
                                            &mind_class, &racer_class, &agent_class};

static void initialise(void *user, GDExtensionInitializationLevel level) {
    (void)user;
    if (level != GDEXTENSION_INITIALIZATION_SCENE)
        return;
    for (int32_t i = 0; i < COUNT(classes); i++)
        class_register(classes[i]);
}

static void finish(void *user, GDExtensionInitializationLevel level) {
    (void)user;
    if (level != GDEXTENSION_INITIALIZATION_SCENE)
        return;
    for (int32_t i = COUNT(classes) - 1; i >= 0; i--)
        class_unregister(classes[i]);
}

EXPORTED GDExtensionBool kartwit_godot_init(function_finder find, GDExtensionClassLibraryPtr library,
                                            GDExtensionInitialization *initialisation);

GDExtensionBool kartwit_godot_init(function_finder find, GDExtensionClassLibraryPtr library,
                                   GDExtensionInitialization *initialisation) {
    *initialisation = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL, initialise, finish};
    return variants_start(find) && classes_start(find, library);
}
