/* The part of libyaml that reads, for kartwit.c. third_party/libyaml/LICENSE gives its terms. */

/* It calls strdup, which strict C does not declare. */
#if !defined(_WIN32) && !defined(_POSIX_C_SOURCE)
#define _POSIX_C_SOURCE 200809L
#endif
#if defined(_MSC_VER) && !defined(_CRT_NONSTDC_NO_WARNINGS)
#define _CRT_NONSTDC_NO_WARNINGS
#endif

/* kartwit never asks for the version. */
#define YAML_VERSION_MAJOR 0
#define YAML_VERSION_MINOR 0
#define YAML_VERSION_PATCH 0
#define YAML_VERSION_STRING "0"

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-value"
#endif
