/* A Cortex-M3 board: the test port on UART0 and the link on UART1. It has no keys, lights or speaker to drive. */
#include "mps2.h"
#include "testport.h"

enum { BAUD = 115200, RING_SIZE = 512, LONGEST_SLEEP_MS = 1000, WATCHDOG_TICK_MS = 50, WATCHDOG_TICKS = 20 };

/* An interrupt fills it and the main loop empties it. */
typedef volatile struct {
    uint8_t bytes[RING_SIZE];
    unsigned written, read;
} Ring;

static Ring from_host, from_link;
static volatile unsigned ticks_unfed;
static volatile bool alarm_rang;

static void uart_start(Uart *uart)
{
    uart->baud_divider = CLOCK_HZ / BAUD;
    uart->control = UART_TX_ON | UART_RX_ON | UART_RX_NOTIFY;
    (void)uart->data; /* QEMU offers the first byte only after a read */
}

static void feed_watchdog(void) { ticks_unfed = 0; }

static void uart_write(Uart *uart, const uint8_t *bytes, size_t count)
{
    while (count--) {
        do
            feed_watchdog(); /* a slow reader is no hang */
        while (uart->state & UART_TX_FULL);
        uart->data = *bytes++;
    }
}

static void uart_collect(Uart *uart, Ring *ring)
{
    while (uart->interrupts = UART_RX_INTERRUPT, uart->state & UART_RX_FULL) {
        uint8_t byte = (uint8_t)uart->data;
        if (ring->written - ring->read < RING_SIZE)
            ring->bytes[ring->written % RING_SIZE] = byte, ring->written++;
    }
}

static size_t ring_take(Ring *ring, uint8_t *bytes, size_t capacity)
{
    size_t count = 0;
    for (; count < capacity && ring->read != ring->written; ring->read++)
        bytes[count++] = ring->bytes[ring->read % RING_SIZE];
    return count;
}

static void reply(const char *bytes, size_t count) { uart_write(UART0, (const uint8_t *)bytes, count); }
static void link_write(const uint8_t *bytes, size_t count) { uart_write(UART1, bytes, count); }
static size_t link_read(uint8_t *bytes, size_t capacity) { return ring_take(&from_link, bytes, capacity); }

/* Time comes from a free-running counter, because a count of interrupts runs slow when some are missed. */
static uint32_t milliseconds(void)
{
    static uint32_t counted_to = UINT32_MAX, total;
    uint32_t passed = (counted_to - TIMER0->value) / TICKS_PER_MS;
    counted_to -= passed * TICKS_PER_MS;
    return total += passed;
}

/* The host shows the last line of the log as the cause of the restart. */
static void restart(const char *log)
{
    while (*log)
        reply(log++, 1);
    SCB_RESET = SCB_RESET_REQUEST;
    for (;;)
        continue;
}

void on_fault(void) { restart("\nhard fault: the firmware crashed\n"); }

/* Ticks that are missed while an emulator is held up count as one, so a busy machine makes no firmware look hung. */
void on_watchdog_tick(void)
{
    if (++ticks_unfed >= WATCHDOG_TICKS)
        restart("\nwatchdog: the firmware hung: one step took over 1 s\n");
}

void on_port_byte(void) { uart_collect(UART0, &from_host); }

void on_link_byte(void)
{
    uart_collect(UART1, &from_link);
    alarm_rang = true;
}

void on_alarm(void)
{
    TIMER1->control = 0;
    TIMER1_INTERRUPT = 1;
    alarm_rang = true;
}

/* Until the time is up, or a byte arrives. */
static void rest(uint32_t duration)
{
    if (duration != HAL_NEVER) {
        TIMER1->reload = hal_earlier(duration, LONGEST_SLEEP_MS) * TICKS_PER_MS;
        TIMER1->control = TIMER_ON | TIMER_NOTIFY;
    }
    __asm__ volatile("cpsid i" ::: "memory");
    while (!alarm_rang && from_host.read == from_host.written) {
        feed_watchdog();
        __asm__ volatile("wfi\n cpsie i\n isb\n cpsid i" ::: "memory");
    }
    alarm_rang = false;
    __asm__ volatile("cpsie i" ::: "memory");
}

static const TestportBoard BOARD = {
    .features = TESTPORT_ALL_FEATURES,
    .reply = reply,
    .milliseconds = milliseconds,
    .feed_watchdog = feed_watchdog,
    .link_read = link_read,
    .link_write = link_write,
};

int main(void)
{
    SCB_CONFIGURATION |= SCB_TRAP_DIVISION_BY_ZERO;
    TIMER0->reload = UINT32_MAX;
    TIMER0->control = TIMER_ON;
    SYSTICK_RELOAD = WATCHDOG_TICK_MS * TICKS_PER_MS - 1;
    SYSTICK_CONTROL = SYSTICK_ON_WITH_INTERRUPT;
    NVIC_ENABLE = 1u << IRQ_UART0_RX | 1u << IRQ_UART1_RX | 1u << IRQ_TIMER1;
    uart_start(UART0);
    uart_start(UART1);

    /* A console on sale would call testport_power_on() here. This one has no keys, so it waits for the rig. */
    testport_init(&BOARD);
    for (;;) {
        rest(testport_poll());
        uint8_t bytes[64];
        feed_watchdog();
        testport_receive(bytes, ring_take(&from_host, bytes, sizeof bytes));
    }
}
