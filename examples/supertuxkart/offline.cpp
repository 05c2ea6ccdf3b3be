// SPDX-License-Identifier: GPL-3.0-or-later
// Keeps the game off the network, whatever is chosen in its menus: these stand in for the C library's.
#include <cerrno>
#include <netdb.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#pragma GCC visibility push(default)

// The display, sound and gamepads need only local sockets.
extern "C" int socket(int domain, int type, int protocol) noexcept {
    if (domain != AF_UNIX && domain != AF_NETLINK) {
        errno = EACCES;
        return -1;
    }
    return static_cast<int>(syscall(SYS_socket, domain, type, protocol));
}

// The C library's resolver opens its sockets without calling the function above.
extern "C" int getaddrinfo(const char *, const char *, const addrinfo *, addrinfo **) {
    return EAI_FAIL;
}

#pragma GCC visibility pop
