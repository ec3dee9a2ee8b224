/* The host board: a console as a process, with its test port on stdin and stdout. */
#include <stdatomic.h>

#include "provision.h"
#include "system.h"
#include "testport.h"

/* The watchdog counts CPU time, so that a busy machine never makes sound firmware look hung. */
enum { WATCHDOG_TICK_MS = 50, WATCHDOG_TICKS = 5, EXIT_HUNG = 70, READ_SIZE = 4096 };

static atomic_uint ticks_unfed;

static void feed_watchdog(void) { atomic_store_explicit(&ticks_unfed, 0, memory_order_relaxed); }

static void watchdog_tick(void)
{
    if (atomic_fetch_add(&ticks_unfed, 1) + 1 >= WATCHDOG_TICKS)
        system_die("watchdog: the firmware hung: one step took over 200 ms of CPU time\n", EXIT_HUNG);
}

static const TestportBoard BOARD = {
    .features = TESTPORT_ALL_FEATURES,
    .reply = system_write,
    .milliseconds = system_milliseconds,
    .feed_watchdog = feed_watchdog,
    .store_read = provision_read,
    .store_write = provision_write,
    .call = provision_call,
};

int main(void)
{
    system_init(watchdog_tick, WATCHDOG_TICK_MS);
    testport_init(&BOARD);
    for (;;) {
        uint32_t idle = testport_poll();
        if (idle != HAL_NEVER && !system_wait_for_input(idle))
            continue;
        uint8_t bytes[READ_SIZE];
        size_t count = system_read(bytes, sizeof bytes);
        if (!count)
            return 0;
        feed_watchdog();
        testport_receive(bytes, count);
    }
}
