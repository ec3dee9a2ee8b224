/* Frames on the link: a start byte that no other byte can equal, type, count, data and a 7-bit check. */
#include "game.h"

enum { START = 0xFE, MAX_DATA = CELLS / 2 };
static uint8_t frame[MAX_DATA + 3];
static int filled;

static uint8_t check(const uint8_t *bytes, int count)
{
    unsigned sum = 1;
    for (int i = 0; i < count; i++)
        sum = (sum * 3 + bytes[i]) % 127;
    return (uint8_t)sum;
}

void link_reset(void) { filled = NONE; }

void link_send(int type, const uint8_t *data, int count)
{
    uint8_t out[MAX_DATA + 4] = {START, (uint8_t)type, (uint8_t)count};
    for (int i = 0; i < count; i++)
        out[3 + i] = data[i];
    out[3 + count] = check(out + 1, count + 2);
    hal_link_write(out, (size_t)count + 4);
}

static void deliver(int type, const uint8_t *data, int count)
{
    if (g.solo && g.phase >= METHOD)
        return;
    if (type == MSG_FLEET && count == MAX_DATA)
        place_receive(data);
    else if (type == MSG_SHOTS || type == MSG_BEAT)
        battle_message(type, data, count);
    else
        menu_message(type, data, count);
}

void link_poll(void)
{
    for (uint8_t byte; hal_link_read(&byte, 1);) {
        if (byte == START) {
            filled = 0;
        } else if (filled != NONE) {
            frame[filled++] = byte;
            if (filled >= 2 && frame[1] > MAX_DATA) {
                filled = NONE;
            } else if (filled >= 3 && filled == frame[1] + 3) {
                filled = NONE;
                if (byte == check(frame, frame[1] + 2))
                    deliver(frame[0], frame + 2, frame[1]);
            }
        }
    }
}
