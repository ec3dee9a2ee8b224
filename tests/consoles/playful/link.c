/* Postcards on the wire: the bytes, then a check word. A sliding window finds them among any noise. */
#include "link.h"
#include "toy.h"

enum { REPEAT_MS = 700, SILENCE_MS = 5000 };

typedef union {
    struct {
        Postcard card;
        uint32_t check;
    };
    uint8_t bytes[sizeof(Postcard) + sizeof(uint32_t)];
} Frame;

_Static_assert(sizeof(Postcard) == 40, "padding would put stray bytes on the wire");

Postcard me, pal;
static Frame window, sent;
static HalTime sent_at, heard_at;
static bool must_send;

void link_reset(void)
{
    me = pal = (Postcard){0};
    window = sent = (Frame){0};
    sent_at = heard_at = 0;
    must_send = true; /* tells a friend in mid-game that we were switched off */
}

static uint32_t check_of(const Frame *frame)
{
    uint32_t hash = 0x811C9DC5u;
    for (size_t i = 0; i < sizeof(Postcard); i++)
        hash = (hash ^ frame->bytes[i]) * 0x01000193u;
    return hash;
}

bool link_receive(void)
{
    for (uint8_t byte; hal_link_read(&byte, 1);) {
        for (size_t i = 1; i < sizeof window; i++)
            window.bytes[i - 1] = window.bytes[i];
        window.bytes[sizeof window - 1] = byte;
        if (window.check == check_of(&window) && window.card.options.board < BOARDS && window.card.target < CELLS) {
            pal = window.card;
            heard_at = hal_now();
            return true;
        }
    }
    return false;
}

void link_send(void)
{
    bool paired = me.role == HOST || me.role == GUEST;
    Frame frame = {0};
    if (paired) {
        frame.card = me;
        frame.card.options = options;
    }
    frame.check = check_of(&frame);
    if (must_send || frame.check != sent.check || (paired && hal_now() >= sent_at + REPEAT_MS)) {
        hal_link_write(frame.bytes, sizeof frame);
        sent = frame;
        sent_at = hal_now();
        must_send = false;
    }
    if (paired)
        due(sent_at + REPEAT_MS);
}

void link_send_again(void) { must_send = true; }
bool link_silent(void) { return due(heard_at + SILENCE_MS); }
