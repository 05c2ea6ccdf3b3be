# The studio's engine: its own C, and the parts of the tool that it runs, on the library and the reference game.
# build.sh runs this with CC, ROOT and WORK set, in the folder for the objects.
SRC := $(ROOT)/src
CJSON := $(WORK)/sources/cjson

TOOL := $(addprefix $(SRC)/cli/,call.c director_kind.c help.c plain_text.c) \
	$(wildcard $(addprefix $(SRC)/cli/commands/,check.c compar*.c race_results.c race_run.c race_unfed.c \
		reference.c track*.c)) \
	$(addprefix $(SRC)/cli/replay/,dump_reader.c forward.c recorded.c sandbox.c) \
	$(filter-out %/gpx.c %xml.c %/supertuxkart.c,$(wildcard $(SRC)/cli/import/*.c)) \
	$(wildcard $(SRC)/cli/docs/*.c $(SRC)/cli/trials/*.c) $(SRC)/inspector/store.c
OWN := $(wildcard $(SRC)/studio/engine/*.c)
OBJECTS := $(patsubst $(SRC)/%.c,%.o,$(OWN) $(TOOL))
LIBRARIES := $(WORK)/wasm/src/sim/libsim.a $(WORK)/wasm/src/libkartwit.a $(WORK)/wasm-root/libyaml.a

# The first line is what keeps the bits the same; see meson.build.
CFLAGS := -fno-fast-math -ffp-contract=off -fno-math-errno -fno-trapping-math \
	-std=c11 -O2 -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2 \
	-Wfloat-conversion -I$(SRC) -I$(ROOT)/include -I$(WORK)/wasm-root -I$(CURDIR)/headers -I$(CJSON)
# With the stack first, an overflow traps instead of overwriting data.
LDFLAGS := -mexec-model=reactor -Wl,--stack-first,-z,stack-size=8388608,--strip-all

engine.wasm: $(OBJECTS) kernel.o cJSON.o $(LIBRARIES)
	$(CC) $(LDFLAGS) $^ -o $@

$(OBJECTS): %.o: $(SRC)/%.c $(firstword $(MAKEFILE_LIST)) | headers
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) -MMD -MP -c $< -o $@

kernel.o: $(SRC)/utility/run/decide.c $(firstword $(MAKEFILE_LIST))
	$(CC) $(CFLAGS) -msimd128 -D__SSE2__ -I$(SRC)/studio/engine/sse2 -DKWIT_WIDTH=4 -DKWIT_KERNEL=kwit_kernel_sse2 \
		-MMD -MP -c $< -o $@

cJSON.o: $(CJSON)/cJSON.c
	$(CC) -O2 -w -c $< -o $@

# The machine's own include folder must stay out of a cross build.
headers:
	mkdir -p headers/cjson
	cp $(CJSON)/cJSON.h headers/cjson
	cp $(addprefix $(shell pkg-config --variable=includedir zlib)/,zlib.h zconf.h) headers

# For the checks: CHECK is a command that takes these sources, "--" and their flags.
check-own: | headers
	$(CHECK) $(OWN) -- --target=wasm32-wasi $(CFLAGS)
	$(CC) $(CFLAGS) -Werror -fsyntax-only $(OWN)

-include $(OBJECTS:.o=.d) kernel.d
