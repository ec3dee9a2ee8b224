/* The registers of Arm's MPS2 board with the AN385 image (a Cortex-M3) that this board uses. */
#ifndef MPS2_H
#define MPS2_H

#include <stdint.h>

typedef volatile struct {
    uint32_t data, state, control, interrupts, baud_divider;
} Uart;

enum { UART_TX_FULL = 1, UART_RX_FULL = 2 };                  /* state */
enum { UART_TX_ON = 1, UART_RX_ON = 2, UART_RX_NOTIFY = 8 }; /* control */
enum { UART_RX_INTERRUPT = 2 };

typedef volatile struct {
    uint32_t control, value, reload;
} Timer;

enum { TIMER_ON = 1, SYSTICK_ON_WITH_INTERRUPT = 7 };
enum { CLOCK_HZ = 25000000, TICKS_PER_MS = CLOCK_HZ / 1000 };
enum { IRQ_UART0_RX = 0, IRQ_UART1_RX = 2, IRQ_TIMER1 = 9 };

#define UART0 ((Uart *)0x40004000)
#define UART1 ((Uart *)0x40005000)
#define TIMER0 ((Timer *)0x40000000)
#define TIMER1 ((Timer *)0x40001000)
#define REGISTER(address) (*(volatile uint32_t *)(address))
#define TIMER1_INTERRUPT REGISTER(0x4000100C)
#define TIMER_NOTIFY 8u
#define SYSTICK_CONTROL REGISTER(0xE000E010)
#define SYSTICK_RELOAD REGISTER(0xE000E014)
#define NVIC_ENABLE REGISTER(0xE000E100)
#define SCB_RESET REGISTER(0xE000ED0C)
#define SCB_RESET_REQUEST 0x05FA0004u
#define SCB_CONFIGURATION REGISTER(0xE000ED14)
#define SCB_TRAP_DIVISION_BY_ZERO 0x10u

/* main.c gives these to the vector table in startup.c. */
int main(void);
void on_fault(void);
void on_watchdog_tick(void);
void on_alarm(void);
void on_port_byte(void);
void on_link_byte(void);

#endif
