# SPDX-License-Identifier: GPL-3.0-or-later
# Run by build.sh, in the folder that gets the adapter. The definitions are those of Debian's build of the game,
# since they change the layout of its classes. A few fields that the adapter reads are private.
GAME = src lib/irrlicht/include lib/graphics_engine/include lib/enet/include lib/angelscript/include \
       lib/tinygettext/include lib/bullet/src
FLAGS = -std=gnu++17 -DNDEBUG -DENABLE_IPV6 -fno-access-control -I $(HERE)/../../include \
        $(addprefix -isystem $(HEADERS)/,$(GAME)) $(subst -I,-isystem ,$(shell pkg-config --cflags sdl2))
OBJECTS = $(notdir $(patsubst %.cpp,%.o,$(wildcard $(HERE)/*.cpp)))

# The game's own symbols are left for the game to supply.
kartwit.so: $(OBJECTS) $(LIBRARY) compile_flags.txt
	$(CXX) -shared -Wl,--exclude-libs,ALL $(OBJECTS) $(LIBRARY) $(shell pkg-config --libs yaml-0.1) -o $@

%.o: $(HERE)/%.cpp $(HERE)/adapter.h $(wildcard $(HERE)/../../include/kartwit/*.h)
	$(CXX) $(FLAGS) -O1 -fPIC -Wall -Wextra $(CXXFLAGS) -c $< -o $@

# For clang-tidy and editors.
compile_flags.txt: $(HERE)/adapter.mk
	printf '%s\n' $(FLAGS) >$@
