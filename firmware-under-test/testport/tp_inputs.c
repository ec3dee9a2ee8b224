/* The keys, the dial and the link: the board's own, joined with what the host injects. */
#include "tp_port.h"

void tp_switch_keys(HalKeys *keys)
{
    *keys = (HalKeys){0};
    if (tp.board->read_keys)
        tp.board->read_keys(keys);
    tp_hand_add_keys(&tp.unit.on_switches, keys);
}

const HalKeys *hal_keys(void)
{
    tp_switch_keys(&tp.unit.keys);
    tp_hand_add_keys(&tp.unit.injected, &tp.unit.keys);
    return &tp.unit.keys;
}

static unsigned turned_by(unsigned levels, const TpHand *hand)
{
    return quadrature_gray(quadrature_gray(levels) + hand->dial_phase);
}

unsigned tp_switch_dial(void) { return turned_by(tp.board->read_dial ? tp.board->read_dial() : 0, &tp.unit.on_switches); }

unsigned hal_dial(void) { return turned_by(tp_switch_dial(), &tp.unit.injected); }

/* As in a UART, bytes that find the buffer full are lost. */
void tp_link_arrive(const uint8_t *bytes, size_t count)
{
    TpUnit *unit = &tp.unit;
    for (size_t i = 0; i < count && unit->arrived_count < TP_LINK_BUFFER; i++)
        unit->arrived[unit->arrived_count++] = bytes[i];
}

size_t hal_link_read(uint8_t *bytes, size_t capacity)
{
    TpUnit *unit = &tp.unit;
    if (!unit->boot.tunnel)
        return tp.board->link_read ? tp.board->link_read(bytes, capacity) : 0;
    size_t count = unit->arrived_count < capacity ? unit->arrived_count : capacity;
    for (size_t i = 0; i < count; i++)
        bytes[i] = unit->arrived[i];
    unit->arrived_count -= count;
    for (size_t i = 0; i < unit->arrived_count; i++)
        unit->arrived[i] = unit->arrived[count + i];
    return count;
}

void hal_link_write(const uint8_t *bytes, size_t count)
{
    if (!tp.unit.boot.tunnel) {
        if (tp.board->link_write)
            tp.board->link_write(bytes, count);
        return;
    }
    for (size_t sent = 0; sent < count; sent += HAL_MAX_LINK_WRITE)
        tp_event_bytes('X', bytes + sent, count - sent < HAL_MAX_LINK_WRITE ? count - sent : HAL_MAX_LINK_WRITE);
}
