#include "ob_frame.h"

#include "crc32.h"

enum {
    WANTS_ANSWER = 0x80,
    HEAD_SIZE = 9,
    NEWS_SIZE = 3,
    CHECK_SIZE = 4,
    MOST_BYTES = HEAD_SIZE + OB_NEWS_PER_FRAME * NEWS_SIZE + CHECK_SIZE,
    FRAMING_SIZE = 3,
};
_Static_assert(MOST_BYTES + FRAMING_SIZE <= HAL_MAX_LINK_WRITE, "a frame is one write");

static void put(uint8_t **next, uint32_t number, unsigned size)
{
    for (unsigned i = 0; i < size; i++)
        *(*next)++ = (uint8_t)(number >> 8 * i);
}

static uint32_t take(const uint8_t **next, unsigned size)
{
    uint32_t number = 0;
    for (unsigned i = 0; i < size; i++)
        number |= (uint32_t)*(*next)++ << 8 * i;
    return number;
}

/* COBS, in place: bytes[0] and each zero after it become the distance to the next zero, or to the end. */
static void hide_zeros(uint8_t *bytes, unsigned count)
{
    unsigned next_zero = count;
    for (unsigned i = count; i--;) {
        if (i == 0 || !bytes[i]) {
            bytes[i] = (uint8_t)(next_zero - i);
            next_zero = i;
        }
    }
}

static bool restore_zeros(uint8_t *bytes, unsigned count)
{
    unsigned i = 0;
    while (i < count) {
        unsigned distance = bytes[i];
        bytes[i] = 0;
        i += distance;
    }
    return i == count;
}

void ob_frame_send(const ObFrame *frame)
{
    uint8_t wire[MOST_BYTES + FRAMING_SIZE] = {0};
    uint8_t *const body = wire + 2;
    uint8_t *next = body;
    put(&next, frame->role | (frame->wants_answer ? WANTS_ANSWER : 0u), 1);
    put(&next, frame->clock, 4);
    put(&next, frame->role == OB_ASKING ? frame->ticket : (uint32_t)frame->received << 16 | frame->sequence, 4);
    for (unsigned i = 0; i < frame->news_count; i++) {
        put(&next, frame->news[i].kind, 1);
        put(&next, frame->news[i].first, 1);
        put(&next, frame->news[i].second, 1);
    }
    put(&next, crc32_of(body, (size_t)(next - body)), CHECK_SIZE);
    unsigned size = (unsigned)(next - body);
    hide_zeros(wire + 1, size + 1);
    hal_link_write(wire, size + FRAMING_SIZE);
}

static bool parse(const uint8_t *body, unsigned size, ObFrame *frame)
{
    if (size < HEAD_SIZE + CHECK_SIZE || size > MOST_BYTES)
        return false;
    const uint8_t *check = body + size - CHECK_SIZE;
    if (take(&check, CHECK_SIZE) != crc32_of(body, size - CHECK_SIZE))
        return false;

    uint32_t flags = take(&body, 1);
    frame->role = (ObRole)(flags & ~(uint32_t)WANTS_ANSWER);
    frame->wants_answer = flags & WANTS_ANSWER;
    frame->clock = take(&body, 4);
    frame->ticket = take(&body, 4);
    frame->sequence = (uint16_t)frame->ticket;
    frame->received = (uint16_t)(frame->ticket >> 16);
    frame->news_count = (size - HEAD_SIZE - CHECK_SIZE) / NEWS_SIZE;
    for (unsigned i = 0; i < frame->news_count; i++, body += NEWS_SIZE)
        frame->news[i] = (ObNews){body[0], body[1], body[2]};
    return frame->role <= OB_GUEST;
}

bool ob_frame_read(ObFrameReader *reader, uint8_t byte, ObFrame *frame)
{
    if (byte) {
        if (reader->count < sizeof reader->bytes)
            reader->bytes[reader->count++] = byte;
        return false;
    }
    unsigned count = reader->count;
    reader->count = 0;
    return count && restore_zeros(reader->bytes, count) && parse(reader->bytes + 1, count - 1, frame);
}
