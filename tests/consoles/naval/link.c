/* A frame is a head byte with the top bit set, then data and a CRC-8 in nibbles. So any head resynchronises. */
#include "link.h"

enum { HEAD = 0xC0, NIBBLE = 0x30, TYPES = MSG_VOLUME + 1 };

static const uint8_t DATA_SIZE[TYPES] = {
    [MSG_CLAIM] = 4, [MSG_SETUP] = 3, [MSG_FLEET] = 16, [MSG_AIM] = 1, [MSG_CALL] = 1, [MSG_VOLUME] = 3,
};

static struct Receiver {
    bool open;
    unsigned type, nibbles;
    uint8_t bytes[MESSAGE_DATA + 1];
} in;

void link_reset(void) { in = (struct Receiver){0}; }

static uint8_t check(unsigned type, const uint8_t *data)
{
    uint8_t crc = (uint8_t)(HEAD | type);
    for (unsigned i = 0; i < DATA_SIZE[type]; i++) {
        crc ^= data[i];
        for (unsigned bit = 0; bit < 8; bit++)
            crc = (uint8_t)(crc << 1 ^ (crc & 0x80 ? 0x07 : 0));
    }
    return crc;
}

void link_send(Message message)
{
    uint8_t frame[2 * MESSAGE_DATA + 3] = {(uint8_t)(HEAD | message.type)};
    unsigned length = 1, size = DATA_SIZE[message.type];
    for (unsigned i = 0; i <= size; i++) {
        uint8_t byte = i < size ? message.data[i] : check(message.type, message.data);
        frame[length++] = NIBBLE | byte >> 4;
        frame[length++] = NIBBLE | (byte & 15);
    }
    hal_link_write(frame, length);
}

bool link_receive(Message *message)
{
    uint8_t byte;
    while (hal_link_read(&byte, 1)) {
        if (!in.open || (byte & 0xF0) != NIBBLE) {
            in = (struct Receiver){.open = byte >= HEAD && byte < HEAD + TYPES, .type = byte & 15};
            continue;
        }
        uint8_t *slot = &in.bytes[in.nibbles++ / 2];
        *slot = (uint8_t)(*slot << 4 | (byte & 15));
        unsigned size = DATA_SIZE[in.type];
        if (in.nibbles < 2 * (size + 1))
            continue;
        in.open = false;
        if (in.bytes[size] != check(in.type, in.bytes))
            continue;
        message->type = (MessageType)in.type;
        for (unsigned i = 0; i < size; i++)
            message->data[i] = in.bytes[i];
        return true;
    }
    return false;
}
