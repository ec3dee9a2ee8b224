#include "system.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <string.h>
#include <windows.h>

enum { FILETIME_UNITS_PER_MS = 10000 };

static void (*on_tick)(void);
static unsigned tick_interval;

static uint64_t cpu_milliseconds(void)
{
    FILETIME created, exited, kernel, user;
    GetProcessTimes(GetCurrentProcess(), &created, &exited, &kernel, &user);
    return ((uint64_t)user.dwHighDateTime << 32 | user.dwLowDateTime) / FILETIME_UNITS_PER_MS;
}

static DWORD WINAPI count_ticks(void *unused)
{
    (void)unused;
    for (uint64_t last = cpu_milliseconds();; Sleep(tick_interval)) {
        if (cpu_milliseconds() - last >= tick_interval) {
            last = cpu_milliseconds();
            on_tick();
        }
    }
    return 0;
}

void system_init(void (*tick)(void), unsigned tick_ms)
{
    on_tick = tick;
    tick_interval = tick_ms;
    CreateThread(NULL, 0, count_ticks, NULL, 0, NULL);
}

uint32_t system_milliseconds(void)
{
    LARGE_INTEGER count, frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (uint32_t)(count.QuadPart / (frequency.QuadPart / 1000));
}

/* An anonymous pipe cannot be waited on, so this naps and lets the caller come back. */
bool system_wait_for_input(uint32_t milliseconds)
{
    (void)milliseconds;
    DWORD available = 0;
    if (!PeekNamedPipe(GetStdHandle(STD_INPUT_HANDLE), NULL, 0, NULL, &available, NULL) || available)
        return true;
    Sleep(1);
    return false;
}

size_t system_read(uint8_t *bytes, size_t capacity)
{
    DWORD count = 0;
    return ReadFile(GetStdHandle(STD_INPUT_HANDLE), bytes, (DWORD)capacity, &count, NULL) ? count : 0;
}

void system_write(const char *bytes, size_t count)
{
    DWORD written;
    if (!WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), bytes, (DWORD)count, &written, NULL))
        ExitProcess(0);
}

void system_die(const char *message, int status)
{
    DWORD written;
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), message, (DWORD)strlen(message), &written, NULL);
    ExitProcess((UINT)status);
}
#endif
