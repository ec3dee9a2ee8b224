/* The vector table, and all that must happen before main(). */
#include "mps2.h"

extern uint32_t stack_top[], bss_start[], bss_end[], data_start[], data_end[], data_image[];

void reset(void);

void reset(void)
{
    for (uint32_t *word = bss_start; word < bss_end; word++)
        *word = 0;
    for (uint32_t *word = data_start, *image = data_image; word < data_end;)
        *word++ = *image++;
    main();
}

/* The fault may be a stack overflow, so the handler gets a fresh stack. */
__attribute__((naked)) static void fault(void) { __asm__("ldr r0, =stack_top\n mov sp, r0\n b on_fault"); }

enum { RESET = 1, NMI, HARD_FAULT, SYSTICK = 15, FIRST_IRQ };

__attribute__((section(".vectors"), used)) static const union {
    uint32_t *stack;
    void (*handler)(void);
} VECTORS[] = {
    {.stack = stack_top},
    [RESET] = {.handler = reset},
    [NMI] = {.handler = fault},
    [HARD_FAULT] = {.handler = fault},
    [SYSTICK] = {.handler = on_watchdog_tick},
    [FIRST_IRQ + IRQ_UART0_RX] = {.handler = on_port_byte},
    [FIRST_IRQ + IRQ_UART1_RX] = {.handler = on_link_byte},
    [FIRST_IRQ + IRQ_TIMER1] = {.handler = on_alarm},
};
