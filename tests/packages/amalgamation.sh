#!/bin/bash
# The amalgamation. Compiling it takes long, so each build tries as much as it can.
# shellcheck source=tests/packages/host.sh
. "$(dirname "$0")/host.sh"

DIR=$PACKAGES/amalgamation
STRICT=(-Wall -Wextra -Werror)

# has_no_fused_or_x87_maths OBJECT. 32-bit code also adds on the x87 to convert a 64-bit integer, which is exact.
has_no_fused_or_x87_maths() {
    objdump -d --no-show-raw-insn "$1" >code
    grep -q 'muls[sd]' code
    ! grep -P -m 3 '\t(vfn?m(add|sub)|f(mul|div))' code || fail 'these instructions round differently'
}

# gives_the_pinned_hash SIM_LIBRARY 'HOST FLAGS' COMPILER FLAG...: and leaves the kernels that it ran in `err`.
gives_the_pinned_hash() {
    local sim=$1 host_flags
    read -ra host_flags <<<"$2"
    shift 2
    "$@" "${STRICT[@]}" -I "$DIR" -c "$DIR"/*.c
    "$1" "${host_flags[@]}" -I "$DIR" -I "$ROOT/src" -I "$CGLM" "$ROOT/tests/bits/race.c" "$ROOT/src/cli/pool.c" \
        "$sim" kartwit.o kartwit_libyaml.o -pthread -lm -o race
    has_no_fused_or_x87_maths kartwit.o
    expect 0 ./race
    diff "$ROOT/tests/bits/pinned.txt" out
}

ran_every_kernel() {
    local kernel
    for kernel in sse2 avx2 avx512f; do
        ! grep -qw "$kernel" /proc/cpuinfo || contains err "${kernel%f}"
    done
}

test_the_host_builds_with_no_flags() {
    cp "$ROOT/examples/host/host.c" .
    cc -I "$DIR" host.c "$DIR"/*.c -lm "${STRICT[@]}"
    races_as_the_checkout_does ./a.out
    has_notices "$DIR" LICENSE third_party/{libyaml,cglm}/LICENSE
}

test_fetch_content_in_a_game_with_fast_maths_and_its_own_libyaml_and_cglm() {
    tar -czf kartwit.tar.gz -C "$PACKAGES" amalgamation
    cp -R "$ROOT/examples/host" host
    cat >host/own.c <<'END'
#include <cglm/cglm.h>
#include <kartwit/kartwit.h>
#include <yaml.h>
int own(yaml_parser_t *parser, yaml_emitter_t *emitter, mat4 matrix) {
    glm_mat4_identity(matrix);
    return yaml_parser_initialize(parser) + yaml_emitter_initialize(emitter);
}
END
    printf '%s\n' 'target_sources(host PRIVATE own.c)' 'target_link_libraries(host PRIVATE libyaml.a)' >>host/CMakeLists.txt
    build_host -DKARTWIT_URL="$PWD/kartwit.tar.gz" -DCMAKE_C_COMPILER=clang -DCMAKE_C_FLAGS="-ffast-math ${STRICT[*]}"
    races_as_the_checkout_does build/host
    nm -g --defined-only build/_deps/kartwit-build/libkartwit.a | awk 'NF == 3 {print $3}' >names
    contains names kwit_libyaml_parser_parse
    ! grep -v '^kwit_' names || fail 'these names could clash with those of a game'
}

test_gcc_overrides_fast_maths_and_fusing() {
    gives_the_pinned_hash "$ROOT/build/src/sim/libsim.a" '' gcc -Ofast -march=native
    ran_every_kernel
}

test_clang_overrides_unsafe_maths_and_fusing() {
    gives_the_pinned_hash "$ROOT/build/src/sim/libsim.a" '' clang -std=c11 -O1 -march=native -ffp-contract=fast \
        -funsafe-math-optimizations
    ran_every_kernel
}

test_gcc_overrides_the_x87_on_32_bit_x86() {
    gives_the_pinned_hash "$X86_SIM" '-static -msse2 -mfpmath=sse' i686-linux-gnu-gcc -std=c11
}

# stops_the_build REASON COMPILER FLAG...
stops_the_build() {
    expect 1 "${@:2}" -Wfatal-errors -fsyntax-only -I "$DIR" "$DIR/kartwit.c"
    contains err "$1"
}

test_a_flag_that_cannot_be_overridden_stops_the_build_and_says_why() {
    stops_the_build 'fast maths breaks' clang -ffast-math
    stops_the_build 'fast maths breaks' clang -ffinite-math-only
    stops_the_build 'x87 maths' clang --target=i686-linux-gnu -march=i686
    stops_the_build fsingle_precision_constant gcc -fsingle-precision-constant
    stops_the_build fshort_enums gcc -fshort-enums
    stops_the_build fpack_struct gcc -fpack-struct
    stops_the_build 'compile it as C' clang -x c++
}

# runs_on_arm STATUS FLAG...: only the file that probes the maths is compiled with the flags. It takes the place of its
# twin in the library.
runs_on_arm() {
    clang --target=aarch64-linux-gnu -O2 "${@:2}" -I "$DIR" -I "$ROOT/src" -c "$ROOT/src/base/float_check.c"
    aarch64-linux-gnu-gcc -static -I "$DIR" "$ROOT/examples/host/host.c" float_check.o "$ARM/src/libkartwit.a" \
        "$ARM-root/libyaml.a" -lm -o host
    expect "$1" qemu-aarch64 ./host
}

test_a_flag_that_no_macro_shows_stops_the_first_race_and_says_why() {
    runs_on_arm 0
    runs_on_arm 1 -ffp-contract=fast
    contains err 'compiled to fuse'
    runs_on_arm 1 -fassociative-math -fno-signed-zeros -fno-trapping-math
    contains err 'compiled to rewrite'
    runs_on_arm 1 -freciprocal-math
    contains err 'compiled to rewrite'
    runs_on_arm 1 -fno-signed-zeros
    contains err 'compiled to rewrite'
}

test_it_compiles_for_arm_with_neon_and_for_mingw() {
    clang --target=aarch64-linux-gnu "${STRICT[@]}" -I "$DIR" -S "$DIR/kartwit.c"
    contains kartwit.s kwit_kernel_neon:
    ! grep -P -m 3 '\t(fn?m(add|sub)|fml[as])\t' kartwit.s || fail 'these instructions round differently'
    x86_64-w64-mingw32-gcc "${STRICT[@]}" -I "$DIR" -fsyntax-only "$DIR"/*.c
}

# On Windows a jump table lies among the code, where it would be read as instructions.
test_it_compiles_with_clang_cl_and_fuses_nothing() {
    clang --driver-mode=cl --target=x86_64-pc-windows-msvc /c /W4 /WX /arch:AVX2 /fp:precise /I "$DIR" \
        /clang:-fno-jump-tables /imsvc /usr/share/mingw-w64/include /FI "$ROOT/tests/packages/clang_cl.h" -- "$DIR"/*.c
    has_no_fused_or_x87_maths kartwit.obj
}

run_tests
