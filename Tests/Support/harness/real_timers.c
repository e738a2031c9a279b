// Preloaded ahead of libfaketime, which takes every timerfd for a wall-clock timer and so stops all of Swift's.
#include <sys/syscall.h>
#include <unistd.h>

int timerfd_settime(int descriptor, int flags, const void *setting, void *previous) {
    return (int)syscall(SYS_timerfd_settime, descriptor, flags, setting, previous);
}
