/* Events wait here, already as text, until the host fetches them. */
#include "tp_port.h"

static const char OVERFLOW[] = "|!";

/* Room for a time and the overflow mark is always kept. */
enum { RESERVE = sizeof "|@2147483647" + sizeof OVERFLOW };

static TpWriter free_space(size_t reserve)
{
    TpQueue *queue = &tp.unit.queue;
    return (TpWriter){queue->bytes + queue->length, queue->bytes + TP_QUEUE_SIZE - reserve, false};
}

static void put_stamp(TpWriter *out)
{
    if (tp.unit.queue.stamped)
        return;
    tp_put(out, "|@");
    tp_put_number(out, tp.unit.now);
}

TpWriter tp_event_begin(char kind)
{
    TpWriter event = free_space(RESERVE);
    put_stamp(&event);
    tp_put_char(&event, '|');
    tp_put_char(&event, kind);
    return event;
}

void tp_event_end(const TpWriter *event)
{
    TpQueue *queue = &tp.unit.queue;
    if (!queue->overflowed) {
        TpWriter kept = *event;
        if (event->overflowed) {
            kept = free_space(0);
            put_stamp(&kept);
            tp_put(&kept, OVERFLOW);
            queue->overflowed = true;
        }
        queue->length = (size_t)(kept.next - queue->bytes);
    }
    queue->stamped = true;
}

void tp_event_number(char kind, int number)
{
    TpWriter event = tp_event_begin(kind);
    if (number < 0)
        tp_put_char(&event, '-');
    tp_put_number(&event, (uint32_t)(number < 0 ? -number : number));
    tp_event_end(&event);
}

void tp_event_bytes(char kind, const uint8_t *bytes, size_t count)
{
    TpWriter event = tp_event_begin(kind);
    for (size_t i = 0; i < count; i++)
        tp_put_hex(&event, bytes[i], 2);
    tp_event_end(&event);
}

void tp_queue_take(TpWriter *out)
{
    TpQueue *queue = &tp.unit.queue;
    size_t room = (size_t)(out->end - out->next);
    size_t taken = queue->length < room ? queue->length : room;
    for (size_t i = 0; i < taken; i++)
        *out->next++ = queue->bytes[i];
    queue->length -= taken;
    for (size_t i = 0; i < queue->length; i++)
        queue->bytes[i] = queue->bytes[taken + i];
    if (!queue->length)
        queue->overflowed = false;
}
