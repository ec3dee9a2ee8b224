#define _XOPEN_SOURCE 700
#include "system.h"

#ifndef _WIN32
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static void (*on_tick)(void);

static void handle_tick(int signal_number)
{
    (void)signal_number;
    on_tick();
}

void system_init(void (*tick)(void), unsigned tick_ms)
{
    on_tick = tick;
    struct sigaction action = {.sa_handler = handle_tick, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGVTALRM, &action, NULL);
    struct timeval interval = {.tv_usec = (suseconds_t)tick_ms * 1000};
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){interval, interval}, NULL);
}

uint32_t system_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint32_t)now.tv_sec * 1000 + (uint32_t)(now.tv_nsec / 1000000);
}

bool system_wait_for_input(uint32_t milliseconds)
{
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, (int)milliseconds) > 0;
}

size_t system_read(uint8_t *bytes, size_t capacity)
{
    ssize_t count;
    do
        count = read(STDIN_FILENO, bytes, capacity);
    while (count < 0 && errno == EINTR);
    return count < 0 ? 0 : (size_t)count;
}

static bool write_all(int file, const char *bytes, size_t count)
{
    while (count) {
        ssize_t written = write(file, bytes, count);
        if (written >= 0) {
            bytes += written;
            count -= (size_t)written;
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

void system_write(const char *bytes, size_t count)
{
    if (!write_all(STDOUT_FILENO, bytes, count))
        _exit(0);
}

void system_die(const char *message, int status)
{
    write_all(STDERR_FILENO, message, strlen(message));
    _exit(status);
}
#endif
