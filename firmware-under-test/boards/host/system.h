/* What the host board needs from the operating system: posix.c or windows.c. */
#ifndef SYSTEM_H
#define SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Calls `tick` from a signal or a thread after each `tick_ms` of CPU time. */
void system_init(void (*tick)(void), unsigned tick_ms);

uint32_t system_milliseconds(void);

/* Says whether a read would return at once, waiting up to about that long to find out. */
bool system_wait_for_input(uint32_t milliseconds);

/* Returns 0 once stdin has closed. */
size_t system_read(uint8_t *bytes, size_t capacity);

/* Ends the process if stdout has closed. */
void system_write(const char *bytes, size_t count);

/* Safe to call from `tick`. */
_Noreturn void system_die(const char *message, int status);

#endif
