/* Lets clang-cl compile without Microsoft's C headers, which only Visual Studio has. MinGW's stand in for
 * them. They are read as gcc would read them, and the library afterwards sees clang-cl as it is. */
#pragma clang system_header

#pragma push_macro("_MSC_VER")
#undef _MSC_VER
#define __GNUC__ 12
#define __GNUC_MINOR__ 0
#define __GNUC_PATCHLEVEL__ 0
#define __USE_MINGW_ANSI_STDIO 0
#define __CRT__NO_INLINE

#include <assert.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#undef __GNUC__
#pragma pop_macro("_MSC_VER")
