/* Runs in place of the game, and reports the raw inputs for the factory. */
#include "tp_port.h"

void tp_test_mode_init(void) { tp.unit.test.dial = quadrature_at_rest(tp_switch_dial()); }

void tp_test_mode_fill(unsigned pattern)
{
    TpTestMode *test = &tp.unit.test;
    if (test->filled && test->fill == pattern)
        return;
    test->filled = true;
    test->fill = pattern;
    if (tp.board->fill_screen)
        tp.board->fill_screen(pattern);
    tp_event_number('G', (int)pattern);
}

HalTime tp_test_mode_step(void)
{
    TpTestMode *test = &tp.unit.test;
    HalKeys closed;
    tp_switch_keys(&closed);
    for (unsigned key = 0; key < firmware.key_count; key++)
        if (hal_keys_has(&closed, key) != hal_keys_has(&test->reported_keys, key))
            tp_event_number(hal_keys_has(&closed, key) ? 'D' : 'U', (int)key);
    test->reported_keys = closed;

    int detent = quadrature_decode(&test->dial, tp_switch_dial());
    if (detent)
        tp_event_number('W', detent);

    uint8_t bytes[TP_LINK_BUFFER];
    size_t count = hal_link_read(bytes, sizeof bytes);
    if (count)
        tp_event_bytes('R', bytes, count);
    return HAL_NEVER;
}
