/* The four SSE2 operations that utility/kernel/simd.h asks for, in WebAssembly's SIMD. With this in its
 * include path, the library's kernel compiles four agents wide, which rescoring uses. */
#ifndef KWIT_STUDIO_ENGINE_SSE2_EMMINTRIN_H
#define KWIT_STUDIO_ENGINE_SSE2_EMMINTRIN_H

#include <wasm_simd128.h>

#define _mm_movemask_ps(a) wasm_i32x4_bitmask((v128_t)(a))
#define _mm_sqrt_ps(a) ((floats)wasm_f32x4_sqrt((v128_t)(a)))
/* x86 gives its second operand for a tie or a NaN, and WebAssembly its first. */
#define _mm_min_ps(a, b) ((floats)wasm_f32x4_pmin((v128_t)(b), (v128_t)(a)))
#define _mm_max_ps(a, b) ((floats)wasm_f32x4_pmax((v128_t)(b), (v128_t)(a)))

#endif
